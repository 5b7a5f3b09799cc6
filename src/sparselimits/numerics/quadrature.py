"""Fixed quadrature rules. A panel is an interval with a Gauss–Legendre rule of its own."""

from functools import cache

import numpy as np
import scipy

from sparselimits.numerics.arrays import Floats

PANEL_POINTS = 8


def chi_squared_rule(r: float, points: int = 1200) -> tuple[Floats, Floats]:
    """Return nodes and weights for E g(U), where U is chi-squared over its 2r degrees of freedom.

    U has the density r^r u^(r−1) e^(−ru) / Γ(r), the thesis's (4.10). The rule is the trapezoid
    rule in ln u. It reaches well past u = 2, because that is where the integrand peaks if g grows
    as u^r, as it does at a high signal-to-noise ratio.
    """
    reach = 12 / np.sqrt(r)
    log_u = np.linspace(-reach - 36 / r, np.log(2 + 2 * reach + 50 / r), points)
    return np.exp(log_u), scipy.special.softmax(r * (log_u - np.exp(log_u)))


def panel_rule(edges: Floats, points: int = PANEL_POINTS) -> tuple[Floats, Floats]:
    """Return the nodes and weights of the panels between consecutive edges.

    For edges of shape (…, P + 1), both results have the shape (…, P, points).
    """
    nodes, weights = _gauss_legendre(points)
    halves = np.diff(edges)[..., None] / 2
    return edges[..., :-1, None] + halves * (nodes + 1), halves * weights


def panel_interpolation(place: Floats) -> Floats:
    """Return the weights that interpolate a function from its values at a panel's nodes.

    `place` gives the positions at which to interpolate, from 0 at the panel's lower edge to 1 at
    its upper edge. The result has the shape (*place.shape, PANEL_POINTS).
    """
    return _powers(place, PANEL_POINTS) @ _lagrange_polynomials()


def panel_portions(place: Floats) -> Floats:
    """Return factors for a panel's weights, so that its rule integrates only part of the panel.

    The part runs from the lower edge to `place`, which is 0 at that edge and 1 at the upper edge.
    The result has the shape (*place.shape, PANEL_POINTS).
    """
    return _powers(place, PANEL_POINTS + 1) @ _lagrange_integrals()


@cache
def _gauss_legendre(points: int) -> tuple[Floats, Floats]:
    return np.polynomial.legendre.leggauss(points)


def _powers(place: Floats, count: int) -> Floats:
    """Return the first `count` powers of each place, after mapping it to the range from −1 to 1."""
    powers = np.vander(2 * place.ravel() - 1, count, increasing=True)
    return np.asarray(powers, float).reshape(*place.shape, count)


def _lagrange_polynomials() -> Floats:
    """Return, as column k, the polynomial that is 1 at node k and 0 at the other nodes."""
    nodes = _gauss_legendre(PANEL_POINTS)[0]
    return np.linalg.inv(np.vander(nodes, increasing=True)).astype(float)


@cache
def _lagrange_integrals() -> Floats:
    """Return the Lagrange polynomials' integrals from −1, each divided by its node's weight."""
    integrals = np.polynomial.polynomial.polyint(_lagrange_polynomials(), lbnd=-1)
    return integrals / _gauss_legendre(PANEL_POINTS)[1]
