"""Thesis, Figures 1.2 and 1.3: MSE/σ² of the optimal K-term denoiser against σ, with ‖x‖ = 1."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from sparselimits.denoising.frames import sparse_signals
from sparselimits.denoising.search import approximate_each
from sparselimits.experiments.sources import Data
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.montecarlo import Case, Moments, batch_for
from sparselimits.storage.tables import Rows


@dataclass
class Simulation:
    K: int
    sigma: list[float]
    trials: int
    data: Data  # the frames, by name

    def cases(self) -> list[Case]:
        return [
            Case(
                self.case_name(name),
                self.trials,
                batch_for(len(frame) * len(self.sigma)),
                partial(self.draw, frame),
            )
            for name, frame in self.data.items()
        ]

    def case_name(self, frame: str) -> str:
        return f"denoising {frame} K={self.K}"

    def draw(self, frame: Floats, rng: np.random.Generator, count: int) -> Floats:
        """One signal and one noise direction serve every σ of a trial."""
        N, sigma = len(frame), np.array(self.sigma)
        x = sparse_signals(rng, frame, self.K, count)
        y = sigma[:, None, None] * rng.standard_normal((count, N)) + x
        found = approximate_each(frame[None], y.reshape(1, -1, N), self.K)
        errors = found.estimate.reshape(y.shape) - x
        return np.einsum("stn,stn->st", errors, errors).T / (N * sigma**2)

    def table(self, moments: dict[str, Moments]) -> Rows:
        return [
            {"N": frame.shape[0], "M": frame.shape[1], "K": self.K, "sigma": sigma}
            | moments[self.case_name(name)].cells("mse", index)
            | {"frame": name}
            for name, frame in self.data.items()
            for index, sigma in enumerate(self.sigma)
        ]
