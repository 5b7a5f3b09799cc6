"""Choosing a sample of windows to recover, and estimating the errors of all windows from it.

A study reports two averages. The mean of the windows' relative errors is dominated by the few
windows that are hard to recover. The total error over the total energy is dominated by windows of
high energy, and above all by those that are also hard. So such windows are sampled more often than
the rest. Each is then weighted by one over its chance of being chosen, so that the sampling does
not bias either average. This is the estimator of Horvitz and Thompson.
"""

import numpy as np

from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.numerics.crossings import last_fall
from sparselimits.studies.reading.records import ArrayRecord, FloatsField, IntegersField

SHARES_OF_WINDOWS = (0.1, 0.5, 0.9)

# At most this many windows are sampled. Further trials repeat them under new draws of the encoder.
_MOST_WINDOWS = 2000


class Mean(ArrayRecord):
    """A mean relative error at each number of measurements, and its standard error."""

    error: FloatsField
    stderr: FloatsField | None = None  # None if it is exact


class Curve(ArrayRecord):
    """One method's errors on all the windows, at each number of measurements in `rows`."""

    rows: IntegersField
    mean: Mean  # Every window counts alike.
    overall: Mean  # Each window counts in proportion to its energy.
    # Its shape is (3, rows). For each share in SHARES_OF_WINDOWS, it gives the error that this
    # share of the windows does not exceed.
    quantiles: FloatsField | None = None

    def needs(self, target: float, overall: bool = False) -> float:
        """The number of measurements m, not rounded, from which the error stays at most `target`.

        The error is the energy-weighted one if `overall` is true, and otherwise the plain mean. If
        the curve ends above the target, the result is its last m times the ratio of its last error
        to the target. That is no real count, but it lets curves be ranked even if none reaches the
        target.
        """
        errors = (self.overall if overall else self.mean).error
        crossing = last_fall(self.rows, errors - target)
        return self.rows[-1] * errors[-1] / target if crossing is None else crossing.position


class Sample(ArrayRecord):
    """A weighted sample of windows, from the easiest to the hardest, with an entry for each."""

    places: IntegersField  # These index the windows from which the sample was chosen.
    weights: FloatsField  # how many windows each stands for
    energies: FloatsField
    repeats: IntegersField  # This is how many times each window is to be recovered.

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
        # A window that was sure to be chosen adds only the variance of its own repeats. The other
        # windows also add the variance of the random choice. For them, both parts are estimated
        # together from the differences between windows that are neighbours in hardness.
        variance = shares[~stands_for_others] ** 2 @ variances[~stands_for_others]
        residuals = shares[stands_for_others, None] * (errors[stands_for_others] - mean)
        variance += (np.diff(residuals, axis=0) ** 2).sum(axis=0) / 2
        return Mean(error=mean, stderr=np.sqrt(variance))


def choose_windows(
    rng: np.random.Generator, energies: Floats, hardness: Floats, trials: int
) -> Sample:
    """Choose a weighted sample of windows, whose repeats add up to at least `trials`.

    `energies` and `hardness` have an entry for each window. Hardness is a positive number that
    grows with the error that ℓ¹ makes on a window. The sample is spread over the whole range of
    hardness.
    """
    order = np.argsort(hardness, kind="stable")
    energies, hardness = energies[order], hardness[order]
    reasons = (np.ones(order.size), hardness, energies, energies * hardness**3)
    importance = np.mean([each / each.sum() for each in reasons], axis=0)
    size = min(trials, _MOST_WINDOWS)
    chances = np.minimum(size * importance, 1) if order.size > size else np.ones(order.size)
    is_certain = chances == 1
    # This is systematic sampling. The chances of the uncertain windows are laid end to end from a
    # random start, and a window is taken if its interval holds a whole number.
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
