"""Choosing a sample of windows to recover, and estimating the errors of all windows from it.

A study reports two averages. The mean of the windows' relative errors is dominated by the few
windows that are hard to recover. The total error over the total energy is dominated by windows of
high energy, and above all by those that are also hard. So such windows are sampled more often than
the rest. Each is then weighted by one over its chance of being chosen, so that the sampling does
not bias either average. This is the estimator of Horvitz and Thompson.

The user's windows are themselves only a sample of those that the sensor will meet. So a standard
error also counts the variation between windows, even where every window was recovered.
"""

from collections.abc import Mapping

import numpy as np

from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.numerics.crossings import last_fall
from sparselimits.studies.reading.records import ArrayRecord, FloatsField, IntegersField
from sparselimits.studies.recovery.methods.interface import LINEAR

SHARES_OF_WINDOWS = (0.1, 0.5, 0.9)

# At most this many windows are sampled. Further trials repeat them under new draws of the encoder.
_MOST_WINDOWS = 2000


class Mean(ArrayRecord):
    """A mean relative error at each number of measurements."""

    error: FloatsField
    stderr: FloatsField | None = None
    # How this estimate varies together with that of the linear method that first gets as low.
    correlation: FloatsField | None = None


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

    places: IntegersField  # among the windows from which the sample was chosen
    weights: FloatsField  # how many windows each stands for
    energies: FloatsField
    repeats: IntegersField  # how many times each is to be recovered

    def curves(
        self,
        rows: Mapping[str, Integers],
        errors: Floats,
        variances: Floats,
        exact: Mapping[str, Curve],
    ) -> dict[str, Curve]:
        """Estimate each method's curve over all the windows from the errors of the chosen ones.

        `errors` has a row for each window, with the mean over its repeats, and a column for each
        method and each m in its `rows`. `variances` holds the squared standard errors of those
        means. A method that has an `exact` curve keeps its errors, and gains standard errors.
        """
        names = np.repeat(list(rows), [each.size for each in rows.values()])
        linear = np.flatnonzero(np.isin(names, LINEAR))
        linear = linear[np.concatenate(list(rows.values()))[linear].argsort(kind="stable")]

        def means(weights: Floats, known: Mapping[str, Mean]) -> dict[str, Mean]:
            error, variance, deviations = self._mean(errors, variances, weights)
            for name, mean in known.items():
                error[names == name], variance[names == name] = mean.error, 0
            stderr = np.sqrt(variance + (deviations**2).sum(axis=0))
            correlation = np.zeros_like(error)
            if linear.size:
                least_so_far = np.minimum.accumulate(error[linear])
                rival = linear.take((-least_so_far).searchsorted(-error), mode="clip")
                covariance = (deviations * deviations[:, rival]).sum(axis=0)
                correlation = covariance / np.maximum(stderr * stderr[rival], 1e-300)
            return {
                name: Mean(error=error[own], stderr=stderr[own], correlation=correlation[own])
                for name, own in ((name, names == name) for name in rows)
            }

        mean = means(self.weights, {name: it.mean for name, it in exact.items()})
        overall = means(self.weights * self.energies, {n: it.overall for n, it in exact.items()})
        return {
            name: Curve(
                rows=rows[name],
                mean=mean[name],
                overall=overall[name],
                quantiles=None if name in exact else self._quantiles(errors[:, names == name]),
            )
            for name in rows
        }

    def _quantiles(self, errors: Floats) -> Floats:
        weights = self.weights
        return np.quantile(errors, SHARES_OF_WINDOWS, 0, weights=weights, method="inverted_cdf")

    def _mean(
        self, errors: Floats, variances: Floats, weights: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """The weighted mean, the variance that our own draws give it, and the windows' deviations.

        The squares of the deviations add up to the variance that comes of having these windows and
        not others like them.
        """
        shares = weights / weights.sum()
        mean, stands_for_others = shares @ errors, self.weights > 1
        residuals, count = shares[:, None] * (errors - mean), self.weights.sum()
        # A window that was sure to be chosen adds only the variance of its own repeats. The other
        # windows also add the variance of the random choice. For them, both parts are estimated
        # together from the differences between windows that are neighbours in hardness.
        variance = shares[~stands_for_others] ** 2 @ variances[~stands_for_others]
        variance += (np.diff(residuals[stands_for_others], axis=0) ** 2).sum(axis=0) / 2
        deviations = residuals * np.sqrt(count / max(count - 1, 1) / self.weights)[:, None]
        return mean, variance, deviations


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
    # Systematic sampling: the chances of the uncertain windows are laid end to end from a
    # random start, and a window is taken if its interval holds a whole number.
    ends = rng.random() + np.append(0, np.cumsum(chances * ~is_certain))
    taken = is_certain | (np.diff(np.floor(ends)) > 0)
    deserved = (trials * importance / chances)[taken]
    repeats = np.maximum(np.round(deserved), 1).astype(np.int64)
    for _ in range(trials - repeats.sum()):  # Rounding must not leave fewer than were asked for.
        repeats[np.argmax(deserved - repeats)] += 1
    return Sample(
        places=order[taken], weights=1 / chances[taken], energies=energies[taken], repeats=repeats
    )
