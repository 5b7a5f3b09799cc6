"""Table 1 at finite size: the error of Δ₁ at one small rate, as N grows."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated

import numpy as np
from pydantic import Field

from sparselimits.compressibility.decoders import relative_error
from sparselimits.compressibility.l1 import basis_pursuit
from sparselimits.compressibility.priors import Prior
from sparselimits.compressibility.state_evolution import l1_limit
from sparselimits.experiments.protocol import Data, Simulation
from sparselimits.experiments.recovery import draw_problem
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.montecarlo import Case, Moments, each_trial
from sparselimits.settings.fields import Ascending, NamedPrior, Real, Several, Trials, Whole
from sparselimits.settings.priors import make_prior, prior_label
from sparselimits.storage.tables import Rows

# Shards hold no samples, so quantiles come from the share of errors below each of these.
_LEVELS = np.concatenate(
    [[0], np.geomspace(1e-12, 0.1, 300, endpoint=False), np.geomspace(0.1, 10, 400)]
)
_QUANTILES = {"q10": 0.1, "median": 0.5, "q90": 0.9}


def quantile(shares: Floats, trials: int, probability: float) -> dict[str, float]:
    """A quantile, and as its standard error the half-width of one binomial deviation round it."""
    deviation = np.sqrt(probability * (1 - probability) / trials)
    targets = np.clip(probability + deviation * np.array([-1, 0, 1]), 1e-9, shares[-1])
    upper = np.searchsorted(shares, targets).clip(1, shares.size - 1)
    within = (targets - shares[upper - 1]) / np.maximum(shares[upper] - shares[upper - 1], 1e-300)
    low, middle, high = _LEVELS[upper - 1] + within.clip(0, 1) * np.diff(_LEVELS)[upper - 1]
    return {"error": middle, "stderr": (high - low) / 2, "trials": trials}


class Experiment(Simulation):
    N: Ascending[Annotated[Whole, Field(ge=8, le=8192)]]
    delta: Annotated[Real, Field(gt=0, le=0.25)]
    priors: Annotated[Several[NamedPrior], Field(max_length=8)]
    trials: Trials

    def measurements(self, N: int) -> int:
        return max(round(self.delta * N), 1)

    def most_shards(self) -> float:
        return self.trials / 50

    def cases(self, data: Data, seed: int) -> list[Case]:
        return [
            Case(
                f"regimes {spec} N={N}", self.trials, 25, each_trial(partial(self.trial, prior, N))
            )
            for spec, prior in zip(self.priors, map(make_prior, self.priors), strict=True)
            for N in self.N
        ]

    def trial(self, prior: Prior, N: int, rng: np.random.Generator) -> Floats:
        Phi, x = draw_problem(rng, prior, self.measurements(N), N)
        error = relative_error(basis_pursuit(Phi, Phi @ x), x)
        return np.append(error, error <= _LEVELS)

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        rows: Rows = []
        for spec in self.priors:
            prior = make_prior(spec)
            limit = float(l1_limit(prior, self.delta)) if prior.has_moment(2) else 0.0
            for N in self.N:
                found = moments[f"regimes {spec} N={N}"]
                statistics = {"mean": found.cells("error", 0), "limit": {"error": limit}}
                for name, probability in _QUANTILES.items():
                    statistics[name] = quantile(found.mean[1:], found.trials, probability)
                labels = {"prior": prior_label(spec), "regime": prior.regime, "N": N}
                rows += [
                    {**labels, "m": self.measurements(N), "statistic": name, **cells}
                    for name, cells in statistics.items()
                ]
        return rows
