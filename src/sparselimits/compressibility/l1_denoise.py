"""Basis pursuit denoising: the ℓ¹ decoder for measurements with noise."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
import scipy
from numpy.typing import ArrayLike

from sparselimits.compressibility.l1 import InfeasibleError, basis_pursuit, least_l1_norm
from sparselimits.compressibility.systems import DOUBLE, System, linear_system
from sparselimits.numerics.arrays import Floats, finite_array, real_number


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
        If no x comes within sigma of y. The message gives the least sigma that can be met.
    ValueError
        If the shapes do not match, an entry is not a finite real number, or sigma is negative.
    ArithmeticError
        If no answer can be certified in double precision, as may happen when fitting y needs
        singular values of Φ below about 1e-10 of the largest.

    Notes
    -----
    Every answer is checked against the optimality conditions. Apart from the rounding of the
    products with Φ, the residual meets its bound to a relative 1e-9, and ‖x‖₁ is least to about a
    relative 1e-6. Well-conditioned problems are solved to nearly all their digits.

    A sigma below 1e-13 of the largest entry of y counts as 0, and gives `basis_pursuit`. As there,
    x is not made huge in order to fit y with what is only rounding noise in Φ, and sigma may fall
    short of the least residual by the rounding of y.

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
    raised to the least residual, so the answer is then the least-squares fit of least ‖x‖₁.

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


def warm_up() -> None:
    """Compile the solver, or load it from the cache."""
    basis_pursuit_denoise(np.eye(2), np.ones(2), 1.0)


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
    Phi, y, precision = system
    solutions, magnifications = _run_kernel(Phi, y, sigmas)
    for t, magnification in enumerate(magnifications.tolist()):
        if magnification > precision.sensitivity:
            solutions[t] = _solve_carefully(system, float(sigmas[t]), may_relax)
    if not np.isfinite(solutions).all():
        raise ValueError("y is so much larger than Phi that x overflows")
    return solutions


def _solve_carefully(system: System, sigma: float, may_relax: bool) -> Floats:
    """Solve one problem within the range of Φ, where the rows are independent.

    The part of y outside that range is in every residual, so it only uses up some of sigma. If
    it uses up more than all, that is an error unless `may_relax` is set.
    """
    from sparselimits.kernels.lasso.solver import LEAST_SIGMA

    y_unit = float(np.abs(system.y).max(initial=0)) or 1.0
    y, bound, least = system.y / y_unit, sigma / y_unit, 0.0
    if bound >= np.linalg.norm(y):
        return np.zeros(system.Phi.shape[1])
    if bound <= LEAST_SIGMA:
        try:
            return least_l1_norm(system)
        except InfeasibleError:
            if not may_relax:
                raise
    Phi, basis = _without_rounding_noise(system)
    if basis.shape[1] < y.size:
        least = float(np.linalg.norm(y - basis @ (y @ basis)))
        if least > bound + system.precision.slack and not may_relax:
            raise InfeasibleError(
                f"‖Phi x − y‖ ≤ {sigma:.6g} is infeasible: the {y.size} rows of Phi have rank "
                f"{basis.shape[1]}, and the closest x misses y by {least * y_unit:.10g}"
            )
        Phi, y = basis.T @ Phi, y @ basis
    spare = math.sqrt(max(bound**2 - least**2, 0))
    if spare <= LEAST_SIGMA * np.abs(y).max(initial=0):
        return basis_pursuit(Phi, y * y_unit)
    [x], [magnification] = _run_kernel(Phi, y, np.array([spare]))
    if magnification == np.inf:
        raise ArithmeticError("Phi is too ill-conditioned to certify a solution in float64")
    with np.errstate(over="ignore"):
        return x * y_unit


def _without_rounding_noise(system: System) -> tuple[Floats, Floats]:
    """Return Φ with its rounding noise set to 0, and an orthonormal basis of its range (m × rank).

    The rank is judged after the rows and columns are scaled alike, so that a row which is merely
    small still counts.
    """
    from sparselimits.kernels.simplex.scaling import equilibrate  # numba is slow to import

    Phi, y, precision = system
    scaling = equilibrate(Phi, y, precision.noise, precision.slack)
    scaled = Phi * scaling.rows[:, None] * scaling.columns
    Phi = np.where(scaled == 0, 0, Phi)
    _, singular, right = np.linalg.svd(scaled, full_matrices=False)
    independent = singular > singular[0] * 4 * max(max(Phi.shape) * DOUBLE, precision.spacing)
    spanning = (Phi * scaling.columns) @ right[independent].T
    # Householder's QR keeps the digits of small rows if the large rows come first.
    order = np.argsort(-np.abs(spanning).max(axis=1, initial=0))
    basis = np.empty_like(spanning)
    basis[order] = scipy.linalg.qr(spanning[order], mode="economic", pivoting=True)[0]
    return Phi, basis
