"""The check that an answer is optimal. It reads Φ itself, and does not trust the tableau."""

import numpy as np

from sparselimits.kernels.jit import inner
from sparselimits.kernels.simplex.scaling import Scaling
from sparselimits.kernels.vectors import (
    WIDTH,
    doubles,
    load,
    load_unpadded,
    maximum,
    peak,
    store,
    total,
)
from sparselimits.numerics.arrays import Floats

# Both tolerances apply to the scaled system, in which each row and column has a largest entry of 1.
_FEASIBLE = 1e-10  # the largest residual, relative to b
_OPTIMAL = 1e-9  # the largest duality gap, relative to the objective


@inner
def is_optimal(
    Phi: Floats, scaling: Scaling, u: Floats, multipliers: Floats, sensitivity: float, room: Floats
) -> bool:
    """Whether the multipliers λ prove that u, of length N, is optimal for the first len(λ) rows.

    By weak duality, no feasible point does better than u if Au = b, |Aᵀλ| ≤ w and λᵀb = Σ w|u|.

    The size of λ also tells how far a small change of A and b would move the optimum. The answer is
    rejected if a relative change could be magnified more than `sensitivity` times. It then rests on
    the difference of nearly equal rows, which may be rounding noise.

    `room` is a padded array of at least 2 × N for scratch work.
    """
    rows, columns, weights, b, _ = scaling
    N, size = u.size, peak(b, multipliers.size)
    x, z, costs = room[0], room[1], doubles(0)
    for c in range(0, N, WIDTH):
        store(x, c, load_unpadded(u, c) * load(columns, c))
        store(z, c, 0.0)
        costs += abs(load_unpadded(u, c)) * load(weights, c)
    objective, lower_bound, mass = total(costs), 0.0, 0.0
    for i in range(multipliers.size):
        products, multiplier = doubles(0), multipliers[i] * rows[i]
        for c in range(0, N, WIDTH):
            entries = load_unpadded(Phi, i, c)
            products += entries * load(x, c)
            store(z, c, load(z, c) + multiplier * entries)
        if not abs(total(products) * rows[i] - b[i]) <= _FEASIBLE * size:
            return False
        lower_bound += multipliers[i] * b[i]
        mass += abs(multipliers[i])
    if mass * (size + peak(u, N)) > sensitivity * objective:
        return False
    for c in range(0, N, WIDTH):
        excess = abs(load(z, c) * load(columns, c)) - load(weights, c) * (1 + _OPTIMAL)
        store(z, c, maximum(0, excess))
    # The terms with `mass`, which is ‖λ‖₁, allow for the rounding errors of this check itself.
    allowed_gap = _OPTIMAL * objective + 1e-12 * mass * size
    dual_is_feasible = peak(z, N) <= 1e-14 * mass
    return dual_is_feasible and objective - lower_bound <= allowed_gap < np.inf
