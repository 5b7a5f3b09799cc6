"""A guess at the optimal multipliers λ, from which the simplex method starts on a large system.

The guess cannot change the least ℓ¹ norm, but a good guess saves pivots. The notation is that of
this package's `__init__`. With v = Aᵀλ / w, the optimal λ maximises bᵀλ subject to |v| ≤ 1.
Replacing that constraint by a steep penalty gives the smooth problem

    maximise  bᵀλ − Σ v_j⁸ / 8,

whose gradient is b − A(v⁷ / w). The guess is the result of a few steps of conjugate gradients on
it. On large Gaussian systems, that saves a third of the pivots.

Since the weights w are the scales of the columns, v = Rᵀλ, where R is Φ with only its rows
scaled. The steps read R over and over, so they work in single precision, which halves the
traffic to memory and is ample for a guess.
"""

import math

import numpy as np
from numpy.typing import NDArray

from sparselimits.kernels.jit import inner, kernel
from sparselimits.kernels.products import add_multiple, add_rows, inner_product
from sparselimits.kernels.simplex.scaling import equilibrate
from sparselimits.kernels.vectors import aligned_zeros, peak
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

    The first four arguments are those of `equilibrate`. The steps are Polak and Ribière's.
    """
    N = Phi.shape[1]
    multipliers, correlations = aligned_zeros(np.float64, m), aligned_zeros(np.float64, N)
    steps = min(min(m, N - m) // _ROWS_PER_STEP, _MOST_STEPS)
    if steps <= 0 or _looks_sparse(Phi, y, m, correlations[:N]):
        return multipliers[:0]
    scaling = equilibrate(Phi, y, noise, slack)
    R, work = aligned_zeros(np.float32, m, N), aligned_zeros(np.float32, 6, N)
    b, gradient, direction, v, change, powers = work[0], work[1], work[2], work[3], work[4], work[5]
    for i in range(m):
        b[i] = scaling.b[i]
        for j in range(N):
            R[i, j] = scaling.rows[i] * Phi[i, j]
    b_squared = last_squared = inner_product(b, b)
    # The start is the best multiple of b.
    add_rows(change, R, b, m, N)
    _seventh_powers(powers, change)
    best_multiple = math.pow(b_squared / inner_product(powers, change), 1 / 7)
    add_multiple(multipliers[:m], best_multiple, b)
    add_multiple(v, best_multiple, change)
    for _ in range(steps):
        _seventh_powers(powers, v)
        squared, with_last = 0.0, 0.0
        for i in range(m):
            entry = b[i] - inner_product(R[i], powers)
            squared, with_last = squared + entry * entry, with_last + entry * gradient[i]
            gradient[i] = entry
        if not squared > _CONVERGED * b_squared:
            break
        for i in range(m):
            direction[i] = gradient[i] + (squared - with_last) / last_squared * direction[i]
        change[:] = 0  # This becomes the change of v along `direction`.
        add_rows(change, R, direction, m, N)
        length, last_squared = _step_length(v, change, inner_product(b, direction)), squared
        add_multiple(multipliers[:m], length, direction)
        add_multiple(v, length, change)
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
        add_multiple(correlations, y[i], Phi[i])
    highest, mean_square = peak(correlations, N), inner_product(correlations, correlations) / N
    return highest * highest >= 3 * math.log(N) * mean_square


@inner
def _step_length(v: Singles, change: Singles, gain: float) -> float:
    """Roughly the t that maximises t · gain − Σ (v + t · change)⁸ / 8, by two of Newton's steps.

    Newton's method can overshoot on so steep a function, so no entry may move by more than half
    of the largest.
    """
    length, longest = 0.0, 0.5 * peak(v, v.size) / peak(change, v.size)
    for _ in range(2):
        slope, curvature = 0.0, 0.0
        for j in range(v.size):
            moved = v[j] + length * change[j]
            slope += moved**7 * change[j]
            curvature += 7 * moved**6 * change[j] ** 2
        length += (gain - slope) / curvature
        length = min(length, longest) if length > 0 else 0.0
    return length


@inner
def _seventh_powers(result: Singles, values: Singles) -> None:
    for j in range(values.size):
        result[j] = values[j] ** 7
