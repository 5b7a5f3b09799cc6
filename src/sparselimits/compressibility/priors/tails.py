"""What a finite sample says about the prior behind it: its tail exponent, and fitted priors.

With the magnitudes in falling order, a power tail makes the scaled spacings i·ln(x_i / x_(i+1))
independent exponentials with one mean, ξ = 1/(s − 1). An estimate of s is trusted beyond the
sample only as far as the spacings look like that.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

import numpy as np
import scipy

from sparselimits.compressibility.priors.empirical import Empirical
from sparselimits.compressibility.priors.families import (
    GeneralizedGaussian,
    PowerTail,
    Regime,
    SymmetricPrior,
)
from sparselimits.numerics.arrays import Floats, check_type

_FEWEST_SAMPLES = 50  # with fewer, no exponent is estimated
_FEWEST_TIED = 5  # fewer equal values than this are chance, in rounded data
_BEND_LEVEL = 5e-4  # of each one-sided test; a sample takes about twenty
_SLIGHT_BEND = 1.25  # a ratio of slopes; in a huge sample even Student's approach is significant
_LOGNORMAL_SCORE = 2.5  # standard deviations by which a tail must be straighter than a lognormal
_DEEPEST = 100_000  # spacings; more add nothing to the comparison with a lognormal
_FIT_POINTS = 20_000  # the most quantiles that a prior is fitted to


class TailShape(StrEnum):
    """How the largest magnitudes lie on log-log axes, where a power tail is a straight line."""

    STRAIGHT = "straight"
    STEEPENS = "steepens"  # ever faster, as a Gaussian or a lognormal does
    FLATTENS = "flattens"  # somewhere, as at the outliers of a mixture
    TIES = "ties"  # clipped, or rounded too coarsely to have a slope
    UNCLEAR = "unclear"  # no bend shows, but neither would a lognormal's


class TailExponent(NamedTuple):
    """The s of p(x) ~ |x|^−s and a 95% interval for it. Infinity means no power tail.

    Unless the tail is straight, the interval is open above, and where it flattens or ties, below.
    Whatever its shape, between the two magnitudes of `seen_range` the density falls on average
    as |x|^−`seen_exponent`. What cannot be estimated is NaN.
    """

    estimate: float
    low: float
    high: float
    shape: TailShape
    seen_exponent: float
    seen_range: tuple[float, float]

    @property
    def regime(self) -> Regime | None:
        """The column of Table 1, or None where the interval spans more than one."""
        return Regime.of(self.low) if Regime.of(self.low) == Regime.of(self.high) else None


class Fit(NamedTuple):
    prior: SymmetricPrior
    scale: float


def tail_exponent_of(sample: Empirical) -> TailExponent:
    """Judge the tail from the top n^(2/3) of a sample's n non-zero magnitudes."""
    check_type("sample", sample, Empirical, "Empirical(samples)")
    magnitudes = _nonzero(sample)
    count = int(magnitudes.size ** (2 / 3))
    seen_range = float(magnitudes[-count:][0]), float(magnitudes[-1])
    if magnitudes.size < _FEWEST_SAMPLES:
        return TailExponent(np.nan, 1.0, np.inf, TailShape.UNCLEAR, np.nan, seen_range)
    logs = _largest_logs(magnitudes, count)
    seen = _exponent(_spacings(logs).mean())
    if _ties(magnitudes, count):
        return TailExponent(np.nan, 1.0, np.inf, TailShape.TIES, seen, seen_range)
    estimate, low, high = _estimates(logs, int(magnitudes.size**0.5))
    shape = _bend(_spacings(logs))
    if shape == TailShape.STRAIGHT and not _straighter_than_lognormal(magnitudes, count):
        shape = TailShape.UNCLEAR
    low = 1.0 if shape == TailShape.FLATTENS else low
    high = high if shape == TailShape.STRAIGHT else np.inf
    return TailExponent(estimate, low, high, shape, seen, seen_range)


def fit_generalized_gaussian(sample: Empirical) -> Fit:
    """The most likely scaled p_τ for the non-zero samples."""
    return _most_likely(sample, GeneralizedGaussian, start=[1.0], bounds=[(0.05, 50.0)])


def fit_power_tail(sample: Empirical) -> Fit:
    """The most likely scaled p_{τ,s} for the non-zero samples."""
    return _most_likely(sample, PowerTail, start=[1.5, 4.0], bounds=[(0.1, 50.0), (1.05, 100.0)])


def _nonzero(sample: Empirical) -> Floats:
    return sample.magnitudes[np.searchsorted(sample.magnitudes, 0, side="right") :]


def _exponent(index: float) -> float:
    return float(1 + 1 / index) if index > 0 else np.inf


def _top_values(magnitudes: Floats, count: int) -> tuple[Floats, Floats]:
    """The distinct values among the `count` largest, falling, and how often each occurs in all."""
    values = np.unique(magnitudes[-count:])[::-1]
    reaching = magnitudes.size - np.searchsorted(magnitudes, values)
    return values, np.diff(reaching, prepend=0)


def _largest_logs(magnitudes: Floats, count: int) -> Floats:
    """ln x_i for i up to count + 1. Equal values are spread out, as they were before rounding."""
    values, repeats = _top_values(magnitudes, min(2 * count + 1, magnitudes.size))
    middle_ranks = np.cumsum(repeats) - (repeats - 1) / 2
    return np.interp(np.arange(1, count + 2), middle_ranks, np.log(values))


def _spacings(logs: Floats) -> Floats:
    return -np.diff(logs) * np.arange(1, logs.size)


def _ties(magnitudes: Floats, count: int) -> bool:
    """Whether some value of the tail occurs as often as all the larger ones together."""
    _, repeats = _top_values(magnitudes, count)
    return bool(((repeats >= _FEWEST_TIED) & (2 * repeats >= np.cumsum(repeats))).any())


def _estimates(logs: Floats, few: int) -> tuple[float, float, float]:
    """Estimate ξ twice, and give s with the interval that covers both 95% intervals.

    Hill's estimator, on the top few, makes a light tail look heavier than it is. The moment
    estimator of Dekkers, Einmahl and de Haan, on all of `logs`, errs the other way for tails like
    Student's. Together they allow for bias as well as for chance.
    """
    hill = logs[:few].mean() - logs[few]
    excesses = logs[:-1] - logs[-1]
    mean, variance = excesses.mean(), max(excesses.var(), 1e-100)
    moment = mean + 0.5 - 0.5 * mean**2 / variance
    indices = np.array([hill, moment])
    margins = 1.96 * np.sqrt([hill**2 / few, (1 + moment**2) / excesses.size])
    heaviest, lightest = (indices + margins).max(), (indices - margins).min()
    return _exponent(indices.mean()), _exponent(heaviest), _exponent(lightest)


def _bend(spacings: Floats) -> TailShape:
    """Split the spacings at ranks 1, 2, 4, …: on a straight tail the ratio of the means is F."""
    outer = 2 ** np.arange(int(np.log2(spacings.size)))
    inner, sums = spacings.size - outer, np.cumsum(spacings)
    with np.errstate(divide="ignore", invalid="ignore"):
        ratio = (sums[outer - 1] / outer) / ((sums[-1] - sums[outer - 1]) / inner)
    chance = scipy.special.fdtr(2 * outer, 2 * inner, ratio)
    if ((chance > 1 - _BEND_LEVEL) & (ratio > _SLIGHT_BEND)).any():
        return TailShape.FLATTENS
    if ((chance < _BEND_LEVEL) & (ratio < 1 / _SLIGHT_BEND)).any():
        return TailShape.STEEPENS
    return TailShape.STRAIGHT


def _straighter_than_lognormal(magnitudes: Floats, count: int) -> bool:
    """Whether the spacings, over those that a lognormal would have, grow towards the largest.

    A lognormal has every moment, yet bends too gently for `_bend` to be sure of seeing it. Its σ
    only scales the spacings, so one test serves every σ. It is tried at three depths.
    """
    n = magnitudes.size
    for depth in {min(depth, _DEEPEST) for depth in (count, n // 10, n // 2)}:
        ranks = np.arange(1, depth + 2)
        lognormal = _spacings(-scipy.special.ndtri((ranks - 0.5) / n))
        ratios = _spacings(_largest_logs(magnitudes, depth)) / lognormal
        outward = np.log(ranks[:-1]).mean() - np.log(ranks[:-1])
        if ratios @ outward > _LOGNORMAL_SCORE * ratios.mean() * np.linalg.norm(outward):
            return True
    return False


def _most_likely(
    sample: Empirical,
    family: Callable[..., SymmetricPrior],
    start: list[float],
    bounds: list[tuple[float, float]],
) -> Fit:
    """Fit to evenly spaced quantiles, so that the time does not grow with the sample."""
    magnitudes = _nonzero(sample)
    count = min(magnitudes.size, _FIT_POINTS)
    points = magnitudes[((np.arange(count) + 0.5) * magnitudes.size / count).astype(int)]
    median = float(np.median(points))

    def fit_at(logs: Floats) -> Fit:
        # The scale is searched as the fitted median, which barely moves with the shape.
        prior = family(*np.exp(logs[1:]).tolist())
        return Fit(prior, float(median * np.exp(logs[0]) / prior.threshold(np.array(0.5))))

    def surprise(logs: Floats) -> float:
        prior, scale = fit_at(logs)
        with np.errstate(over="ignore"):
            return float(np.log(scale / median) - prior.log_density(points / scale).mean())

    first = np.log([1.0, *start])
    simplex = np.vstack([first, first + 0.3 * np.eye(first.size)])
    found = scipy.optimize.minimize(
        surprise,
        first,
        method="Nelder-Mead",
        bounds=np.log([(1e-6, 1e6), *bounds]),
        options={"initial_simplex": simplex, "xatol": 1e-5, "fatol": 1e-10},
    )
    return fit_at(found.x)
