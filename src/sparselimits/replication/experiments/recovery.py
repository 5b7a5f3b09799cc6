"""Recovering a random signal from Gaussian measurements, at every rate δ = m/N."""

from collections.abc import Iterator
from typing import Self

import numpy as np
from pydantic import model_validator

from sparselimits.compressibility.curves import oracle_error
from sparselimits.compressibility.priors.families import Prior
from sparselimits.kernels.normals import fill_standard_normal
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.pipeline.experiment import Simulation
from sparselimits.pipeline.settings.fields import Count, Trials
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.fields import Length


class Sweep(Simulation):
    """A simulation of signals of length N, from m = step, 2·step, … measurements, up to N − 1."""

    N: Length
    step: Count
    trials: Trials

    @model_validator(mode="after")
    def _has_rates(self) -> Self:
        if self.step >= self.N:
            raise ValueError(f"step must be less than N, but step = {self.step} and N = {self.N}")
        return self

    @property
    def rows(self) -> Integers:
        return np.arange(self.step, self.N, self.step)


def draw_problem(rng: np.random.Generator, prior: Prior, m: int, N: int) -> tuple[Floats, Floats]:
    """An m × N Gaussian encoder Φ and a signal x of length N.

    The entries of Φ have variance 1, since no decoder's answer depends on the scale of Φ.
    """
    return next(draw_problems(rng, prior, m, N, count=1))


def draw_problems(
    rng: np.random.Generator, prior: Prior, m: int, N: int, count: int
) -> Iterator[tuple[Floats, Floats]]:
    """Yield `count` problems as `draw_problem` makes them. Each Φ overwrites the one before.

    Fresh memory for each Φ would cost a fifth of a trial's time, in page faults.
    """
    Phi = np.empty((m, N))
    for _ in range(count):
        yield fill_standard_normal(rng, Phi), prior.sample(rng, N)


def theory_rows(prior: Prior, simulated_rates: Floats) -> Rows:
    """The errors of least squares (24) and the oracle (32) as N → ∞, on a fine grid of rates.

    The grid includes the simulated rates, so that theory and simulation can be compared there.
    """
    delta = np.union1d(np.arange(1, 256) / 256, simulated_rates)
    curves = {"least_squares": 1 - delta, "oracle": oracle_error(prior, delta)}
    return [
        {"decoder": decoder, "delta": rate, "error": error}
        for decoder, errors in curves.items()
        for rate, error in zip(delta, errors, strict=True)
    ]
