"""The sorted magnitudes that a prior predicts, as drawn in the paper's Figure 2."""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from sparselimits.compressibility.priors.families import Prior, check_prior
from sparselimits.numerics.arrays import Floats, Integers, finite_array, real_number

_STEPS = np.linspace(-5.5, 5.5, 111)  # their sinh counts standard deviations of logit κ


def expected_order_statistics(prior: Prior, N: int, ranks: ArrayLike) -> Floats:
    """E|x|*_n, the mean of the n-th largest of N magnitudes, for each rank n from 1 to N.

    The fraction κ of the prior's mass above that magnitude is Beta(n, N − n + 1). The mean of
    the threshold over κ is taken by the trapezoid rule in logit κ, with steps that widen outward.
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
    """Ranks from 1 to N that trace a log-log curve: even in ln n, and finer in the final drop."""
    from_top = np.geomspace(1, N, 12 * int(np.log10(N) + 1))
    from_bottom = N + 1 - np.geomspace(N / 64, N, 14)
    ranks = np.concatenate([from_top, from_bottom]).round().astype(np.int64)
    return np.unique(ranks.clip(1, N))
