"""The decoders that the paper compares with Δ₁, and two more ways to reach an ℓ¹ answer."""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.compressibility.l1 import basis_pursuit
from sparselimits.numerics.arrays import Floats, finite_array


def least_squares_decoder(Phi: ArrayLike, y: ArrayLike) -> Floats:
    """Δ_LS = Φ⁺y, equation (9)."""
    x, *_ = np.linalg.lstsq(finite_array("Phi", Phi), finite_array("y", y))
    return np.asarray(x, dtype=float)


def oracle_decoder(Phi: ArrayLike, y: ArrayLike, support: ArrayLike) -> Floats:
    """Δ_oracle, equation (10): least squares on the given indices, and zero elsewhere."""
    Phi, x = np.asarray(Phi), trivial_decoder(Phi, y)
    if (support := np.asarray(support)).size:
        x[support] = least_squares_decoder(Phi[:, support], y)
    return x


def trivial_decoder(Phi: ArrayLike, y: ArrayLike) -> Floats:
    """Δ_trivial = 0, equation (11)."""
    if np.ndim(Phi) != 2 or np.shape(y) != np.shape(Phi)[:1]:
        raise ValueError("Phi must be m × N and y of length m")
    return np.zeros(np.shape(Phi)[1])


def reweighted_l1_decoder(Phi: ArrayLike, y: ArrayLike, scale: float = 1.0) -> Floats:
    """A local minimum of Σ ln(1 + |x|/scale) on Φx = y: MAP for p_{1,s} (paper, section 6).

    Each step minimises the tangent of that concave cost, starting from Δ₁. The cost falls from
    vertex to vertex, so the steps end.
    """
    if not 0 < scale < np.inf:
        raise ValueError(f"scale must be positive and finite, not {scale}")
    x = basis_pursuit(Phi, y)
    while True:
        freedom = 1 + np.abs(x) / scale
        following = freedom * basis_pursuit(np.asarray(Phi) * freedom, y)
        if np.log1p(np.abs(following) / scale).sum() >= np.log(freedom).sum() * (1 - 1e-10):
            return x
        x = following


def reference_basis_pursuit(Phi: Floats, y: Floats) -> Floats:
    """Δ₁ by cvxpy and Clarabel, an interior-point method that shares no code with ours."""
    import cvxpy  # slow to import, and most runs need it once

    unit = np.abs(y).max() or 1.0
    x = cvxpy.Variable(Phi.shape[1])
    problem = cvxpy.Problem(cvxpy.Minimize(cvxpy.norm1(x)), [Phi @ x == y / unit])
    problem.solve(solver=cvxpy.CLARABEL)
    if problem.status not in (cvxpy.OPTIMAL, cvxpy.OPTIMAL_INACCURATE):
        raise ArithmeticError(f"cvxpy ended with the status {problem.status}")
    return x.value * unit


def relative_error(estimates: Floats, x: Floats) -> Floats:
    """‖estimate − x‖² / ‖x‖² along the last axis, and 0 where x = 0, which all decoders find."""
    unit = np.abs(x).max() or 1.0
    return (((estimates - x) / unit) ** 2).sum(axis=-1) / max(((x / unit) ** 2).sum(), 1.0)
