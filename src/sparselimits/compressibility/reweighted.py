"""Reweighted ℓ¹, which looks for the most probable signal under a heavy-tailed prior."""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.compressibility.l1 import least_l1_norm, starting_guess
from sparselimits.compressibility.systems import System, linear_system, with_small_parts_judged
from sparselimits.numerics.arrays import Floats, positive_array, real_number


def reweighted_l1_decoder(Phi: ArrayLike, y: ArrayLike, scale: float = 1.0) -> Floats:
    """A local minimum of Σ ln(1 + |x_j| / scale) subject to Φx = y (paper, section 6).

    The global minimum is the most probable x under the heavy-tailed prior whose density is
    proportional to (1 + |x| / scale)^(−s), whatever s is.

    Parameters
    ----------
    Phi : array_like or sparse matrix, shape (m, N)
        The encoder, as for `basis_pursuit`.
    y : array_like, shape (m,) or (m, 1)
        The measurements.
    scale : float, default 1
        The scale of the prior, in the units of x. The larger it is, the closer the cost is to ‖x‖₁.

    Returns
    -------
    x : ndarray, shape (N,)
        A solution whose cost is no higher than that of `basis_pursuit`'s.

    Raises
    ------
    ValueError
        If `scale` is not one positive number. The errors of `basis_pursuit` are also raised.

    Notes
    -----
    The method starts from `basis_pursuit`'s solution. It then minimises the tangent of the concave
    cost, which is an ℓ¹ norm with the weights 1 / (scale + |x_j|), until x stops changing. That
    must happen, because the cost falls at each step and a linear program has finitely many
    vertices. The last step is certified as `basis_pursuit` is.

    Examples
    --------
    Reweighting recovers this sparse signal from measurements that are too few for ℓ¹.

    >>> from sparselimits.compressibility import basis_pursuit
    >>> rng = np.random.default_rng(0)
    >>> Phi, x = rng.standard_normal((22, 100)), np.zeros(100)
    >>> x[:5] = [3, -1, 4, -1, 5]
    >>> np.allclose(basis_pursuit(Phi, Phi @ x), x)
    False
    >>> np.allclose(reweighted_l1_decoder(Phi, Phi @ x), x)
    True
    """
    # numba is slow to import.
    from sparselimits.kernels.simplex.reweighting import solve_reweighted

    scale = real_number("scale", positive_array("scale", scale))
    system = with_small_parts_judged(linear_system(Phi, y))
    Phi, y, (_, _, negligible, slack, sensitivity) = system
    x = np.zeros((1, Phi.shape[1]))
    rows, guess = np.array([y.size]), starting_guess(system, y.size)
    certified = solve_reweighted(Phi, y, negligible, slack, sensitivity, scale, rows, guess, x)
    return x[0] if certified else reweight_by_fresh_solves(system, scale)


def reweight_by_fresh_solves(system: System, scale: float) -> Floats:
    """Run the reweighting with a separate call of basis pursuit for each step.

    This is the fallback if the kernel cannot certify its answer. It is several times slower, but
    has every safeguard of `basis_pursuit`.
    """
    x = least_l1_norm(system)
    while True:
        freedom = 1 + np.abs(x) / scale
        following = freedom * least_l1_norm(system._replace(Phi=system.Phi * freedom))
        if np.log1p(np.abs(following) / scale).sum() >= np.log(freedom).sum() * (1 - 1e-10):
            return x
        x = following
