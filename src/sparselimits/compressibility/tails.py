"""What a finite sample says about the prior behind it: its tail exponent, and fitted priors."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import scipy

from sparselimits.compressibility.empirical import Empirical
from sparselimits.compressibility.priors import (
    GeneralizedGaussian,
    PowerTail,
    Regime,
    SymmetricPrior,
)
from sparselimits.numerics.arrays import Floats

_FEWEST_SAMPLES = 50
_FIT_POINTS = 20_000


class TailExponent(NamedTuple):
    """The s of p(x) ~ |x|^−s and a 95% interval for it. Infinity means no power tail."""

    estimate: float
    low: float
    high: float

    @property
    def regime(self) -> Regime | None:
        """The column of Table 1, or None where the interval spans more than one."""
        return Regime.of(self.low) if Regime.of(self.low) == Regime.of(self.high) else None


class Fit(NamedTuple):
    prior: SymmetricPrior
    scale: float


def tail_exponent_of(sample: Empirical) -> TailExponent:
    """Estimate ξ = 1/(s − 1) twice, and take the interval that covers both 95% intervals.

    Hill's estimator, on the top √n magnitudes, makes a light tail look heavier than it is. The
    moment estimator of Dekkers, Einmahl and de Haan, on the top n^(2/3), errs the other way for
    tails like Student's. Together they allow for bias as well as for chance.
    """
    magnitudes = _nonzero(sample)
    if magnitudes.size < _FEWEST_SAMPLES:
        return TailExponent(np.nan, 1.0, np.inf)

    def log_excesses(count: int) -> Floats:
        top = magnitudes[-count - 1 :]
        # Where a quantised tail ties at the threshold, start midway to the next value up.
        above = top[top > top[0]]
        tied = above.size < count and above.size > 0
        return np.log(above / ((top[0] + above[0]) / 2)) if tied else np.log(top[1:] / top[0])

    few = log_excesses(int(magnitudes.size**0.5))
    hill = few.mean()
    many = log_excesses(int(magnitudes.size ** (2 / 3)))
    if many.var() < 1e-20:  # the largest values are all equal, so the sample is bounded
        return TailExponent(np.inf, np.inf, np.inf)
    moment = many.mean() + 0.5 - 0.5 * many.mean() ** 2 / many.var()
    indices = np.array([hill, moment])
    margins = 1.96 * np.sqrt([hill**2 / few.size, (1 + moment**2) / many.size])
    ends = (indices.mean(), (indices + margins).max(), (indices - margins).min())
    return TailExponent(*(float(1 + 1 / index) if index > 0 else np.inf for index in ends))


def fit_generalized_gaussian(sample: Empirical) -> Fit:
    """The most likely scaled p_τ for the non-zero samples."""
    return _most_likely(sample, GeneralizedGaussian, start=[1.0], bounds=[(0.05, 50.0)])


def fit_power_tail(sample: Empirical) -> Fit:
    """The most likely scaled p_{τ,s} for the non-zero samples."""
    return _most_likely(sample, PowerTail, start=[1.5, 4.0], bounds=[(0.1, 50.0), (1.05, 100.0)])


def _nonzero(sample: Empirical) -> Floats:
    return sample.magnitudes[np.searchsorted(sample.magnitudes, 0, side="right") :]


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
