"""Fixed quadrature rules."""

from functools import cache

import numpy as np
import scipy

from sparselimits.numerics.arrays import Floats

PANEL_POINTS = 8


def chi_squared_rule(r: float, points: int = 1200) -> tuple[Floats, Floats]:
    """Nodes and weights for E g(U), where U has the density r^r u^(r−1) e^(−ru)/Γ(r), (4.10).

    It is the trapezoid rule in ln u. It reaches well past u = 2, where the mass lies when g
    grows as u^r, as it does at high SNR.
    """
    reach = 12 / np.sqrt(r)
    log_u = np.linspace(-reach - 36 / r, np.log(2 + 2 * reach + 50 / r), points)
    return np.exp(log_u), scipy.special.softmax(r * (log_u - np.exp(log_u)))


def panel_rule(edges: Floats, points: int = PANEL_POINTS) -> tuple[Floats, Floats]:
    """Gauss-Legendre nodes and weights on each interval between edges, along a new last axis."""
    nodes, weights = _gauss_legendre(points)
    halves = np.diff(edges)[..., None] / 2
    return edges[..., :-1, None] + halves * (nodes + 1), halves * weights


def panel_interpolation(place: Floats) -> Floats:
    """What each node's value counts for at a `place` in its panel, which runs from 0 to 1."""
    return _powers(place, PANEL_POINTS) @ _lagrange_polynomials()


def panel_portions(place: Floats) -> Floats:
    """The portion of each node's weight that counts in its panel's integral up to `place`."""
    return _powers(place, PANEL_POINTS + 1) @ _lagrange_integrals()


@cache
def _gauss_legendre(points: int) -> tuple[Floats, Floats]:
    return np.polynomial.legendre.leggauss(points)


def _powers(place: Floats, count: int) -> Floats:
    powers = np.vander(2 * place.ravel() - 1, count, increasing=True)
    return np.asarray(powers, float).reshape(*place.shape, count)


def _lagrange_polynomials() -> Floats:
    """Column k has the coefficients of the polynomial that is 1 at node k and 0 at the others."""
    nodes = _gauss_legendre(PANEL_POINTS)[0]
    return np.linalg.inv(np.vander(nodes, increasing=True)).astype(float)


@cache
def _lagrange_integrals() -> Floats:
    integrals = np.polynomial.polynomial.polyint(_lagrange_polynomials(), lbnd=-1)
    return integrals / _gauss_legendre(PANEL_POINTS)[1]
