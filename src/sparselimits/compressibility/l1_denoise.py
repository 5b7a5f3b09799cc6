"""Basis pursuit denoising: the ℓ¹ decoder for measurements with noise."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
import scipy
from numpy.typing import ArrayLike

from sparselimits.compressibility.l1 import InfeasibleError, least_l1_norm
from sparselimits.compressibility.systems import DOUBLE, System, linear_system
from sparselimits.numerics.arrays import Floats, finite_array, real_number

# An answer that magnifies rounding by less than this meets its bound to about 1e-9 of y.
_DOUBTFUL = 1e6
_WORST_GAP = 1e-3  # the most by which rounding may leave ‖x‖₁ in doubt, relative to its size
_ATTEMPTS = 8  # at a residual within the bound, each of which leaves more room for rounding
_RELAXATION = 1.25  # the factor by which a sweep raises a bound that rounding keeps it from meeting
_ILL_CONDITIONED = "Phi is too ill-conditioned to certify a solution for so small a sigma"


def basis_pursuit_denoise(Phi: ArrayLike, y: ArrayLike, sigma: float) -> Floats:
    """Return the x of least ‖x‖₁ with ‖Φx − y‖₂ ≤ sigma.

    This is basis pursuit denoising (Chen, Donoho and Saunders, SIAM J. Sci. Comput. 20, 1998), the
    form that the decoder Δ₁ of the paper's equation (8) takes when y holds noise.

    Parameters
    ----------
    Phi : array_like or sparse matrix, shape (m, N)
        Any real matrix. It may be wide or tall, and its rows and columns may be dependent.
    y : array_like, shape (m,)
        The measurements.
    sigma : float
        The bound on the length of the whole residual, at least 0. If each measurement has noise of
        standard deviation s, the usual choice is s√m.

    Returns
    -------
    ndarray, shape (N,)
        The solution, which is 0 if sigma ≥ ‖y‖₂. Where several x tie, it is one of them.

    Raises
    ------
    InfeasibleError
        If no x comes within sigma of y. The message gives the least residual. Singular values of Φ
        that are only rounding noise count as 0, as they do in `numpy.linalg.lstsq`.
    ValueError
        If the shapes do not match, an entry is not a finite real number, or sigma is negative.
    ArithmeticError
        If rounding would decide the answer. That happens if x must be so large that the rounding of
        Φx exceeds sigma, or if fitting y needs singular values of Φ below about 1e-11 of the
        largest. Both suggest that sigma is smaller than the noise in y.

    Notes
    -----
    Every answer is checked against the optimality conditions, and well-conditioned problems are
    solved to nearly all their digits. ‖x‖₁ is least to about a relative 1e-6. If fitting y needs
    singular values below about 1e-8 of the largest, that loosens, at worst to about 1e-3.

    The residual may exceed sigma by about 1e-9 of the largest entry of y, or by the rounding of Φ
    and y if either came in a type coarser than float64. So a least residual that was computed
    elsewhere can serve as sigma.

    A sigma below 1e-13 of the largest entry of y counts as 0, and gives `basis_pursuit`.

    Examples
    --------
    >>> basis_pursuit_denoise([[1, 0, 0], [0, 1, 0]], [10, 3], sigma=5).round(6)
    array([6., 0., 0.])
    """
    system = linear_system(Phi, y)
    if not isinstance(sigma, float):  # The general check would show in the time of a small solve.
        sigma = real_number("sigma", sigma)
    if not 0 <= sigma < math.inf:
        raise ValueError(f"sigma must be finite and at least 0, not {sigma}")
    return _solve(system, np.array([sigma]), may_relax=False)[0]


def basis_pursuit_denoise_sweep(Phi: Floats, y: Floats, rows: ArrayLike, sigmas: Floats) -> Floats:
    """Solve `basis_pursuit_denoise` on the leading rows of Φ, for several numbers of rows.

    This serves the studies, and is not part of the public library. A bound that no x meets is
    raised to the least residual, so the answer is then the least-squares fit of least ‖x‖₁. If
    rounding would decide the answer, the bound is raised further, so that every Φ gets one.

    Parameters
    ----------
    Phi : ndarray, shape (m, N)
    y : ndarray, shape (m,) or (R, m)
        The measurements: the same for every entry of `rows`, or a row of them for each.
    rows : array_like of int, shape (R,)
        The numbers of leading rows to use, each from 0 to m.
    sigmas : ndarray, shape (R,) or (R, C)
        For each entry of `rows`, one bound on the length of the residual, or C of them. The C
        problems cost little more than one, because each starts from the answer before it.

    Returns
    -------
    ndarray, shape (R, N) or (R, C, N)
    """
    counts, bounds = np.asarray(rows), finite_array("sigmas", sigmas)
    signals = np.broadcast_to(y, (counts.size, len(Phi)))
    if (bounds < 0).any() or (counts < 0).any() or (counts > len(Phi)).any():
        raise ValueError(f"sigmas must be at least 0, and rows from 0 to {len(Phi)}")
    solutions = np.empty((*bounds.shape, Phi.shape[1]))
    for i, (m, signal, wanted) in enumerate(zip(counts, signals, bounds, strict=True)):
        system, falling = linear_system(Phi[:m], signal[:m]), np.argsort(-wanted, axis=None)
        found = _solve(system, wanted.ravel()[falling], may_relax=True)
        solutions[i].reshape(found.shape)[falling] = found
    return solutions


@cache
def _lasso() -> Callable[..., None]:
    """Import the kernel once, and only when it is needed, because numba is slow to import."""
    from sparselimits.kernels.lasso.solver import solve

    return solve


def _run_kernel(Phi: Floats, y: Floats, sigmas: Floats) -> tuple[Floats, Floats]:
    """Return the solutions, and how much each magnifies rounding: ∞ if it is not certified."""
    solutions, magnifications = np.zeros((sigmas.size, Phi.shape[1])), np.empty(sigmas.size)
    _lasso()(Phi, y[None], np.zeros(sigmas.size), sigmas, solutions, magnifications)
    return solutions, magnifications


def _solve(system: System, sigmas: Floats, may_relax: bool) -> Floats:
    """Solve for each bound in `sigmas`, and redo with care any answer that is in doubt."""
    solutions, magnifications = _run_kernel(system.Phi, system.y, sigmas)
    for t, magnification in enumerate(magnifications.tolist()):
        if magnification > _DOUBTFUL:
            solutions[t] = _solve_carefully(system, float(sigmas[t]), may_relax)
    if not np.isfinite(solutions).all():
        raise ValueError("y is so much larger than Phi that x overflows")
    return solutions


def _solve_carefully(system: System, sigma: float, may_relax: bool) -> Floats:
    """Solve one problem within the range of Φ, where the rows are independent.

    A bound that cannot be met is an error. If `may_relax` is set, it is raised until it can be.
    """
    from sparselimits.kernels.lasso.solver import LEAST_SIGMA

    y_unit = float(np.abs(system.y).max(initial=0)) or 1.0
    y, bound, slack = system.y / y_unit, sigma / y_unit, system.precision.slack
    if bound >= np.linalg.norm(y):
        return np.zeros(system.Phi.shape[1])
    if bound <= LEAST_SIGMA and not may_relax:
        return least_l1_norm(system)
    Phi, basis = _without_rounding_noise(system.Phi, y)
    least = float(np.linalg.norm(y - basis @ (y @ basis)))
    if may_relax:
        bound = max(bound, least)
    elif least > bound + slack:
        rank = f"the {y.size} rows of Phi have rank {basis.shape[1]} up to rounding"
        reason = f"{rank}, and the closest x misses y by {least * y_unit:.10g}"
        if _least_squares_miss(system.Phi, y) > bound:
            raise InfeasibleError(f"‖Phi x − y‖ ≤ {sigma:.6g} is infeasible: {reason}")
        raise ArithmeticError(f"{_ILL_CONDITIONED}: {reason}")
    while (x := _solve_in_range(Phi, y, basis, least, bound, slack)) is None:
        if not may_relax:
            raise ArithmeticError(f"{_ILL_CONDITIONED}: rounding would decide the answer")
        bound = max(bound * _RELAXATION, slack)
    with np.errstate(over="ignore"):
        return x * y_unit


def _solve_in_range(
    Phi: Floats, y: Floats, basis: Floats, least: float, bound: float, slack: float
) -> Floats | None:
    """Return the solution for a y that peaks at 1, or None if rounding leaves it in doubt.

    The part of y outside the span of `basis` has the length `least`. It is in every residual, so
    it only uses up some of the bound. If x is large, the rounding of Φx uses up some more. So the
    residual is measured, and if it is too long, the problem is solved again for a shorter one.
    """
    from sparselimits.kernels.lasso.solver import LEAST_SIGMA

    rows, coordinates = (Phi, y) if basis.shape[1] == y.size else (basis.T @ Phi, y @ basis)
    floor, margin = 2 * LEAST_SIGMA * np.linalg.norm(y), 0.0
    for _ in range(_ATTEMPTS):
        spare = max(math.sqrt(max(bound - margin, least) ** 2 - least**2), floor)
        [x], [magnification] = _run_kernel(rows, coordinates, np.array([spare]))
        if magnification == math.inf:
            return None
        misses, rounding = np.abs(Phi @ x - y), DOUBLE / 2 * (np.abs(Phi) @ np.abs(x))
        excess = np.linalg.norm(misses + rounding) - bound
        if excess <= 1e-9 * bound or spare == floor:
            break
        margin = 2 * (margin + excess)
    # Without the margin, and with rounding in its favour, the residual within the range could be
    # longer by `unused`. The least ‖x‖₁ is convex in that length, with slope −magnification/max|Φ|.
    energy_in_doubt = 2 * max(Phi.shape) * (misses @ rounding)
    unused = math.sqrt(max(bound**2 - least**2, 0) + energy_in_doubt) - spare
    is_least = unused * magnification <= _WORST_GAP * np.abs(rows).max(initial=0) * np.abs(x).sum()
    return x if is_least and np.linalg.norm(misses) <= bound + slack else None


def _least_squares_miss(Phi: Floats, y: Floats) -> float:
    """Return the residual of LAPACK's fit, less what rounding may have added to it.

    This is a second opinion, because singular values near the rounding of Φ leave its rank open.
    """
    x = np.linalg.lstsq(Phi, y)[0]
    return float(np.linalg.norm(Phi @ x - y) - DOUBLE * np.linalg.norm(np.abs(Phi) @ np.abs(x)))


def _without_rounding_noise(Phi: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Return Φ with its rounding noise set to 0, and an orthonormal basis of its range (m × rank).

    The rank is judged after the rows and columns are scaled alike, so that a row which is merely
    small still counts.
    """
    from sparselimits.kernels.simplex.scaling import equilibrate  # numba is slow to import

    precision = linear_system(Phi, y).precision  # Both are float64, whatever type they came in.
    scaling = equilibrate(Phi, y, precision.noise, precision.slack)
    scaled = Phi * scaling.rows[:, None] * scaling.columns
    Phi = np.where(scaled == 0, 0, Phi)
    _, singular, right = np.linalg.svd(scaled, full_matrices=False)
    independent = singular > singular[0] * max(Phi.shape) * DOUBLE
    spanning = (Phi * scaling.columns) @ right[independent].T
    # Householder's QR keeps the digits of small rows if the large rows come first.
    order = np.argsort(-np.abs(spanning).max(axis=1, initial=0))
    basis = np.empty_like(spanning)
    basis[order] = scipy.linalg.qr(spanning[order], mode="economic", pivoting=True)[0]
    return Phi, basis
