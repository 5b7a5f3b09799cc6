"""Fixed quadrature rules."""

import numpy as np
import scipy

from sparselimits.numerics.arrays import Floats


def chi_squared_rule(r: float, points: int = 1200) -> tuple[Floats, Floats]:
    """Nodes and weights for E g(U), where U has the density r^r u^(r−1) e^(−ru)/Γ(r), (4.10).

    It is the trapezoid rule in ln u. It reaches well past u = 2, where the mass lies when g
    grows as u^r, as it does at high SNR.
    """
    reach = 12 / np.sqrt(r)
    log_u = np.linspace(-reach - 36 / r, np.log(2 + 2 * reach + 50 / r), points)
    return np.exp(log_u), scipy.special.softmax(r * (log_u - np.exp(log_u)))


def panel_rule(edges: Floats) -> tuple[Floats, Floats]:
    """Gauss-Legendre nodes and weights on each interval between edges, along a new last axis."""
    nodes, weights = np.polynomial.legendre.leggauss(8)
    halves = np.diff(edges)[..., None] / 2
    return edges[..., :-1, None] + halves * (nodes + 1), halves * weights
