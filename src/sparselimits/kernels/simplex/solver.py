"""Scale, pivot, certify."""

import numpy as np

from sparselimits.kernels.jit import inner, kernel
from sparselimits.kernels.simplex.certificate import is_optimal
from sparselimits.kernels.simplex.multipliers import find_multipliers
from sparselimits.kernels.simplex.pivoting import empty_path, sweep
from sparselimits.kernels.simplex.scaling import Scaling, equilibrate
from sparselimits.kernels.simplex.tableau import empty_tableau
from sparselimits.kernels.vectors import aligned_zeros, peak
from sparselimits.numerics.arrays import Floats, Integers


@kernel
def solve(
    Phi: Floats,
    y: Floats,
    noise: float,
    slack: float,
    sensitivity: float,
    rates: Integers,
    solutions: Floats,
) -> bool:
    """Fill `solutions`, which holds zeros, for the increasing numbers of rows in `rates`.

    Returns whether all are certified. One that is not starts with NaN.
    """
    m, N = Phi.shape
    scaling, path = equilibrate(Phi, y, noise, slack), empty_path(rates.size, m, N)
    sweep(Phi, scaling, rates, empty_tableau(m, N), path, solutions)
    find_multipliers(Phi, scaling, path)
    room = aligned_zeros(np.float64, 2, N)
    return _certify(Phi, scaling, rates, path.multipliers, sensitivity, solutions, room)


@inner
def _certify(
    Phi: Floats,
    scaling: Scaling,
    rates: Integers,
    multipliers: Floats,
    sensitivity: float,
    solutions: Floats,
    room: Floats,
) -> bool:
    """Check each u, and turn it into x."""
    certified = True
    for rate in range(rates.size):
        u = solutions[rate]
        optimal = is_optimal(Phi, scaling, u, multipliers[rate, : rates[rate]], sensitivity, room)
        for j in range(u.size):
            u[j] = u[j] * scaling.columns[j] * scaling.unit
        if not (optimal and peak(u, u.size) < np.inf):
            u[0], certified = np.nan, False
    return certified
