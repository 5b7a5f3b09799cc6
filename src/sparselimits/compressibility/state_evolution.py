"""The errors of decoders as N → ∞ under a Gaussian encoder, predicted by state evolution.

In that limit, a decoder estimates each entry X as if it saw only X + τZ, where Z is standard
Gaussian noise. The noise level τ is a fixed point: δτ² equals the mean squared error of that scalar
estimate. docs/library.md, under "State evolution", has more and gives the references.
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

_DEGREE = 40  # the degree of the polynomial that interpolates a curve with many rates
_INTERPOLATION_TOLERANCE = 1e-6  # the relative error that the interpolation may have
_FAR = 40  # A Gaussian tail underflows this many standard deviations out.
# Entries below this share of the root mean square count as 0, so that no squared ratio overflows.
_NEGLIGIBLE = 1e-100
# A quadrature that misses more probability than this has stepped over the density's peak.
_MASS_TOLERANCE = 1e-3


def l1_limit(prior: Prior, delta: ArrayLike) -> Floats:
    """Return the relative squared error of basis pursuit, Δ₁ of equation (8), as N → ∞.

    This is state evolution for a Gaussian encoder. The scalar estimate is the soft threshold that
    leaves a fraction δ of the entries non-zero.

    Parameters
    ----------
    prior : Prior
        The distribution of the signal's entries. Its variance must be finite.
    delta : array_like
        Measurement rates δ = m/N, strictly between 0 and 1. More than 80 rates are interpolated,
        if that is accurate to a relative 1e-6.

    Returns
    -------
    ndarray, shaped like `delta`
        The errors. They are 0 where a prior has so many exact zeros that recovery is exact, which
        is past the phase transition of Donoho and Tanner.

    Raises
    ------
    ValueError
        If the variance is infinite, or a rate is out of range.

    Examples
    --------
    >>> from sparselimits.compressibility import Laplace
    >>> print(l1_limit(Laplace(), 0.25).round(3))
    0.973
    """
    return _along_curve(partial(_l1_limit, prior), _rates(prior, delta))


def posterior_mean_limit(prior: SymmetricPrior, delta: ArrayLike) -> Floats:
    """Return the relative squared error of the posterior mean E[x | y] as N → ∞.

    This is state evolution for a Gaussian encoder. If its fixed point is unique, which is not
    checked, no decoder that sees only Φ and y has a smaller error.

    Parameters
    ----------
    prior : Laplace, GeneralizedGaussian, PowerTail or BreakEven
        The distribution of the signal's entries. Its variance must be finite.
    delta : array_like
        Measurement rates δ = m/N, strictly between 0 and 1. More than 80 rates are interpolated,
        if that is accurate to a relative 1e-6.

    Returns
    -------
    ndarray, shaped like `delta`

    Raises
    ------
    ValueError
        If the variance is infinite, a rate is out of range, or the density's peak is too sharp to
        integrate, as that of `GeneralizedGaussian(0.02)` is.
    """
    check_type("prior", prior, SymmetricPrior, "one of the four families in closed form")
    return _along_curve(partial(_posterior_mean_limit, prior), _rates(prior, delta))


def _along_curve(limit: Callable[[Floats], Floats], delta: Floats) -> Floats:
    """Evaluate `limit` at each δ, by interpolation if there are many.

    The interpolating polynomial is used only if it matches `limit` at points between its nodes.
    """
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
    """Solve for the noise level τ, and at each τ for the threshold ατ that keeps a fraction δ.

    Magnitudes x are in units of their root mean square, and μ = x/τ.
    """
    magnitudes, weights = prior.magnitude_rule()
    x, ndtr = magnitudes / prior.norm(2), scipy.special.ndtr
    share_reaching = np.cumsum(weights[::-1])

    def quantile(kappa: Floats) -> Floats:
        """Return the magnitude that a fraction κ of the entries reach."""
        return x[::-1][np.searchsorted(share_reaching[:-1], kappa)]

    def kept(alpha: Floats, tau: Floats, rate: Floats) -> Floats:
        """Return the fraction of the entries that pass the threshold ατ, less the rate."""
        mu, alpha = x / tau[..., None], alpha[..., None]
        return (ndtr(mu - alpha) + ndtr(-mu - alpha)) @ weights - rate

    def imbalance(log_tau: Floats, rate: Floats) -> Floats:
        """Return the soft threshold's mean squared error over τ², less the rate."""
        tau = np.exp(log_tau)
        highest = _FAR + 2 * quantile(rate / 2) / tau
        alpha = bracketed_root(kept, 0.0, highest, tau, rate)[..., None]
        mu = np.minimum(x / tau[..., None], alpha + _FAR)  # Further out, the error is constant.
        return soft_threshold_statistics(mu, alpha)[1] @ weights - rate

    # The root is bracketed from below by a τ far smaller than any of the δN largest entries. The
    # errors of those entries alone then make the imbalance positive. If some of them are zero, that
    # τ is far below every non-zero entry, and an imbalance that is not positive means that the
    # fixed point is τ = 0.
    smallest_kept = np.maximum(quantile(delta), max(x[x > 0][0], _NEGLIGIBLE))
    faintest = np.log(1e-4 * (1 - delta) * smallest_kept)
    errors, inexact = np.zeros(delta.shape), imbalance(faintest, delta) > 0
    rates = delta[inexact]
    log_tau = bracketed_root(imbalance, faintest[inexact], np.log(3 / rates**0.5), rates)
    errors[inexact] = rates * np.exp(2 * log_tau)
    return errors[()]


def _posterior_mean_limit(prior: SymmetricPrior, delta: Floats) -> Floats:
    """Solve for τ, in units of the prior's root mean square, and return δτ²."""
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
    """Check the arguments of either limit, and return the rates as an array."""
    check_prior(prior)
    delta = fractions("delta", delta)
    if not prior.has_moment(2) or not ((delta > 0) & (delta < 1)).all():
        raise ValueError("state evolution needs a finite variance and 0 < delta < 1")
    return delta


def _scalar_channel(prior: SymmetricPrior, tau: float) -> tuple[float, float]:
    """Return the posterior mean's squared error over τ², E Var(X | Y) / τ², for Y = X + τZ.

    The second result is the total probability that the quadrature found, which should be 1.
    """
    step = 0.04  # The integral over y > 0 takes the midpoint rule in asinh(y/τ), with this step.
    steps = np.arange(step / 2, 16, step)
    y, y_weights = tau * np.sinh(steps)[:, None], 2 * step * np.cosh(steps)
    # The integral over x takes two panels in u = x^(1/5). They meet at 0, where the prior has its
    # cusp and most of its mass.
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
