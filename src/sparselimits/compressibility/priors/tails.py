"""What a finite sample says about the prior behind it: its tail exponent, and fitted priors.

Let x_1 ≥ x_2 ≥ … be the magnitudes. The "spacings" are the numbers i·ln(x_i / x_(i+1)). If the
density falls as |x|^−s, they are independent exponential variables with the same mean,
ξ = 1/(s − 1). An estimate of s is trusted beyond the sample only if the spacings look like that.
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

_FEWEST_SAMPLES = 50  # With fewer samples, no exponent is estimated.
_FEWEST_TIED = 5  # In rounded data, fewer equal values than this occur by chance.
_BEND_LEVEL = 5e-4  # the significance level of each of about twenty one-sided tests for a bend
# Slopes that differ by less than this factor make no bend. Without that rule, a huge sample would
# show one in Student's t, which only approaches its power.
_SLIGHT_BEND = 1.25
_LOGNORMAL_SCORE = 2.5  # standard deviations by which a tail must be straighter than a lognormal
_DEEPEST = 100_000  # More spacings than this add nothing to the comparison with a lognormal.
_FIT_POINTS = 20_000  # the most quantiles that a prior is fitted to


class TailShape(StrEnum):
    """How a sample's largest magnitudes lie on log-log axes, where a power tail is a straight line.

    The shape decides how much of the interval for the exponent s can be trusted.

    Attributes
    ----------
    STRAIGHT
        The tail shows no bend, and is straighter than a lognormal's. Both ends of the interval
        hold.
    STEEPENS
        The tail falls ever faster, as a Gaussian's or a lognormal's does. The interval is open
        above, so the only regime that can be decided is that of a finite fourth moment.
    UNCLEAR
        The tail shows no bend, but a lognormal sample of this size would show none either. The
        interval is open above. With fewer than 50 non-zero samples it is open at both ends.
    FLATTENS
        The tail falls more slowly somewhere, as at the outliers of a mixture. The interval is open
        at both ends.
    TIES
        Some value occurs at least five times, and as often as all larger ones together. The data
        are clipped or coarsely rounded, and the interval is open at both ends.
    """

    STRAIGHT = "straight"
    STEEPENS = "steepens"
    FLATTENS = "flattens"
    TIES = "ties"
    UNCLEAR = "unclear"


class TailExponent(NamedTuple):
    """What a sample says about the exponent s of its source's tail, p(x) ~ |x|^−s.

    An infinite exponent means a tail that is lighter than any power, and NaN means no estimate.

    Attributes
    ----------
    estimate : float
        The estimate of s.
    low, high : float
        A 95% interval for s. An open end is given as 1 or as infinity.
    shape : TailShape
        How the tail looks on log-log axes, which decides whether the interval has open ends.
    seen_exponent : float
        The mean exponent of the density within `seen_range`, whatever the tail's shape.
    seen_range : (float, float)
        The least and the greatest of the magnitudes that were taken as the tail.
    """

    estimate: float
    low: float
    high: float
    shape: TailShape
    seen_exponent: float
    seen_range: tuple[float, float]

    @property
    def regime(self) -> Regime | None:
        """The column of the paper's Table 1, or None if the interval spans more than one."""
        return Regime.of(self.low) if Regime.of(self.low) == Regime.of(self.high) else None


class Fit(NamedTuple):
    """A prior, and the factor by which its entries are multiplied to match a sample."""

    prior: SymmetricPrior
    scale: float


def tail_exponent_of(sample: Empirical) -> TailExponent:
    """Estimate how heavy the tail of a sample's source is, and say how far to trust the estimate.

    The tail is taken to be the largest n^(2/3) of the n non-zero magnitudes. The method assumes
    that the samples are independent. docs/library.md says how often it is right.

    Parameters
    ----------
    sample : Empirical
        The samples.

    Returns
    -------
    TailExponent
        The exponent with its interval, the tail's shape, and the regime if that can be decided.

    Raises
    ------
    ValueError
        If `sample` is not an `Empirical`.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> print(tail_exponent_of(Empirical(rng.standard_cauchy(100_000))).regime)
    infinite variance

    A lognormal has every moment, though within a sample it can look as heavy.

    >>> tail = tail_exponent_of(Empirical(rng.lognormal(0, 2, 100_000)))
    >>> print(tail.regime, tail.shape, round(tail.seen_exponent, 1))
    None steepens 2.3
    """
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
    """Fit a scaled `GeneralizedGaussian` to the non-zero samples, by maximum likelihood."""
    return _most_likely(sample, GeneralizedGaussian, start=[1.0], bounds=[(0.05, 50.0)])


def fit_power_tail(sample: Empirical) -> Fit:
    """Fit a scaled `PowerTail` to the non-zero samples, by maximum likelihood."""
    return _most_likely(sample, PowerTail, start=[1.5, 4.0], bounds=[(0.1, 50.0), (1.05, 100.0)])


def _nonzero(sample: Empirical) -> Floats:
    return sample.magnitudes[np.searchsorted(sample.magnitudes, 0, side="right") :]


def _exponent(index: float) -> float:
    """Convert the mean spacing ξ to the exponent s."""
    return float(1 + 1 / index) if index > 0 else np.inf


def _top_values(magnitudes: Floats, count: int) -> tuple[Floats, Floats]:
    """Return the distinct values among the `count` largest magnitudes, in falling order.

    The second result says how often each of them occurs in the whole sample.
    """
    values = np.unique(magnitudes[-count:])[::-1]
    reaching = magnitudes.size - np.searchsorted(magnitudes, values)
    return values, np.diff(reaching, prepend=0)


def _largest_logs(magnitudes: Floats, count: int) -> Floats:
    """Return the logarithms of the count + 1 largest magnitudes, in falling order.

    Equal values are spread out between their neighbours, as they would have been before rounding.
    """
    values, repeats = _top_values(magnitudes, min(2 * count + 1, magnitudes.size))
    middle_ranks = np.cumsum(repeats) - (repeats - 1) / 2
    return np.interp(np.arange(1, count + 2), middle_ranks, np.log(values))


def _spacings(logs: Floats) -> Floats:
    return -np.diff(logs) * np.arange(1, logs.size)


def _ties(magnitudes: Floats, count: int) -> bool:
    """Say whether a value of the tail is repeated as often as all larger values occur together."""
    _, repeats = _top_values(magnitudes, count)
    return bool(((repeats >= _FEWEST_TIED) & (2 * repeats >= np.cumsum(repeats))).any())


def _estimates(logs: Floats, few: int) -> tuple[float, float, float]:
    """Return an estimate of s, and the ends of an interval that allows for bias as well as chance.

    Two estimators of ξ are averaged. Hill's, on the `few` largest values, makes a light tail look
    heavier than it is. The moment estimator of Dekkers, Einmahl and de Haan, on all of `logs`, errs
    the other way for tails like Student's. The interval covers the 95% intervals of both.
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
    """Test whether the spacings before and after each of the ranks 1, 2, 4, … differ.

    On a straight tail, the ratio of their two means has an F distribution.
    """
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
    """Say whether the sample's tail is significantly straighter than that of any lognormal.

    A lognormal has every moment, yet bends too gently for `_bend` to be sure of seeing it. So the
    spacings are divided by those that a lognormal would have, and the test asks whether these
    ratios grow towards the largest value. A lognormal's σ only scales its spacings, so one test
    serves every σ. The test is tried on three lengths of tail.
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
    """Maximise the likelihood over a scale and the family's parameters, which begin at `start`.

    The fit is to evenly spaced quantiles, so that its time does not grow with the sample.
    """
    magnitudes = _nonzero(sample)
    count = min(magnitudes.size, _FIT_POINTS)
    points = magnitudes[((np.arange(count) + 0.5) * magnitudes.size / count).astype(int)]
    median = float(np.median(points))

    def fit_at(logs: Floats) -> Fit:
        # The search varies the median in place of the scale, because the best median hardly depends
        # on the shape.
        prior = family(*np.exp(logs[1:]).tolist())
        return Fit(prior, float(median * np.exp(logs[0]) / prior.threshold(np.array(0.5))))

    def surprise(logs: Floats) -> float:
        """Return the mean negative log-likelihood, up to a constant."""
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
