"""Basis pursuit, the ℓ¹ decoder Δ₁ of equation (8)."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
import scipy
from numpy.typing import ArrayLike

from sparselimits.compressibility.systems import DOUBLE, Precision, System, linear_system
from sparselimits.numerics.arrays import Floats, Integers

_FAINT = 1e-11  # Even in float64, a combination of rows this small is mostly rounding.
_FEWEST_ENTRIES_FOR_A_GUESS = 50_000
_NO_GUESS = np.empty(0)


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
    system, rows = linear_system(Phi, y), np.ma.filled(rows, -1)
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
    return _solve(system, _all_rows(system.y.size))[0]


def starting_guess(system: System, m: int) -> Floats:
    """The kernels' `guess` for the first m equations. A small system is solved sooner without."""
    Phi, y, precision = system
    if m * Phi.shape[1] < _FEWEST_ENTRIES_FOR_A_GUESS:
        return _NO_GUESS
    from sparselimits.kernels.simplex.guess import guess_multipliers  # numba is slow to import

    return guess_multipliers(Phi, y, precision.noise, precision.slack, m)


def warm_up() -> None:
    basis_pursuit(np.eye(2), np.ones(2))


@lru_cache(maxsize=256)  # making even this array shows in a small solve
def _all_rows(m: int) -> Integers:
    return np.array([m])


@cache
def _simplex() -> Callable[..., bool]:
    """The kernel. numba is slow to import, and an import in each call would slow a small solve."""
    from sparselimits.kernels.simplex.solver import solve

    return solve


def _solve(system: System, rows: Integers) -> Floats:
    Phi, y, (_, noise, slack, sensitivity) = system
    solutions = np.zeros((rows.size, Phi.shape[1]))
    guess = starting_guess(system, rows.item(0))
    if not _simplex()(Phi, y, noise, slack, sensitivity, rows, guess, solutions):
        for rate in np.flatnonzero(np.isnan(solutions[:, 0])):
            with np.errstate(over="ignore", invalid="ignore"):
                solutions[rate] = _solve_carefully(system, rows[rate])
        if not np.isfinite(solutions).all():
            raise ValueError("y is so much larger than Phi that x overflows")
    return solutions


def _solve_carefully(system: System, m: int) -> Floats:
    """For m equations that failed the check: replace them by an orthonormal basis of them."""
    from sparselimits.kernels.simplex.scaling import equilibrate

    Phi, y, precision = system
    rows, columns, weights, b, unit = equilibrate(Phi, y, precision.noise, precision.slack)
    if not np.isfinite(unit):
        return np.full(weights.size, np.inf)
    scaled = Phi[:m] * rows[:m, None] * columns
    A, target, missed = _orthonormal_equations(scaled, b[:m], precision)
    if missed > precision.slack:
        raise InfeasibleError(
            f"Phi x = y is infeasible: the {m} equations have rank {len(A)}, and the closest x "
            f"misses y by {missed:.1e} of its size{_note_on_noise(scaled, Phi[:m])}"
        )
    x = np.zeros((1, weights.size))
    if _simplex()(A / weights, target, 0.0, 0.0, np.inf, _all_rows(target.size), _NO_GUESS, x):
        return x[0] * unit
    size = np.abs(target).max()
    return _solve_with_highs(A, target / size, weights / weights.min()) * size * weights * unit


def _orthonormal_equations(
    A: Floats, b: Floats, precision: Precision
) -> tuple[Floats, Floats, float]:
    """Au = b without the combinations that are rounding noise, and how much of b those held."""
    left, singular, right = np.linalg.svd(A, full_matrices=False)
    along = left.T @ b
    independent = singular > singular[0] * 4 * max(max(A.shape) * DOUBLE, precision.spacing)
    faint = singular <= singular[0] * max(precision.noise, _FAINT)
    # An equation that says only 0 ≈ 0 would, once rescaled, force x to fit rounding errors.
    kept = independent & ~(faint & (np.abs(along) <= precision.slack))
    missed = np.abs(b - left[:, kept] @ along[kept]).max()
    return right[kept] * A.any(axis=0), along[kept] / singular[kept], missed


def _note_on_noise(A: Floats, Phi: Floats) -> str:
    rows, columns = np.nonzero((A == 0) & (Phi != 0))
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
