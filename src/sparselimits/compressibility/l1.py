"""Basis pursuit, the ℓ¹ decoder Δ₁ of equation (8)."""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from sparselimits.compressibility import simplex
from sparselimits.numerics.arrays import Floats, Integers, real_array


class InfeasibleError(ValueError):
    """No x satisfies Φx = y."""


def basis_pursuit(Phi: ArrayLike, y: ArrayLike) -> Floats:
    """The x of least ‖x‖₁ with Φx = y, for any m × N matrix Φ.

    The answer is certified by a dual solution, to a residual of 1e-10 and a duality gap of 1e-9,
    both relative; the gap may reach 1e-6 for nearly parallel columns.
    Where several x tie, it is one of them.
    """
    Phi, y = _system(Phi, y)
    return _solve(Phi, y, np.array([y.size]))[0]


def basis_pursuit_sweep(Phi: ArrayLike, y: ArrayLike, rows: ArrayLike) -> Floats:
    """`basis_pursuit(Phi[:m], y[:m])` for each m in `rows`, as the rows of an array."""
    Phi, y = _system(Phi, y)
    rows = np.asarray(rows)
    if rows.size == 0:
        return np.empty((0, Phi.shape[1]))
    if rows.ndim != 1 or rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() > y.size:
        raise ValueError(f"rows must be a list of whole numbers from 0 to {y.size}")
    increasing, places = np.unique(rows.astype(np.int64), return_inverse=True)
    return _solve(Phi, y, increasing)[places]


def warm_up() -> None:
    basis_pursuit(np.eye(2), np.ones(2))


def _system(Phi: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    Phi, y = real_array("Phi", Phi), real_array("y", y)
    if Phi.ndim != 2 or y.shape != Phi.shape[:1] or Phi.shape[1] == 0:
        raise ValueError(
            f"Phi must be m × N and y of length m, but their shapes are {Phi.shape} and {y.shape}"
        )
    if max(Phi.shape) > simplex.MAX_SIDE:
        raise ValueError(f"Phi may have at most {simplex.MAX_SIDE:,} rows or columns")
    return Phi, y


def _solve(Phi: Floats, y: Floats, rows: Integers) -> Floats:
    solutions = np.zeros((rows.size, Phi.shape[1]))
    for rate in range(simplex.solve(Phi, y, rows, solutions), rows.size):
        solutions[rate] = _solve_carefully(Phi, y, rows[rate])
    return solutions


def _solve_carefully(Phi: Floats, y: Floats, m: int) -> Floats:
    """For a system that failed the check: replace its rows by an orthonormal basis of them."""
    A, b, weights = simplex.equilibrate(Phi, y, m)
    left, singular, right = np.linalg.svd(A, full_matrices=False)
    kept = singular > singular[0] * max(A.shape) * np.finfo(float).eps
    size = np.abs(b).max()
    # An equation that says only 0 ≈ 0 would, once rescaled, force x to fit rounding errors.
    kept &= (singular > 1e-11 * singular[0]) | (np.abs(left.T @ b) > 1e-11 * size)
    left, singular, right = left[:, kept], singular[kept], right[kept]
    missed = np.abs(b - left @ (left.T @ b)).max() / size
    if missed > 10 * simplex.FEASIBLE:
        raise InfeasibleError(
            f"Phi x = y is infeasible: the {m} equations have rank {kept.sum()}, and the "
            f"closest x misses y by {missed:.1e} of its size"
        )
    right[:, ~A.any(axis=0)] = 0
    target = (left.T @ b) / singular
    x = np.zeros((1, weights.size))
    if simplex.solve(right / weights, target, np.array([target.size]), x):
        return x[0]
    unit = np.abs(target).max()
    return _solve_with_highs(right, target / unit, weights / weights.min()) * unit * weights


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
