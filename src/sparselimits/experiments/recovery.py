"""Recovering a random signal from Gaussian measurements, at every rate δ = m/N."""

from typing import Self

import numpy as np
from pydantic import model_validator

from sparselimits.compressibility.curves import oracle_error
from sparselimits.compressibility.priors.families import Prior
from sparselimits.experiments.protocol import Simulation
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.numerics.normals import standard_normal
from sparselimits.settings.fields import Count, Length, Trials
from sparselimits.storage.tables import Rows


class Sweep(Simulation):
    """A simulation at m = step, 2·step, … below N."""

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
    """A Gaussian encoder Φ and a signal x. Scaling Φ moves no decoder, so its variance is 1."""
    return standard_normal(rng, (m, N)), prior.sample(rng, N)


def theory_rows(prior: Prior, simulated_rates: Floats) -> Rows:
    """Least squares (24) and the oracle (32), on a fine grid that has the simulated rates."""
    delta = np.union1d(np.arange(1, 256) / 256, simulated_rates)
    curves = {"least_squares": 1 - delta, "oracle": oracle_error(prior, delta)}
    return [
        {"decoder": decoder, "delta": rate, "error": error}
        for decoder, errors in curves.items()
        for rate, error in zip(delta, errors, strict=True)
    ]
