"""A dual simplex method for min Σ w_j |x_j| subject to A x = b, taking the rows in batches.

With basic variables B and non-basic ones N, the condensed tableau T says x_B = x̄ − T x_N. The
dual vector z = Aᵀλ has z_B = s and z_N = d = sᵀT. The method keeps |z| ≤ w, and the point is
optimal once s = w_B sign(x̄). No variable is split in two, so T is only m × (N − m).

A new row enters with an artificial basic variable of weight 0, which leaves z as it was. So the
solution for the first m rows is a warm start for the next, and a whole sweep costs little more
than a few separate solves. Every answer is then checked against A and b themselves.
"""

from typing import Any

import numpy as np
from numba.core.types import uint64

from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.numerics.jit import WIDTH, inline, inner, kernel

# All apply to the equilibrated system, whose rows and columns peak at 1.
FEASIBLE = 1e-10  # residual, relative to b
_OPTIMAL = 1e-9  # duality gap, relative to the objective
_ZERO = 1e-13  # a variable this small beside b is rounding noise
_PIVOT = 1e-10  # as is a tableau entry this small beside its row
_SLACK = 1e-11  # how far the ratio test lets z pass its bound, to find a larger pivot

_ARTIFICIAL = -1
_INDEX = 2**26 - 1  # the bits of a float that `_ranked` gives up
MAX_SIDE = _INDEX


@kernel
def equilibrate(
    Phi: Floats, y: Floats, noise: float, slack: float
) -> tuple[Floats, Floats, Floats, float]:
    """A, b, w and a unit, such that Φx = y becomes A (x / w) = b·unit."""
    m, N = Phi.shape
    A, b, weights, peaks = np.zeros((m, N)), np.zeros(m), np.zeros(N), np.empty(m)
    for i in range(m):
        peaks[i] = _peak(Phi[i], N)
    y_peak = _peak(y, m)
    if not (_peak(peaks, m) < np.inf and y_peak < np.inf):
        raise ValueError("Phi and y must be finite, but hold NaN or infinity")
    row_floor = _noise_floor(peaks, noise)
    for i in range(m):
        if peaks[i] > row_floor:
            b[i] = y[i] / peaks[i]
            for j in range(N):
                A[i, j] = Phi[i, j] * (1 / peaks[i])
                weights[j] = max(weights[j], abs(A[i, j]))
    unit = _peak(b, m) or 1.0
    for i in range(m):
        b[i] /= unit
        if peaks[i] <= row_floor and abs(y[i]) > slack * y_peak:
            b[i] = y[i] / y_peak
    column_floor = _noise_floor(weights, noise)
    for j in range(N):
        weights[j] = 1 / weights[j] if weights[j] > column_floor else 0.0
    for i in range(m):
        for j in range(N):
            A[i, j] *= weights[j]
    for j in range(N):
        weights[j] = weights[j] or 1.0
    return A, b, weights, unit


@inner
def _noise_floor(peaks: Floats, noise: float) -> float:
    floor, gap = noise * _peak(peaks, peaks.size), noise ** (2 / 3)
    while True:
        faintest = np.inf
        for peak in peaks:
            faintest = min(faintest, peak if peak > floor else np.inf)
        if gap * faintest >= floor:
            return max(floor, 1e-300)
        floor = gap * faintest


@kernel
def solve(
    Phi: Floats,
    y: Floats,
    noise: float,
    slack: float,
    sensitivity: float,
    rows: Integers,
    solutions: Floats,
) -> int:
    """Fill `solutions` for the increasing `rows`; return how many leading ones are certified."""
    A, b, weights, unit = equilibrate(Phi, y, noise, slack)
    duals = np.zeros(solutions.shape)
    order = np.zeros((2, b.size), np.int64)
    ranks = np.zeros(rows.size, dtype=np.int64)
    # One work array serves both stages, as fresh memory costs as much as a small solve.
    work = _aligned_zeros(b.size + 1, weights.size)  # the last row holds the pivot row
    t, start = _first_dual(A, b, weights, rows[0])
    _sweep(work, A, b, weights, start, rows, solutions, duals, order, ranks)
    _factorise(work, A, order, ranks[-1])
    for rate in range(rows.size):
        x = solutions[rate]
        multipliers = _multipliers(work, order, ranks[rate], duals[rate], rows[rate])
        for i in range(rows[0]):
            multipliers[i] += t * b[i]
        if not _is_optimal(A, b, weights, x, multipliers, sensitivity):
            return rate
        for j in range(x.size):
            x[j] *= weights[j] * unit
    return rows.size


@inner
def _first_dual(A: Floats, b: Floats, weights: Floats, m: int) -> tuple[float, Floats]:
    """The largest t for which λ = t b, on the first m rows, keeps |z| ≤ w, and that z.

    Starting there, and not at λ = 0, saves up to a quarter of the pivots.
    """
    z, peak = np.zeros(weights.size), 0.0
    for i in range(m):
        for j in range(z.size):
            z[j] += b[i] * A[i, j]
    for j in range(z.size):
        peak = max(peak, abs(z[j]) / weights[j])
    t = 1 / peak if peak > _PIVOT else 0.0
    for j in range(z.size):
        z[j] *= t
    return t, z


@inline
def _bits(size: float) -> Any:
    """Non-negative floats order as their bits do, and only an integer maximum vectorises."""
    return np.float64(size).view(np.int64)


@inline
def _ranked(size: float, index: int) -> int:
    """`_bits` with an index in the last places, so that a maximum also tells where it was."""
    return _bits(size) & ~_INDEX | index


@inner
def _peak(values: Floats, count: int) -> float:
    peak = 0
    for j in range(count):
        peak = max(peak, _bits(abs(values[j])))
    return np.int64(peak).view(np.float64)


@inner
def _sweep(
    T: Floats,
    A: Floats,
    b: Floats,
    weights: Floats,
    start: Floats,
    rows: Integers,
    solutions: Floats,
    duals: Floats,
    order: Integers,
    ranks: Integers,
) -> None:
    """Write x for each number of rows, and how far z has moved from `start`.

    `order[0]` lists the rows as their artificial variables leave, of which `ranks` counts those
    gone so far, and `order[1]` holds the final basic variable of each. A dependent row keeps its
    artificial variable.
    """
    total, N = A.shape
    value, s, norms = np.zeros(total), np.zeros(total), np.zeros(total)
    basic = np.empty(total, dtype=np.int64)
    nonbasic = np.empty(N, dtype=np.int64)
    d, bound = start.copy(), weights.copy()
    for j in range(N):
        nonbasic[j] = j
    m, free = np.int64(0), N
    for rate in range(rows.size):
        for i in range(m, rows[rate]):
            value[i], norms[i] = _append(T, i, A[i], b[i], value, basic, nonbasic, m, free)
            basic[i] = _ARTIFICIAL
        m = rows[rate]
        noise = _ZERO * _peak(b, m)
        for _ in range(50 * (m + N)):
            i = _leaving(value, s, norms, m, noise)
            if i < 0:
                break
            sign = 1.0 if value[i] > 0 else -1.0
            j, step = _entering(T, i, sign, d, bound, free, _PIVOT * np.sqrt(1 + norms[i]))
            leaving = basic[i]
            if leaving != _ARTIFICIAL and (j < 0 or step >= weights[leaving] - sign * s[i]):
                j, step = -1, weights[leaving] - sign * s[i]  # s_i only flips
            elif j < 0:
                norms[i] = 0.0  # a dependent row; the final check decides whether it holds
                continue
            s[i] += sign * step
            for k in range(free):
                d[k] += sign * step * T[i, k]
            if j < 0:
                continue
            basic[i], nonbasic[j] = nonbasic[j], leaving
            s[i], d[j] = d[j], s[i]
            if leaving == _ARTIFICIAL:
                order[0, N - free] = i
                free -= 1
                nonbasic[j], d[j], bound[j] = nonbasic[free], d[free], bound[free]
            else:
                bound[j] = weights[leaving]
            _pivot(T, value, norms, m, free, i, j, leaving == _ARTIFICIAL)
        ranks[rate] = N - free
        for i in range(m):
            if basic[i] != _ARTIFICIAL:
                solutions[rate, basic[i]] = value[i] if abs(value[i]) > noise else 0.0
                duals[rate, basic[i]] = s[i] - start[basic[i]]
        for j in range(free):
            duals[rate, nonbasic[j]] = d[j] - start[nonbasic[j]]
    for k in range(N - free):
        order[1, k] = basic[order[0, k]]


@inner
def _aligned_zeros(height: int, width: int) -> Floats:
    """Rows of an odd number of whole vectors, so they do not share a few sets of the cache."""
    width = (-(-width // WIDTH) | 1) * WIDTH
    buffer = np.zeros(height * width + WIDTH)
    start = -(np.int64(buffer.ctypes.data) // 8) % WIDTH
    return buffer[start : start + height * width].reshape(height, width)


@inner
def _append(
    T: Floats,
    i: int,
    row: Floats,
    target: float,
    value: Floats,
    basic: Integers,
    nonbasic: Integers,
    m: int,
    free: int,
) -> tuple[float, float]:
    """Write row i of T, with the basic variables eliminated; return its x̄ and squared norm."""
    reduced = T[i]
    for j in range(free):
        reduced[j] = row[nonbasic[j]]
    for k in range(m):
        if basic[k] != _ARTIFICIAL:
            factor = row[basic[k]]
            target -= factor * value[k]
            for j in range(uint64(-(-free // WIDTH) * WIDTH)):
                reduced[j] -= factor * T[k, j]
    norm = 0.0
    for j in range(free):
        norm += reduced[j] * reduced[j]
    return target, norm


@inline
def _leaving(value: Floats, s: Floats, norms: Floats, m: int, noise: float) -> int:
    """Steepest edge: of the artificial and wrong-signed rows, the largest x̄² / ‖T_i‖²."""
    worst = 0
    for i in range(m):
        # A real variable can always flip; an artificial one needs a column to pivot on.
        movable = (s[i] != 0) | (norms[i] > _PIVOT * _PIVOT)
        violated = (value[i] * s[i] <= 0) & (abs(value[i]) > noise) & movable
        edge = _ranked(value[i] * value[i] / (norms[i] + 1e-30), i)
        worst = max(worst, edge if violated else 0)
    return worst & _INDEX if worst else -1


@inline
def _entering(
    T: Floats, i: int, sign: float, d: Floats, bound: Floats, free: int, smallest: float
) -> tuple[int, float]:
    """Harris's ratio test: of the columns where d + step·sign·T_i meets its bound first, or
    nearly so, the one with the largest pivot. Returns it and the step."""
    fastest = 0
    for j in range(free):
        room = bound[j] - d[j] * np.copysign(1.0, sign * T[i, j])
        size = abs(T[i, j]) if abs(T[i, j]) > smallest else 0.0
        fastest = max(fastest, _bits(size / (max(room, 0.0) + _SLACK * bound[j])))
    speed = np.int64(fastest).view(np.float64)
    best = 0
    for j in range(free):
        room = bound[j] - d[j] * np.copysign(1.0, sign * T[i, j])
        eligible = (abs(T[i, j]) >= speed * room) & (abs(T[i, j]) > smallest)
        best = max(best, _ranked(abs(T[i, j]), j) if eligible else 0)
    if not best:
        return -1, np.inf
    j = best & _INDEX
    return j, max(bound[j] - d[j] * np.copysign(1.0, sign * T[i, j]), 0.0) / abs(T[i, j])


@inline
def _pivot(
    T: Floats, value: Floats, norms: Floats, m: int, free: int, i: int, j: int, drop: bool
) -> None:
    """Exchange row i's variable with column j's. If `drop`, the last column replaces column j."""
    pivot_row = T[-1]
    inverse = 1 / T[i, j]
    span = uint64(-(-(free + drop) // WIDTH) * WIDTH)
    entering = value[i] * inverse
    column, last = uint64(j), uint64(free)
    for c in range(span):
        pivot_row[c] = T[i, c] * inverse
        T[i, c] = 0.0
    # With these entries the one update below also serves row i and column j.
    pivot_row[column], T[i, column], value[i] = 1.0 if drop else 1 + inverse, -1.0, 0.0
    for k in range(uint64(m)):
        factor = T[k, column]
        value[k] -= factor * entering
        norm = 0.0
        for c in range(span):
            entry = T[k, c] - factor * pivot_row[c]
            T[k, c] = entry
            norm += entry * entry
        norms[k] = norm
        if drop:
            T[k, column], T[k, last] = T[k, last], 0.0
        else:
            T[k, column] = -factor * inverse  # again, as the update found it by cancellation


@inner
def _factorise(factors: Floats, A: Floats, order: Integers, rank: int) -> None:
    """LU factors of the final basis, transposed, with the variables in `order[1]` repivoted.

    Rows keep their order, so each leading block factorises the rows that an earlier rate used.
    """
    padded = -(-rank // WIDTH) * WIDTH
    for i in range(rank):
        for k in range(rank, padded):
            factors[i, k] = 0.0
        for k in range(rank):
            factors[i, k] = A[order[0, k], order[1, i]]
    # Columns are taken four at a time, so the rest of a row is loaded and stored once for all four.
    for first in range(0, rank, 4):
        end = min(first + 4, rank)
        for k in range(first, end):
            best = 0
            for i in range(k, rank):
                best = max(best, _ranked(abs(factors[i, k]), i))
            best &= _INDEX
            order[1, k], order[1, best] = order[1, best], order[1, k]
            for c in range(uint64(padded)):
                factors[k, c], factors[best, c] = factors[best, c], factors[k, c]
            for earlier in range(first, k):
                factor = factors[k, earlier]
                for c in range(uint64(end), uint64(padded)):
                    factors[k, c] -= factor * factors[earlier, c]
            inverse = 1 / factors[k, k]
            for i in range(uint64(k + 1), uint64(rank)):
                factors[i, k] *= inverse
            for c in range(uint64(k + 1), uint64(end)):
                entry = factors[k, c]
                for i in range(uint64(k + 1), uint64(rank)):
                    factors[i, c] -= factors[i, k] * entry
        for i in range(uint64(end), uint64(rank)):
            row = factors[i]
            l0, l1, l2, l3 = row[end - 4], row[end - 3], row[end - 2], row[end - 1]
            u0, u1, u2, u3 = factors[end - 4], factors[end - 3], factors[end - 2], factors[end - 1]
            for c in range(uint64(end), uint64(padded)):
                row[c] -= l0 * u0[c] + l1 * u1[c] + l2 * u2[c] + l3 * u3[c]


@inner
def _multipliers(factors: Floats, order: Integers, rank: int, z: Floats, m: int) -> Floats:
    """The λ with Aᵀλ = z, over the first m rows."""
    solved, multipliers = np.empty(rank), np.zeros(m)
    for i in range(rank):
        total = z[order[1, i]]
        for c in range(i):
            total -= factors[i, c] * solved[c]
        solved[i] = total
    for i in range(rank - 1, -1, -1):
        total = solved[i]
        for c in range(uint64(i + 1), uint64(rank)):
            total -= factors[i, c] * solved[c]
        solved[i] = multipliers[order[0, i]] = total / factors[i, i]
    return multipliers


@kernel
def _is_optimal(
    A: Floats, b: Floats, weights: Floats, x: Floats, multipliers: Floats, sensitivity: float
) -> bool:
    """Weak duality: if Ax = b, |Aᵀλ| ≤ w and λᵀb = Σ w|x|, then nothing does better than x."""
    size = _peak(b, multipliers.size)
    z = np.zeros(x.size)
    lower_bound, mass = 0.0, 0.0
    for i in range(multipliers.size):
        product, multiplier = 0.0, multipliers[i]
        for j in range(x.size):
            product += A[i, j] * x[j]
            z[j] += A[i, j] * multiplier
        if not abs(product - b[i]) <= FEASIBLE * size:
            return False
        lower_bound += multiplier * b[i]
        mass += abs(multiplier)
    objective, violations = 0.0, 0
    for j in range(x.size):
        objective += weights[j] * abs(x[j])
        # The terms in `mass` bound the rounding of these very sums.
        violations += not abs(z[j]) <= weights[j] * (1 + _OPTIMAL) + 1e-14 * mass
    if mass * max(size, _peak(x, x.size)) > sensitivity * objective:
        return False
    gap = objective - lower_bound
    return violations == 0 and gap <= _OPTIMAL * objective + 1e-12 * mass * size < np.inf
