"""The proof that an answer is optimal. It reads A and y, and does not trust the factors."""

import math

from sparselimits.kernels.jit import inner
from sparselimits.kernels.vectors import WIDTH, doubles, load, store, total
from sparselimits.numerics.arrays import Floats

# Each is a relative error that an answer may have. Well-conditioned problems stay far below them.
_OPTIMAL = 1e-6  # of a correlation, relative to the penalty
_FEASIBLE = 1e-9  # of the residual, relative to its length
# Rounding adds to each of them, in proportion to the magnitudes of the terms that were summed.
_OPTIMAL_ROUNDING, _FEASIBLE_ROUNDING = 1e-12, 1e-14
# Gram–Schmidt fixes the angle between r and a column only this closely, however small the terms of
# their product are. That error is allowed too, but only up to a share of the penalty.
_ORTHOGONAL, _WORST_SHARE = 1e-14, 1e-3


@inner
def is_optimal(
    A: Floats,
    y: Floats,
    m: int,
    N: int,
    x: Floats,
    residual: Floats,
    level: float,
    room: Floats,
) -> bool:
    """Check that x solves the LASSO with the penalty `level`, for A (m × N, padded).

    The conditions are those of Karush, Kuhn and Tucker: the residual r equals y − Ax, no column's
    correlation with r exceeds the penalty, and that of a column in the support equals the penalty
    times the sign of its weight. Such an x also has the least ‖x‖₁ for a residual of its length.
    `room` (2 × N) receives the correlations, and the summed magnitudes of their terms.
    """
    for c in range(0, N, WIDTH):
        store(room, 0, c, 0.0)
        store(room, 1, c, 0.0)
    mismatch = magnitude = energy = 0.0
    for i in range(m):
        fit = terms = doubles(0)
        for c in range(0, N, WIDTH):
            products, shares = load(A, i, c) * load(x, c), load(A, i, c) * residual[i]
            fit, terms = fit + products, terms + abs(products)
            store(room, 0, c, load(room, 0, c) + shares)
            store(room, 1, c, load(room, 1, c) + abs(shares))
        mismatch += (y[i] - total(fit) - residual[i]) ** 2
        magnitude += (abs(y[i]) + total(terms)) ** 2
        energy += residual[i] ** 2
    # The entries of A are at most 1, so no column is longer than √m.
    tolerance = _OPTIMAL * level + min(_ORTHOGONAL * math.sqrt(m * energy), _WORST_SHARE * level)
    for j in range(N):
        correlation, allowed = room[0, j], tolerance + _OPTIMAL_ROUNDING * room[1, j]
        if x[j] == 0:
            excess = abs(correlation) - level
        else:
            excess = abs(correlation - math.copysign(level, x[j]))
        if not excess <= allowed:
            return False
    allowed = _FEASIBLE * math.sqrt(energy) + _FEASIBLE_ROUNDING * math.sqrt(magnitude)
    return math.sqrt(mismatch) <= allowed < math.inf
