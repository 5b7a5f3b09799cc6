"""The proof that an answer is optimal. It reads Φ itself, and trusts nothing else."""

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

# Both apply to the scaled system, whose rows and columns peak at 1.
_FEASIBLE = 1e-10  # residual, relative to b
_OPTIMAL = 1e-9  # duality gap, relative to the objective


@inner
def is_optimal(
    Phi: Floats, scaling: Scaling, u: Floats, multipliers: Floats, sensitivity: float, room: Floats
) -> bool:
    """Weak duality: if Au = b, |Aᵀλ| ≤ w and λᵀb = Σ w|u|, then nothing does better than u.

    It uses as many rows as there are multipliers. These also tell how a change of A and b would
    move the optimum. It may be at most `sensitivity` times as large, both being relative: a larger
    one means that the difference of two nearly equal rows binds, and that may be rounding noise.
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
    # The terms in `mass` bound the rounding of these very sums.
    allowed_gap = _OPTIMAL * objective + 1e-12 * mass * size
    return peak(z, N) <= 1e-14 * mass and objective - lower_bound <= allowed_gap < np.inf
