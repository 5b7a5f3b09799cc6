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

from sparselimits.compressibility.priors import Prior, SymmetricPrior
from sparselimits.numerics.arrays import Floats, fractions
from sparselimits.numerics.roots import bracketed_root

_DEGREE = 40
_LOGITS = np.linspace(-36, 30, 1321)
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(96)


def l1_limit(prior: Prior, delta: ArrayLike) -> Floats:
    """The error of Δ₁. Its scalar estimate is the soft threshold that keeps a fraction δ."""
    return _along_curve(partial(_l1_limit, prior), _rates(prior, delta))


def posterior_mean_limit(prior: SymmetricPrior, delta: ArrayLike) -> Floats:
    """The error of the posterior mean, the least of any decoder where the fixed point is unique."""
    return _along_curve(partial(_posterior_mean_limit, prior), _rates(prior, delta))


def _along_curve(limit: Callable[[Floats], Floats], delta: Floats) -> Floats:
    """`limit` at each δ. For many, it is interpolated, if that matches it between all the nodes."""
    logits = scipy.special.logit(delta)
    if delta.size > 2 * _DEGREE and np.ptp(logits) > 1e-6:

        def exact(x: ArrayLike) -> Floats:
            return np.log(limit(scipy.special.expit(x)))

        curve = Chebyshev.interpolate(exact, _DEGREE, (logits.min(), logits.max()))
        between = Chebyshev.basis(_DEGREE, curve.domain).roots()
        if np.abs(curve(between) - exact(between)).max() < 1e-6:
            return np.exp(curve(logits))
    return limit(delta)


def _l1_limit(prior: Prior, delta: Floats) -> Floats:
    kappa = scipy.special.expit(_LOGITS)
    x = prior.threshold(kappa) / prior.norm(2)
    weights = kappa * (1 - kappa) / (kappa * (1 - kappa)).sum()
    ndtr = scipy.special.ndtr

    def kept(alpha: Floats, tau: Floats, rate: Floats) -> Floats:
        mu, alpha = x / tau[..., None], alpha[..., None]
        return (ndtr(mu - alpha) + ndtr(-mu - alpha)) @ weights - rate

    def imbalance(log_tau: Floats, rate: Floats) -> Floats:
        tau = np.exp(log_tau)
        alpha = bracketed_root(kept, 0.0, 10 + 2 / (tau * np.sqrt(rate)), tau, rate)[..., None]
        mu = np.minimum(x / tau[..., None], alpha + 40)  # beyond that the risk is 1 + α²
        zeroed = ndtr(alpha - mu) - ndtr(-alpha - mu)
        risk = 1 + alpha**2 + (mu**2 - alpha**2 - 1) * zeroed
        risk -= (alpha - mu) * _gaussian(alpha + mu) + (alpha + mu) * _gaussian(alpha - mu)
        return risk @ weights - rate

    log_tau = bracketed_root(imbalance, np.log(1e-3 * (1 - delta)), np.log(3 / delta**0.5), delta)
    return delta * np.exp(2 * log_tau)


def _posterior_mean_limit(prior: SymmetricPrior, delta: Floats) -> Floats:
    mmse = np.vectorize(lambda tau: _scalar_mmse(prior, tau * prior.norm(2)), otypes=[float])
    log_tau = bracketed_root(
        lambda log_tau, rate: mmse(np.exp(log_tau)) - rate,
        np.log(1e-3 * (1 - delta)),
        np.log(1.1 / delta**0.5),
        delta,
    )
    return delta * np.exp(2 * log_tau)


def _rates(prior: Prior, delta: ArrayLike) -> Floats:
    delta = fractions("delta", delta)
    if not prior.has_moment(2) or not ((delta > 0) & (delta < 1)).all():
        raise ValueError("state evolution needs a finite variance and 0 < delta < 1")
    return delta


def _gaussian(z: Floats) -> Floats:
    return np.exp(-z * z / 2) / np.sqrt(2 * np.pi)


def _scalar_mmse(prior: SymmetricPrior, tau: float) -> float:
    """E Var(X | X + τZ) / τ²."""
    steps = np.arange(0.02, 16, 0.04)
    y = tau * np.sinh(steps)[:, None]
    # Two Gauss rules meet at x = 0, where the prior has its cusp and most of its mass.
    low, high = y - 9 * tau, y + 9 * tau
    cusp = np.maximum(low, 0)
    pieces = [(low, cusp), (cusp, high)]
    x = np.hstack([a + (b - a) * (_NODES + 1) / 2 for a, b in pieces])
    joint = np.hstack([(b - a) * _WEIGHTS for a, b in pieces])
    z = (y - x) / tau
    joint = joint * np.exp(prior.log_density(x)) * _gaussian(z)
    evidence = joint.sum(axis=1)
    mean = (joint * z).sum(axis=1) / np.maximum(evidence, 1e-300)
    spread = (joint * (z - mean[:, None]) ** 2).sum(axis=1)
    return float(spread @ np.cosh(steps) / (evidence @ np.cosh(steps)))
