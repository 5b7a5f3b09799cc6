"""Reweighted ℓ¹, which finds a local optimum of the MAP decoder for a heavy-tailed prior."""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.compressibility.l1 import least_l1_norm, starting_guess
from sparselimits.compressibility.systems import System, linear_system
from sparselimits.numerics.arrays import Floats, positive_array, real_number


def reweighted_l1_decoder(Phi: ArrayLike, y: ArrayLike, scale: float = 1.0) -> Floats:
    """A local minimum of Σ ln(1 + |x|/scale) on Φx = y: MAP for p_{1,s} (paper, section 6).

    Each step minimises the tangent of that concave cost, starting from Δ₁. The cost falls from
    vertex to vertex, so the steps end. The last is certified as `basis_pursuit` is.
    """
    # numba is slow to import.
    from sparselimits.kernels.simplex.reweighting import solve_reweighted

    scale = real_number("scale", positive_array("scale", scale))
    Phi, y, (_, noise, slack, sensitivity) = system = linear_system(Phi, y)
    x = np.zeros((1, Phi.shape[1]))
    rows, guess = np.array([y.size]), starting_guess(system, y.size)
    certified = solve_reweighted(Phi, y, noise, slack, sensitivity, scale, rows, guess, x)
    return x[0] if certified and np.isfinite(x).all() else reweight_by_fresh_solves(system, scale)


def reweight_by_fresh_solves(system: System, scale: float) -> Floats:
    """Several times slower, but with every safeguard of `basis_pursuit` at each step."""
    x = least_l1_norm(system)
    while True:
        freedom = 1 + np.abs(x) / scale
        following = freedom * least_l1_norm(system._replace(Phi=system.Phi * freedom))
        if np.log1p(np.abs(following) / scale).sum() >= np.log(freedom).sum() * (1 - 1e-10):
            return x
        x = following


def warm_up() -> None:
    reweighted_l1_decoder(np.eye(2), np.ones(2))
