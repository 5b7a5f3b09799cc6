"""Relative squared errors as N → ∞ under a Gaussian encoder, from state evolution.

In that limit each entry is estimated as if seen alone through Gaussian noise, X + τZ, and τ
solves δτ² = the mean squared error of the scalar estimate.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
import scipy
from numpy.polynomial import Chebyshev
from numpy.typing import ArrayLike

from sparselimits.compressibility.finite_length import soft_threshold_statistics
from sparselimits.compressibility.priors.families import Prior, SymmetricPrior, check_prior
from sparselimits.numerics.arrays import Floats, check_type, fractions
from sparselimits.numerics.quadrature import panel_rule
from sparselimits.numerics.roots import bracketed_root

_DEGREE = 40  # of the polynomial that stands for a curve at many rates
_INTERPOLATION_TOLERANCE = 1e-6  # relative
_FAR = 40  # standard deviations, at which a Gaussian tail underflows
_NEGLIGIBLE = 1e-100  # beside the root mean square; squares of ratios must not overflow
_MASS_TOLERANCE = 1e-3  # a quadrature that misses more has stepped over the density's peak


def l1_limit(prior: Prior, delta: ArrayLike) -> Floats:
    """The error of Δ₁. Its scalar estimate is the soft threshold that keeps a fraction δ.

    It is 0 where a prior with exact zeros is past the phase transition of Donoho and Tanner.
    """
    return _along_curve(partial(_l1_limit, prior), _rates(prior, delta))


def posterior_mean_limit(prior: SymmetricPrior, delta: ArrayLike) -> Floats:
    """The error of the posterior mean, the least of any decoder where the fixed point is unique."""
    check_type("prior", prior, SymmetricPrior, "one of the four families in closed form")
    return _along_curve(partial(_posterior_mean_limit, prior), _rates(prior, delta))


def _along_curve(limit: Callable[[Floats], Floats], delta: Floats) -> Floats:
    """`limit` at each δ. For many, it is interpolated, if that matches it between all the nodes."""
    logits = scipy.special.logit(delta)
    are_many = delta.size > 2 * _DEGREE and np.ptp(logits) > 1e-6
    if are_many and limit(delta.max(keepdims=True)).all():  # an error of 0 has no logarithm

        def exact(x: ArrayLike) -> Floats:
            return np.log(limit(scipy.special.expit(x)))

        curve = Chebyshev.interpolate(exact, _DEGREE, (logits.min(), logits.max()))
        between = Chebyshev.basis(_DEGREE, curve.domain).roots().real  # complex from NumPy 2.5
        if np.abs(curve(between) - exact(between)).max() < _INTERPOLATION_TOLERANCE:
            return np.exp(curve(logits))
    return limit(delta)


def _l1_limit(prior: Prior, delta: Floats) -> Floats:
    magnitudes, weights = prior.magnitude_rule()
    x, ndtr = magnitudes / prior.norm(2), scipy.special.ndtr
    share_reaching = np.cumsum(weights[::-1])

    def quantile(kappa: Floats) -> Floats:
        return x[::-1][np.searchsorted(share_reaching[:-1], kappa)]

    def kept(alpha: Floats, tau: Floats, rate: Floats) -> Floats:
        mu, alpha = x / tau[..., None], alpha[..., None]
        return (ndtr(mu - alpha) + ndtr(-mu - alpha)) @ weights - rate

    def imbalance(log_tau: Floats, rate: Floats) -> Floats:
        tau = np.exp(log_tau)
        highest = _FAR + 2 * quantile(rate / 2) / tau
        alpha = bracketed_root(kept, 0.0, highest, tau, rate)[..., None]
        mu = np.minimum(x / tau[..., None], alpha + _FAR)  # beyond that the risk is 1 + α²
        return soft_threshold_statistics(mu, alpha)[1] @ weights - rate

    # In noise this faint, the largest δ of the entries alone have a risk above δ. If some of those
    # are zero, it is far below every other entry, so a fixed point that is lower still is τ = 0.
    smallest_kept = np.maximum(quantile(delta), max(x[x > 0][0], _NEGLIGIBLE))
    faintest = np.log(1e-4 * (1 - delta) * smallest_kept)
    errors, inexact = np.zeros(delta.shape), imbalance(faintest, delta) > 0
    rates = delta[inexact]
    log_tau = bracketed_root(imbalance, faintest[inexact], np.log(3 / rates**0.5), rates)
    errors[inexact] = rates * np.exp(2 * log_tau)
    return errors[()]


def _posterior_mean_limit(prior: SymmetricPrior, delta: Floats) -> Floats:
    channel = np.vectorize(lambda tau: _scalar_channel(prior, tau * prior.norm(2)), "dd")
    faintest = np.log(1e-3 * (1 - delta))
    if (channel(np.exp(faintest))[0] > delta).all():
        log_tau = bracketed_root(
            lambda log_tau, rate: channel(np.exp(log_tau))[0] - rate,
            faintest,
            np.log(1.1 / delta**0.5),
            delta,
        )
        if (np.abs(channel(np.exp(log_tau))[1] - 1) < _MASS_TOLERANCE).all():
            return delta * np.exp(2 * log_tau)
    raise ValueError(f"the density of {prior} is too sharp to integrate at these rates")


def _rates(prior: Prior, delta: ArrayLike) -> Floats:
    check_prior(prior)
    delta = fractions("delta", delta)
    if not prior.has_moment(2) or not ((delta > 0) & (delta < 1)).all():
        raise ValueError("state evolution needs a finite variance and 0 < delta < 1")
    return delta


def _scalar_channel(prior: SymmetricPrior, tau: float) -> tuple[float, float]:
    """E Var(X | X + τZ) / τ², and the mass that the quadrature found, which should be 1."""
    step = 0.04  # of the midpoint rule in asinh(y/τ), for y > 0
    steps = np.arange(step / 2, 16, step)
    y, y_weights = tau * np.sinh(steps)[:, None], 2 * step * np.cosh(steps)
    # Two panels in u = x^(1/5) meet at 0, where the prior has its cusp and most of its mass.
    low, high = y - 9 * tau, y + 9 * tau  # no x further off could have given y
    edges = np.hstack([low, np.maximum(low, 0), high])
    u, weights = panel_rule(np.sign(edges) * np.abs(edges) ** (1 / 5), points=96)
    slopes = np.square(u * u)
    x, weights = (each.reshape(steps.size, -1) for each in (u * slopes, 5 * slopes * weights))
    z = (y - x) / tau
    joint = weights * np.exp(prior.log_density(x) - z * z / 2) / np.sqrt(2 * np.pi)
    evidence = joint.sum(axis=1)
    mean = (joint * z).sum(axis=1) / np.maximum(evidence, 1e-300)
    spread = (joint * (z - mean[:, None]) ** 2).sum(axis=1)
    mass = float(evidence @ y_weights)
    return float(spread @ y_weights) / max(mass, 1e-300), mass
