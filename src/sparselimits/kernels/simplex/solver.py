"""The kernel behind `basis_pursuit`: scale the system, pivot to an optimum, and certify it."""

import numpy as np

from sparselimits.kernels.jit import inner, kernel
from sparselimits.kernels.simplex.certificate import is_optimal
from sparselimits.kernels.simplex.multipliers import find_multipliers
from sparselimits.kernels.simplex.pivoting import Path, empty_path, sweep
from sparselimits.kernels.simplex.scaling import Scaling, equilibrate
from sparselimits.kernels.simplex.tableau import Tableau, empty_tableau
from sparselimits.kernels.vectors import peak
from sparselimits.numerics.arrays import Floats, Integers


@kernel
def solve(
    Phi: Floats,
    y: Floats,
    noise: float,
    slack: float,
    sensitivity: float,
    rates: Integers,
    guess: Floats,
    solutions: Floats,
) -> bool:
    """Find the x of least ‖x‖₁ with Φ[:m] x = y[:m], for each m in `rates`.

    Phi, y        the system: m × N and m
    noise, slack, sensitivity
                  what rounding may have done to it, as in `systems.Precision`
    rates         numbers of rows, in increasing order
    guess         λ for the first rate, from `guess_multipliers`; or empty, to start from b
    solutions     len(rates) × N: zeros on entry, and each rate's x on return

    Returns whether every x is certified to be optimal. If an x is not, its first entry is set to
    NaN.
    """
    m, N = Phi.shape
    scaling, path = equilibrate(Phi, y, noise, slack), empty_path(rates.size, m, N)
    tableau = empty_tableau(rates.size, m, N)
    sweep(Phi, scaling, rates, guess, tableau, path, solutions)
    return certify(Phi, scaling, sensitivity, rates, tableau, path, solutions)


@inner
def certify(
    Phi: Floats,
    scaling: Scaling,
    sensitivity: float,
    rates: Integers,
    tableau: Tableau,
    path: Path,
    solutions: Floats,
) -> bool:
    """Check each rate's solution u, and turn it into x in place. The result is that of `solve`."""
    find_multipliers(Phi, scaling, path, tableau)
    multipliers, room = path.multipliers, tableau.T.right
    certified = True
    for rate in range(rates.size):
        u = solutions[rate]
        optimal = is_optimal(Phi, scaling, u, multipliers[rate, : rates[rate]], sensitivity, room)
        for j in range(u.size):
            u[j] = u[j] * scaling.columns[j] * scaling.unit
        if not (optimal and peak(u, u.size) < np.inf):
            u[0], certified = np.nan, False
    return certified
