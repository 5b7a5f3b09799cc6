"""The several kinds of distribution in scipy.stats, behind one interface."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy

from sparselimits.compressibility.priors.far_tail import FARTHEST, far_tail
from sparselimits.numerics.arrays import Floats

_LEVELS = np.array([0.001, 0.02, 0.25, 0.5, 0.75, 0.98, 0.999])  # symmetric about the median
# The spread is at least this share of the median, so that adding it is not lost to rounding.
_LEAST_SPREAD = 1e-9
# This many halvings locate a histogram's edges to their last bit, even beside a far outlier.
_HALVINGS = 80
_CDF_ROUNDING = 1e-12  # the error of a difference of two values of a distribution function


class ScipyDensity:
    """One continuous distribution of SciPy's, with a density that can be evaluated at any x.

    If the distribution is one part of a mixture, `weight` is that part's probability, and the
    density is multiplied by it. Far out, where SciPy's values fail, the density is continued by the
    `tails` that were fitted to it.

    `landmarks` lists the points at which numerical integration should start a new interval: some
    quantiles, the ends of the support, the starts of the tails and the edges of a histogram's bins.
    """

    def __init__(self, distribution: Any, weight: float = 1.0) -> None:
        self._distribution, self._weight = distribution, weight
        support = _quietly(lambda _: distribution.support(), np.empty(0))
        if support.shape != (2,) or np.isnan(support).any():
            raise ValueError("the distribution must have valid parameters, one number for each")
        quantiles = _quietly(getattr(distribution, "ppf", None) or distribution.icdf, _LEVELS)
        if not np.isfinite(quantiles[1:-1]).all():
            raise ValueError("scipy cannot compute this distribution's quantiles")
        self.median = float(quantiles[_LEVELS.size // 2])
        # The spread is the interquartile range or, where that is 0, the next wider range.
        widths = np.sort(quantiles[::-1] - quantiles)
        spread = next((width for width in widths if width > 0), 0.0)
        self.spread = max(float(spread), _LEAST_SPREAD * abs(self.median))
        if not 1 / FARTHEST < self.spread < FARTHEST / 1e10:
            raise ValueError("the distribution's quantiles must lie within the range of floats")
        self.tails = [
            far_tail(self._scipy_log_density, self.median, self.spread, side)
            for side, bound in zip((-1, 1), support, strict=True)
            if np.isinf(bound)
        ]
        is_histogram = isinstance(getattr(distribution, "dist", None), scipy.stats.rv_histogram)
        bins = _bin_edges(distribution) if is_histogram else np.empty(0)
        marks = np.concatenate([support, quantiles, bins, [tail.start for tail in self.tails]])
        self.landmarks = marks[np.isfinite(marks)]

    def log_density(self, x: Floats) -> Floats:
        heights = np.full(x.shape, -np.inf)
        inside = (self.landmarks.min() <= x) & (x <= self.landmarks.max())
        heights[inside] = self._scipy_log_density(x[inside])
        for tail in self.tails:
            heights[tail.covers(x)] = tail.log_density(x[tail.covers(x)])
        return np.where(heights < np.inf, heights, -np.inf) + np.log(self._weight)

    def mass_between(self, low: Floats, high: Floats) -> Floats:
        below = _quietly(self._distribution.cdf, np.stack([low, high]))
        return self._weight * (below[1] - below[0])

    def _scipy_log_density(self, x: Floats) -> Floats:
        return _quietly(self._distribution.logpdf, x)


def densities_of(distribution: Any) -> list[ScipyDensity]:
    """Return the density of each part of a mixture, or the one density of any other distribution.

    The parts are kept apart so that one part's bulk cannot hide another's tail.
    """
    stats = scipy.stats
    if isinstance(distribution, stats.Mixture):
        parts = zip(distribution.components, distribution.weights, strict=True)
        return [ScipyDensity(part, weight) for part, weight in parts if weight > 0]
    if isinstance(distribution, stats.rv_continuous) and not distribution.shapes:
        distribution = distribution.freeze()  # such as an rv_histogram
    frozen = isinstance(getattr(distribution, "dist", None), stats.rv_continuous)
    # scipy does not export the base class of its newer distributions, such as Normal.
    newer = "ContinuousDistribution" in [base.__name__ for base in type(distribution).__mro__]
    if not (frozen or newer):
        raise ValueError(
            "the distribution must be a continuous one of scipy.stats with its parameters given, "
            f"such as t(6) or Normal(), not {type(distribution).__name__}"
        )
    return [ScipyDensity(distribution)]


def _bin_edges(histogram: Any) -> Floats:
    """Find the points at which a histogram's density jumps, since SciPy does not publish its bins.

    An interval is halved for as long as the density differs at its two ends, or does not account
    for the interval's probability. The second test finds a lone bin between empty ones.
    """
    ends = np.array(histogram.support(), dtype=float)[:, None]  # 2 × intervals
    for _ in range(_HALVINGS):
        halves = np.hstack([[ends[0], ends.mean(axis=0)], [ends.mean(axis=0), ends[1]]])
        heights, [masses] = histogram.pdf(halves), np.diff(histogram.cdf(halves), axis=0)
        unexplained = np.abs(masses - heights[0] * (halves[1] - halves[0]))
        hides_bins = unexplained > 1e-3 * masses + _CDF_ROUNDING
        ends = halves[:, (heights[0] != heights[1]) | hides_bins]
        ends = np.unique(ends[:, ends[0] < ends[1]], axis=1)
    return ends[1]


def _quietly(function: Callable[[Floats], Floats], x: Floats) -> Floats:
    """Evaluate a function of SciPy's, with NaN wherever it fails, as it may far out in a tail."""
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            return np.asarray(function(x), dtype=float)
    except (ArithmeticError, LookupError, RuntimeError, TypeError, ValueError):
        if x.size <= 1:
            return np.full(x.shape, np.nan)
        halves = [_quietly(function, half) for half in np.array_split(x.ravel(), 2)]
        return np.concatenate(halves).reshape(x.shape)
