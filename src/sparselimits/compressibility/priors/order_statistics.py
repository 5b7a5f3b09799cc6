"""The sorted magnitudes that a prior predicts, as drawn in the paper's Figure 2."""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from sparselimits.compressibility.priors.families import Prior, check_prior
from sparselimits.numerics.arrays import Floats, Integers, finite_array, real_number

# The quadrature's nodes lie sinh(step) standard deviations from the centre of logit κ.
_STEPS = np.linspace(-5.5, 5.5, 111)


def expected_order_statistics(prior: Prior, N: int, ranks: ArrayLike) -> Floats:
    """Return the mean of the n-th largest of N magnitudes, as the paper's Figure 2 draws it.

    Parameters
    ----------
    prior : Prior
        The distribution of the signal's entries.
    N : int
        The number of independent entries.
    ranks : array_like
        The ranks n, from 1 for the largest magnitude to N for the smallest.

    Returns
    -------
    ndarray, shaped like `ranks`
        The means. The first few are infinite if the tail is heavy enough.

    Raises
    ------
    ValueError
        If `N` is not a positive whole number, or a rank is out of range.

    Notes
    -----
    The probability κ that the prior gives to magnitudes above the n-th largest is Beta(n, N − n +
    1). The mean over κ is taken by the trapezoid rule in logit κ, with steps that widen outward.

    Examples
    --------
    >>> from sparselimits.compressibility import Laplace
    >>> expected_order_statistics(Laplace(), N=2, ranks=[1, 2]).round(4)
    array([1.5, 0.5])
    """
    check_prior(prior)
    if real_number("N", N) < 1 or N % 1:
        raise ValueError(f"N must be a whole number of at least 1, not {N}")
    n = finite_array("ranks", ranks)[..., None]
    if not ((n >= 1) & (n <= N)).all():
        raise ValueError(f"ranks must be from 1 to {N}")
    others = N - n + 1
    logit = np.log(n / others) + np.sqrt(1 / n + 1 / others) * np.sinh(_STEPS)
    log_weights = n * scipy.special.log_expit(logit) + others * scipy.special.log_expit(-logit)
    weights = scipy.special.softmax(log_weights + np.log(np.cosh(_STEPS)), axis=-1)
    thresholds = np.minimum(prior.threshold(scipy.special.expit(logit)), 1e300)
    finite = n[..., 0] * (prior.tail_exponent - 1) > 1
    return np.where(finite, (weights * thresholds).sum(axis=-1), np.inf)[()]


def spread_ranks(N: int) -> Integers:
    """Return enough ranks from 1 to N to draw sorted magnitudes on log-log axes.

    They are evenly spaced in ln n, and closer near N, where the curve drops steeply.
    """
    from_top = np.geomspace(1, N, 12 * int(np.log10(N) + 1))
    from_bottom = N + 1 - np.geomspace(N / 64, N, 14)
    ranks = np.concatenate([from_top, from_bottom]).round().astype(np.int64)
    return np.unique(ranks.clip(1, N))
