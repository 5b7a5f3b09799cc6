"""Which windows to recover when there are too many, and what their errors say about all of them.

A study reports two means. The mean of the windows' relative errors is dominated by the few windows
that are hard to recover. The total error over the total energy is dominated by the loud windows,
and above all by those that are both loud and hard. So such windows are sampled more often than the
others, and weighted so that both means stay unbiased. This is the estimator of Horvitz and
Thompson.
"""

from typing import NamedTuple

import numpy as np

from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.numerics.crossings import last_fall
from sparselimits.studies.records import FloatsField, IntegersField, Record

SHARES_OF_WINDOWS = (0.1, 0.5, 0.9)

_MOST_WINDOWS = 2000  # Further trials go to further draws of the encoder.


class Mean(NamedTuple):
    """A mean relative error at each number of measurements, and its standard error."""

    error: FloatsField
    stderr: FloatsField | None = None  # None if it is exact


class Curve(Record):
    """One method's errors on all the windows, at each number of measurements in `rows`."""

    rows: IntegersField
    mean: Mean  # Every window counts alike.
    overall: Mean  # Each window counts in proportion to its energy.
    # For each of SHARES_OF_WINDOWS, a row with the error that this share of them stays within.
    quantiles: FloatsField | None = None

    def needs(self, target: float, overall: bool = False) -> float:
        """The m, not rounded, from which the mean error stays within `target`.

        If the curve ends above the target, this is more than its last m, and the more so the higher
        it ends. That lets curves be ranked even if none of them gets there.
        """
        errors = (self.overall if overall else self.mean).error
        crossing = last_fall(self.rows, errors - target)
        return self.rows[-1] * errors[-1] / target if crossing is None else crossing.position


class Sample(Record):
    """The chosen windows, from the easiest to the hardest. Each array has an entry for each."""

    places: IntegersField  # their numbers among the windows that they were chosen from
    weights: FloatsField  # how many windows each stands for
    energies: FloatsField
    repeats: IntegersField  # how often each is to be recovered

    def curve(self, rows: Integers, errors: Floats, variances: Floats) -> Curve:
        """Estimate the curve of all the windows from the errors of the chosen ones.

        `errors` has the shape (windows, rows), and is a mean over each window's repeats.
        `variances` holds the squared standard error of each of those means.
        """
        return Curve(
            rows=rows,
            mean=self._mean(errors, variances, self.weights),
            overall=self._mean(errors, variances, self.weights * self.energies),
            quantiles=np.quantile(
                errors, SHARES_OF_WINDOWS, axis=0, weights=self.weights, method="inverted_cdf"
            ),
        )

    def _mean(self, errors: Floats, variances: Floats, weights: Floats) -> Mean:
        shares = weights / weights.sum()
        mean, stands_for_others = shares @ errors, self.weights > 1
        # A window that was sure to be chosen adds only the variance of its own repeats. For the
        # others, the differences between neighbours in hardness show that variance and also the
        # variance of having chosen them.
        variance = shares[~stands_for_others] ** 2 @ variances[~stands_for_others]
        residuals = shares[stands_for_others, None] * (errors[stands_for_others] - mean)
        variance += (np.diff(residuals, axis=0) ** 2).sum(axis=0) / 2
        return Mean(mean, np.sqrt(variance))


def choose_windows(
    rng: np.random.Generator, energies: Floats, hardness: Floats, trials: int
) -> Sample:
    """A sample that is spread evenly along the order of hardness, with `trials` repeats or more.

    A window's hardness is a positive number that grows with the error that ℓ¹ makes on it.
    """
    order = np.argsort(hardness, kind="stable")
    energies, hardness = energies[order], hardness[order]
    reasons = (np.ones(order.size), hardness, energies, energies * hardness**3)
    importance = np.mean([each / each.sum() for each in reasons], axis=0)
    size = min(trials, _MOST_WINDOWS)
    chances = np.minimum(size * importance, 1) if order.size > size else np.ones(order.size)
    is_certain = chances == 1
    # Lay the other windows' chances end to end, and take the window at every whole number.
    ends = rng.random() + np.append(0, np.cumsum(chances * ~is_certain))
    taken = is_certain | (np.diff(np.floor(ends)) > 0)
    deserved = (trials * importance / chances)[taken]
    # A window that stands only for itself needs two draws of the encoder for its standard error.
    repeats = np.maximum(np.round(deserved), 1 + is_certain[taken]).astype(np.int64)
    for _ in range(trials - repeats.sum()):  # Rounding must not leave fewer than were asked for.
        repeats[np.argmax(deserved - repeats)] += 1
    return Sample(
        places=order[taken], weights=1 / chances[taken], energies=energies[taken], repeats=repeats
    )
