"""Basis pursuit, the ℓ¹ decoder Δ₁ of equation (8)."""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from sparselimits.compressibility import simplex
from sparselimits.compressibility.systems import DOUBLE, System, linear_system
from sparselimits.numerics.arrays import Floats, Integers

_FAINT = 1e-11  # a combination of equations this small on both sides says only that 0 ≈ 0


class InfeasibleError(ValueError):
    """No x satisfies Φx = y."""


def basis_pursuit(Phi: ArrayLike, y: ArrayLike) -> Floats:
    """The x of least ‖x‖₁ with Φx = y, for any m × N matrix Φ.

    The answer is certified by a dual solution, to a residual of 1e-10 and a duality gap of 1e-9,
    both relative; the gap may reach 1e-6 for nearly parallel columns. What is rounding noise at
    the precision of the input does not bind. Where several x tie, it is one of them.
    """
    return least_l1_norm(linear_system(Phi, y))


def basis_pursuit_sweep(Phi: ArrayLike, y: ArrayLike, rows: ArrayLike) -> Floats:
    """`basis_pursuit(Phi[:m], y[:m])` for each m in `rows`, as the rows of an array.

    Rounding noise is judged beside all the equations that are used.
    """
    system, rows = linear_system(Phi, y), np.asarray(rows)
    total, N = system.Phi.shape
    if rows.size == 0:
        return np.empty((0, N))
    if rows.ndim != 1 or rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() > total:
        raise ValueError(f"rows must be a list of whole numbers from 0 to {total}")
    increasing, places = np.unique(rows.astype(np.int64), return_inverse=True)
    used = system._replace(Phi=system.Phi[: increasing[-1]], y=system.y[: increasing[-1]])
    return _solve(used, increasing)[places]


def least_l1_norm(system: System) -> Floats:
    """`basis_pursuit` for a system that has been checked."""
    return _solve(system, np.array([system.y.size]))[0]


def warm_up() -> None:
    basis_pursuit(np.eye(2), np.ones(2))


def _solve(system: System, rows: Integers) -> Floats:
    # An answer is kept only if rounding in the input leaves half the digits of its norm alone.
    sensitivity = min(system.spacing**-0.5, 1e6)
    solutions = np.zeros((rows.size, system.Phi.shape[1]))
    done = simplex.solve(
        system.Phi, system.y, system.noise, system.slack, sensitivity, rows, solutions
    )
    for rate in range(done, rows.size):
        solutions[rate] = _solve_carefully(system, rows[rate])
    return solutions


def _solve_carefully(system: System, m: int) -> Floats:
    """For m equations that failed the check: replace them by an orthonormal basis of them."""
    A, b, weights, unit = simplex.equilibrate(system.Phi, system.y, system.noise, system.slack)
    if unit == np.inf:
        raise ValueError("y is so much larger than Phi that x would overflow")
    A, target = _orthonormal_equations(A[:m], b[:m], system)
    x = np.zeros((1, weights.size))
    if simplex.solve(A / weights, target, 0.0, 0.0, np.inf, np.array([target.size]), x):
        return x[0] * unit
    size = np.abs(target).max()
    return _solve_with_highs(A, target / size, weights / weights.min()) * size * weights * unit


def _orthonormal_equations(A: Floats, b: Floats, system: System) -> tuple[Floats, Floats]:
    """The equilibrated equations Ax = b, without the combinations that are rounding noise."""
    left, singular, right = np.linalg.svd(A, full_matrices=False)
    along = left.T @ b
    independent = singular > singular[0] * 4 * max(max(A.shape) * DOUBLE, system.Phi_spacing)
    faint = _FAINT if system.spacing == DOUBLE else system.slack
    says_nothing = (singular <= singular[0] * max(system.noise, _FAINT)) & (np.abs(along) <= faint)
    kept = independent & ~says_nothing
    missed = np.abs(b - left[:, kept] @ along[kept]).max()
    if missed > system.slack:
        raise InfeasibleError(
            f"Phi x = y is infeasible: the {b.size} equations have rank {kept.sum()}, and the "
            f"closest x misses y by {missed:.1e} of its size{_note_on_noise(A, system.Phi)}"
        )
    return right[kept] * A.any(axis=0), along[kept] / singular[kept]


def _note_on_noise(A: Floats, Phi: Floats) -> str:
    rows, columns = np.nonzero((A == 0) & (Phi[: len(A)] != 0))
    if rows.size == 0:
        return ""
    line = f"column {columns[0]}" if A[rows[0]].any() else f"row {rows[0]}"
    return f"; {line} counts as 0, as it is rounding noise beside the rest of Phi"


def _solve_with_highs(A: Floats, b: Floats, weights: Floats) -> Floats:
    """The last resort, for A with orthonormal rows.

    Nearly parallel columns lead through bases that spoil a tableau which is only ever updated.
    HiGHS factorises its basis afresh as it goes.
    """
    tight = {"primal_feasibility_tolerance": 1e-9, "dual_feasibility_tolerance": 1e-9}
    for method in ("highs-ds", "highs-ipm"):
        found = scipy.optimize.linprog(
            np.tile(weights, 2), A_eq=np.hstack([A, -A]), b_eq=b, method=method, options=tight
        )
        if found.success:
            x = np.subtract(*np.split(found.x, 2))
            x += A.T @ (b - A @ x)
            multipliers = found.eqlin.marginals
            lower_bound = multipliers @ b / np.abs(multipliers @ A / weights).max()
            if weights @ np.abs(x) <= lower_bound * (1 + 1e-6):
                return x
    raise ArithmeticError("Phi x = y is too ill-conditioned to certify a solution in float64")
