"""The paper's Table 1 at finite size: the error of ℓ¹ at one low rate, as N grows.

For short vectors the decoder is run. For long ones, state evolution predicts the error of each
random vector from its magnitudes.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated

import numpy as np
from pydantic import Field

from sparselimits.compressibility.decoders import relative_error
from sparselimits.compressibility.finite_length import tallied_l1_error
from sparselimits.compressibility.l1 import basis_pursuit
from sparselimits.compressibility.priors.families import Prior
from sparselimits.compressibility.state_evolution import l1_limit
from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.experiment import Data, Simulation
from sparselimits.pipeline.montecarlo import Case, Moments, each_trial
from sparselimits.pipeline.settings.fields import Ascending, Nullable, Real, Several, Trials, Whole
from sparselimits.pipeline.storage.tables import Row, Rows
from sparselimits.replication.experiments.recovery import draw_problems
from sparselimits.replication.fields import NamedPrior
from sparselimits.replication.priors import make_prior, prior_label

# A simulation keeps only means, so quantiles are read from the share of the errors that are at most
# each of these levels. The levels are about 1% apart above an error of 0.1, and 9% below.
LEVELS = np.concatenate(
    [[0], np.geomspace(1e-12, 0.1, 300, endpoint=False), np.geomspace(0.1, 10, 400)]
)
_QUANTILES = {"q10": 0.1, "median": 0.5, "q90": 0.9}
_HIGHEST_RATE = 0.25
BATCH = 25
_BIN_WIDTH = 1 / 64  # the width of a bin of magnitudes, in ln |x|
_RAREST = 1e-18  # The top bin starts at the magnitude that has this probability of being exceeded.
# All magnitudes below this share of the smallest that ℓ¹ can recover go into one bin.
_FAINT = 1e-2


def quantile(shares: Floats, trials: int, probability: float) -> dict[str, float]:
    """Estimate the quantile of the errors at `probability`, with its standard error.

    `shares` holds the share of the errors that are at most each of `LEVELS`. The standard error is
    half the distance between the quantiles that lie one binomial standard deviation to either side
    of `probability`.
    """
    deviation = np.sqrt(probability * (1 - probability) / trials)
    targets = np.clip(probability + deviation * np.array([-1, 0, 1]), 1e-9, shares[-1])
    upper = np.searchsorted(shares, targets).clip(1, shares.size - 1)
    within = (targets - shares[upper - 1]) / np.maximum(shares[upper] - shares[upper - 1], 1e-300)
    low, middle, high = LEVELS[upper - 1] + within.clip(0, 1) * np.diff(LEVELS)[upper - 1]
    return {"error": middle, "stderr": (high - low) / 2, "trials": trials}


def magnitude_bins(prior: Prior) -> tuple[Floats, Floats]:
    """Cut |x| into narrow bins, largest first, and return their middles and probabilities."""
    top, kept = prior.threshold(np.array([_RAREST, _HIGHEST_RATE])).clip(1e-290, 1e290)
    logs = np.arange(np.log(top), np.log(_FAINT * kept), -_BIN_WIDTH)
    above = np.maximum.accumulate(prior.share_above(np.exp(logs), 0)).clip(max=1)
    return np.exp(logs + _BIN_WIDTH / 2), np.diff(above[:-1], prepend=0, append=1)


def _outcome(error: Floats) -> Floats:
    """Return the error, followed by whether it is at most each of `LEVELS`."""
    return np.append(error, error <= LEVELS)


def _statistics(found: Moments) -> dict[str, dict[str, float]]:
    quantiles = {name: quantile(found.mean[1:], found.trials, p) for name, p in _QUANTILES.items()}
    return {"mean": found.cells("error", 0), **quantiles}


class Experiment(Simulation):
    """The decoder is run at the lengths in `N`, and predicted at those in `predicted_N`."""

    N: Ascending[Annotated[Whole, Field(ge=8, le=8192)]]
    predicted_N: Nullable[Ascending[Annotated[Whole, Field(ge=8, le=10**12)]]] = None
    delta: Annotated[Real, Field(gt=0, le=_HIGHEST_RATE)]
    priors: Annotated[Several[NamedPrior], Field(max_length=8)]
    trials: Trials

    def measurements(self, N: int) -> int:
        return max(round(self.delta * N), 1)

    def most_shards(self) -> float:
        return self.trials / 75

    def cases(self, data: Data, seed: int) -> list[Case]:
        draws: dict[str, Callable[[np.random.Generator, int], Floats]] = {}
        for spec in self.priors:
            prior = make_prior(spec)
            for N in self.N:
                draws[f"regimes {spec} N={N}"] = partial(self.solved, prior, N)
            bins = magnitude_bins(prior)
            for N in self.predicted_N or []:
                draws[f"predicted {spec} N={N}"] = each_trial(partial(self.predicted, *bins, N))
        return [Case(name, self.trials, BATCH, draw) for name, draw in draws.items()]

    def solved(self, prior: Prior, N: int, rng: np.random.Generator, count: int) -> Floats:
        """Run the decoder on `count` random vectors of length N."""
        problems = draw_problems(rng, prior, self.measurements(N), N, count)
        errors = (relative_error(basis_pursuit(Phi, Phi @ x), x) for Phi, x in problems)
        return np.array([_outcome(error) for error in errors])

    def predicted(
        self, magnitudes: Floats, chances: Floats, N: int, rng: np.random.Generator
    ) -> Floats:
        """Predict the error for one random vector of length N.

        The prediction depends only on how many entries fall in each bin of `magnitude_bins`, so
        only those counts are drawn.
        """
        rows = np.array([self.measurements(N)], dtype=float)
        return _outcome(tallied_l1_error(magnitudes, rng.multinomial(N, chances), rows))

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        rows: Rows = []
        for spec in self.priors:
            prior = make_prior(spec)
            limit = float(l1_limit(prior, self.delta)) if prior.has_moment(2) else 0.0
            for N in sorted({*self.N, *(self.predicted_N or [])}):
                statistics: dict[str, dict[str, float]] = {}
                for case, prefix in (("regimes", ""), ("predicted", "predicted_")):
                    if found := moments.get(f"{case} {spec} N={N}"):
                        statistics |= {prefix + k: cells for k, cells in _statistics(found).items()}
                statistics["limit"] = {"error": limit}
                labels: Row = {"prior": prior_label(spec), "regime": prior.regime, "N": N}
                rows += [
                    {**labels, "m": self.measurements(N), "statistic": name, **cells}
                    for name, cells in statistics.items()
                ]
        return rows
