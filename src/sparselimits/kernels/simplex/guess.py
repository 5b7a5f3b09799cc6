"""A guess at the optimal multipliers λ, from which the simplex method starts on a large system.

The guess cannot change the least ℓ¹ norm, but a good guess saves pivots. The notation is that of
this package's `__init__`. With v = Aᵀλ / w, the optimal λ maximises bᵀλ subject to |v| ≤ 1.
Replacing that constraint by a steep penalty gives the smooth problem

    maximise  bᵀλ − Σ v_j⁸ / 8,

whose gradient is b − A(v⁷ / w). The guess is the result of a few steps of conjugate gradients on
it. On large Gaussian systems, that saves a third of the pivots.

Since the weights w are the scales of the columns, v = Rᵀλ, where R is Φ with only its rows
scaled. The steps read R over and over, so they use a copy in single precision, which halves the
traffic to memory and is ample for a guess.
"""

import math

import numpy as np
from numpy.typing import NDArray

from sparselimits.kernels.jit import inner, kernel
from sparselimits.kernels.products import TILE, dot
from sparselimits.kernels.simplex.scaling import equilibrate
from sparselimits.kernels.vectors import (
    WIDTH,
    aligned_zeros,
    doubles,
    load,
    load_unpadded,
    peak,
    singles,
    store,
    total,
)
from sparselimits.numerics.arrays import Floats

Singles = NDArray[np.float32]

# A step costs as much as a few pivots. One step is taken for every _ROWS_PER_STEP rows, up to
# _MOST_STEPS, because further steps would cost more than they save.
_ROWS_PER_STEP = 10
_MOST_STEPS = 32
# The steps end once the squared gradient is this small beside ‖b‖². Where rows are dependent,
# further steps would follow the rounding noise in b, and λ would grow without bound.
_CONVERGED = 1e-6


@kernel
def guess_multipliers(Phi: Floats, y: Floats, noise: float, slack: float, m: int) -> Floats:
    """Return a guess at λ for the first m rows, or an empty array if a guess would not save time.

    The first four arguments are those of `equilibrate`.
    """
    N = Phi.shape[1]
    vectors = aligned_zeros(np.float64, 6, max(m, N) + TILE)
    multipliers, steps = vectors[0], min(min(m, N - m) // _ROWS_PER_STEP, _MOST_STEPS)
    if steps <= 0 or _looks_sparse(Phi, y, m, vectors[1]):
        return multipliers[:0]
    scaling = equilibrate(Phi, y, noise, slack)
    R = aligned_zeros(np.float32, m + TILE, N)  # Its last row is room to work in.
    for i in range(m):
        for c in range(0, N, WIDTH):
            store(R, i, c, scaling.rows[i] * load_unpadded(Phi, i, c))
    _ascend(R, scaling.b, m, N, steps, vectors)
    return multipliers[: m if peak(multipliers, m) < np.inf else 0]


@inner
def _looks_sparse(Phi: Floats, y: Floats, m: int, correlations: Floats) -> bool:
    """Whether some column correlates with y far more than the others do.

    That is the mark of a sparse signal, for which the simplex method needs so few pivots that a
    guess would not pay. For a dense signal the correlations are like N Gaussians, whose largest
    square is about 2 ln N times their mean square.
    """
    N = Phi.shape[1]
    for i in range(m):
        for c in range(0, N, WIDTH):
            store(correlations, c, load(correlations, c) + y[i] * load_unpadded(Phi, i, c))
    highest, mean_square = peak(correlations, N), dot(correlations, correlations, N) / N
    return highest * highest >= 3 * math.log(N) * mean_square


@inner
def _ascend(R: Singles, b: Floats, m: int, N: int, steps: int, vectors: Floats) -> None:
    """Maximise the smooth objective by Polak and Ribière's conjugate gradients.

    The start is the best multiple of b. `vectors` is 6 × max(m, N), and λ is left in its row 0. The
    other rows are for scratch work.
    """
    multipliers, gradient, direction, explained = vectors[0], vectors[2], vectors[3], vectors[4]
    v, change = vectors[1], vectors[5]  # `change` is how v moves along `direction`.
    for i in range(m):
        multipliers[i] = b[i]
    _multiply_transposed(R, multipliers, m, N, v)
    b_squared = last_squared = dot(multipliers, multipliers, m)
    _seventh_powers(change, v, N)
    best_multiple = math.pow(b_squared / dot(change, v, N), 1 / 7)
    _scale(multipliers, best_multiple, m)
    _scale(v, best_multiple, N)
    for _ in range(steps):
        _seventh_powers(change, v, N)
        _multiply(R, change, m, N, explained)
        squared, with_last = 0.0, 0.0
        for i in range(m):
            entry = b[i] - explained[i]
            squared, with_last = squared + entry * entry, with_last + entry * gradient[i]
            gradient[i] = entry
        if not squared > _CONVERGED * b_squared:
            break
        _scale(direction, (squared - with_last) / last_squared, m)
        _add(direction, 1.0, gradient, m)
        _multiply_transposed(R, direction, m, N, change)
        length, last_squared = _step_length(v, change, dot(b, direction, m), N), squared
        _add(multipliers, length, direction, m)
        _add(v, length, change, N)


@inner
def _multiply(R: Singles, vector: Floats, m: int, N: int, result: Floats) -> None:
    """`result = R[:m] @ vector`, for TILE rows at a time."""
    rounded = R[-1]
    for c in range(0, N, WIDTH):
        store(rounded, c, load(vector, c))
    for i in range(0, m, TILE):
        s0 = s1 = s2 = s3 = singles(0)
        for c in range(0, N, WIDTH):
            part = load(rounded, c)
            s0, s1 = s0 + load(R, i, c) * part, s1 + load(R, i + 1, c) * part
            s2, s3 = s2 + load(R, i + 2, c) * part, s3 + load(R, i + 3, c) * part
        result[i], result[i + 1] = total(s0), total(s1)
        result[i + 2], result[i + 3] = total(s2), total(s3)


@inner
def _multiply_transposed(R: Singles, vector: Floats, m: int, N: int, result: Floats) -> None:
    """`result = R[:m].T @ vector`, for TILE rows at a time."""
    sums = R[-1]
    for c in range(0, N, WIDTH):
        store(sums, c, 0.0)
    for i in range(0, m, TILE):
        f0, f1, f2, f3 = vector[i], vector[i + 1], vector[i + 2], vector[i + 3]
        for c in range(0, N, WIDTH):
            part = load(sums, c) + f0 * load(R, i, c) + f1 * load(R, i + 1, c)
            store(sums, c, part + f2 * load(R, i + 2, c) + f3 * load(R, i + 3, c))
    for c in range(0, N, WIDTH):
        store(result, c, load(sums, c))


@inner
def _step_length(v: Floats, change: Floats, gain: float, N: int) -> float:
    """Roughly the t that maximises t · gain − Σ (v + t · change)⁸ / 8, by two of Newton's steps.

    Newton's method can overshoot on so steep a function, so no entry may move by more than half
    of the largest.
    """
    length, longest = 0.0, 0.5 * peak(v, N) / peak(change, N)
    for _ in range(2):
        slope, curvature = doubles(0), doubles(0)
        for c in range(0, N, WIDTH):
            moved = load(v, c) + length * load(change, c)
            cubes = moved * moved * moved
            weighted = cubes * cubes * load(change, c)
            slope += weighted * moved
            curvature += weighted * load(change, c)
        length += (gain - total(slope)) / (7 * total(curvature))
        length = min(length, longest) if length > 0 else 0.0
    return length


@inner
def _scale(values: Floats, factor: float, size: int) -> None:
    for c in range(0, size, WIDTH):
        store(values, c, factor * load(values, c))


@inner
def _add(values: Floats, factor: float, others: Floats, size: int) -> None:
    for c in range(0, size, WIDTH):
        store(values, c, load(values, c) + factor * load(others, c))


@inner
def _seventh_powers(result: Floats, values: Floats, size: int) -> None:
    for c in range(0, size, WIDTH):
        cubes = load(values, c) * load(values, c) * load(values, c)
        store(result, c, cubes * cubes * load(values, c))
