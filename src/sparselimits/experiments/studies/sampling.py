"""Which windows to recover when there are too many, and what they say about all of them.

Two means are wanted. A few hard windows rule the mean relative error at 20 dB. A few loud ones rule
the total error over the total energy, and at 20 dB the few that are both loud and hard. So these
kinds are taken more often than the others, and count for less in proportion, as in the estimator
of Horvitz and Thompson.
"""

from typing import NamedTuple

import numpy as np

from sparselimits.numerics.arrays import Floats, Integers

_MOST_WINDOWS = 2000  # further trials go to further draws of the encoder


class Sample(NamedTuple):
    """The chosen windows, from the easiest to the hardest."""

    places: Integers
    weights: Floats  # how many windows each stands for
    energies: Floats
    repeats: Integers  # how often each is recovered

    def mean(self, errors: Floats, noise: Floats, overall: bool = False) -> tuple[Floats, Floats]:
        """The mean error of all the windows, by energy if `overall`, and its standard error.

        `errors` has a row for each window, and `noise` the variance of each of those entries. For
        a window that stands for others, the difference from its neighbours takes its place.
        """
        shares = self.weights * (self.energies if overall else 1.0)
        shares = shares / shares.sum()
        mean, drawn = shares @ errors, self.weights > 1
        variance = shares[~drawn] ** 2 @ noise[~drawn]
        residuals = shares[drawn, None] * (errors[drawn] - mean)
        variance += (np.diff(residuals, axis=0) ** 2).sum(axis=0) / 2
        return mean, np.sqrt(variance)

    def quantile(self, errors: Floats, share: float) -> Floats:
        """The error that this share of all the windows stays within."""
        return np.quantile(errors, share, axis=0, weights=self.weights, method="inverted_cdf")


def choose_windows(
    rng: np.random.Generator, energies: Floats, hardness: Floats, trials: int
) -> Sample:
    """A systematic sample along the order of hardness. Windows of hardness 0 are flat."""
    order = np.argsort(hardness, kind="stable")[np.count_nonzero(hardness == 0) :]
    energies, hardness = energies[order], hardness[order]
    reasons = (np.ones(order.size), hardness, energies, energies * hardness**3)
    importance = np.mean([each / each.sum() for each in reasons], axis=0)
    size = min(trials, _MOST_WINDOWS)
    chances = np.minimum(size * importance, 1) if order.size > size else np.ones(order.size)
    # Lay the chances of the uncertain windows end to end, and draw one at every whole number.
    ends = rng.random() + np.append(0, np.cumsum(chances * (chances < 1)))
    drawn = np.diff(np.floor(ends)) > 0
    taken = drawn | (chances == 1)
    # A window that stands for itself needs two draws of the encoder for its standard error.
    repeats = np.maximum(np.round(trials * importance / chances), 1 + (chances == 1))
    return Sample(order[taken], 1 / chances[taken], energies[taken], repeats[taken].astype(int))
