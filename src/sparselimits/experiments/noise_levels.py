"""MSE/σ² of the optimal K-term denoiser against the noise level σ, for signals with ‖x‖ = 1."""

from collections.abc import Mapping
from functools import partial
from typing import Self

import numpy as np
from pydantic import model_validator

from sparselimits.denoising.frames import sparse_signals
from sparselimits.denoising.search import approximate_in
from sparselimits.experiments.protocol import Data, Simulation
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.montecarlo import Case, Moments, batch_for
from sparselimits.settings.fields import (
    Ascending,
    Count,
    Dimension,
    Lines,
    SigmaGrid,
    Trials,
    check_frame,
)
from sparselimits.storage.tables import Rows


def denoising_errors(
    frame: Floats, K: int, sigma: Floats, rng: np.random.Generator, count: int
) -> Floats:
    """count × len(sigma) values of ‖x̂ − x‖²/(Nσ²). One x and noise direction serve every σ."""
    N = len(frame)
    x = sparse_signals(rng, frame, K, count)
    y = sigma[:, None, None] * rng.standard_normal((count, N)) + x
    errors = approximate_in(frame, y, K).estimate - x
    return np.einsum("stn,stn->st", errors, errors).T / (N * sigma**2)


class NoiseLevels(Simulation):
    """One curve for each Grassmannian packing of M lines in R^N."""

    N: Dimension
    K: Count
    M: Ascending[Lines]
    sigma: SigmaGrid
    trials: Trials

    @model_validator(mode="after")
    def _searchable(self) -> Self:
        for M in self.M:
            check_frame(self.N, M, self.K)
        return self

    def packings(self) -> list[tuple[int, int]]:
        return [(self.N, M) for M in self.M]

    def cases(self, data: Data, seed: int) -> list[Case]:
        sigma = np.array(self.sigma.points)
        return [
            Case(
                self._case(name),
                self.trials,
                batch_for(len(frame) * sigma.size),
                partial(denoising_errors, frame, self.K, sigma),
            )
            for name, frame in data.items()
        ]

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        return [
            {
                "N": frame.shape[0],
                "M": frame.shape[1],
                "K": self.K,
                "sigma": sigma,
                **moments[self._case(name)].cells("mse", index),
                "frame": name,
            }
            for name, frame in data.items()
            for index, sigma in enumerate(self.sigma.points)
        ]

    def _case(self, frame: str) -> str:
        return f"denoising {frame} K={self.K}"
