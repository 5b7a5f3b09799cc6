"""Theorems 3 and 4 for K > 1: the formulas, the optimal search, and practical algorithms."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field, model_validator

from sparselimits.denoising.frames import random_frame
from sparselimits.denoising.pursuits import largest_atoms, lasso, matching_pursuit, project
from sparselimits.denoising.search import approximate_in
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.pipeline.experiment import Data, Simulation
from sparselimits.pipeline.montecarlo import Case, Moments, each_trial
from sparselimits.pipeline.settings.fields import Ascending, Count, Trials
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.experiments.random_frames import (
    FrameSize,
    curve_rows,
    estimates,
    linear_snr,
)
from sparselimits.replication.fields import DecibelGrid, check_frame

SOURCES = ("optimal", "optimal_equal", "omp", "lasso", "lasso_plain")
# These methods do not choose K atoms, so they have no probability of choosing the wrong ones.
_WITHOUT_SUPPORT = ("lasso_plain", "zero")
# For each SNR, a method holds a weight for every atom and a copy of K atoms. To bound the memory,
# the SNRs are taken in groups that need at most this many numbers.
_MOST_WEIGHTS = 5_000_000


def _outcomes(frame: Floats, K: int, signals: Floats, noise: Floats, gamma: Floats) -> Floats:
    """Run each method on one trial, and return an array of shape (methods, 2, SNRs).

    The two outcomes are whether the method chose a wrong atom, and ‖x̂ − x‖²/(Nσ²).

    `signals` is 2 × N. Both rows combine the first K atoms: the first with Gaussian coefficients,
    and the second with coefficients of equal size. `noise` has a row for each linear SNR in
    `gamma`.
    """
    x, x_equal = signals
    y = x + noise

    def outcome(signal: Floats, estimate: Floats, support: Integers) -> list[ArrayLike]:
        is_wrong = (support >= K).any(axis=1)
        return [is_wrong, ((estimate - signal) ** 2).mean(axis=1) * gamma]

    best = approximate_in(frame, np.array([y, x_equal + noise]), K)
    shrunk = lasso(frame, y, penalties=1 / np.sqrt(gamma))  # λ = σ
    greedy, relaxed = matching_pursuit(frame, y, K), largest_atoms(frame, y, shrunk, K)
    outcomes = {
        "optimal": outcome(x, best.estimate[0], best.support[0]),
        "optimal_equal": outcome(x_equal, best.estimate[1], best.support[1]),
        "omp": outcome(x, project(frame, y, greedy), greedy),
        "lasso": outcome(x, project(frame, y, relaxed), relaxed),
        "lasso_plain": outcome(x, shrunk @ frame.T, relaxed),
    }
    return np.array([outcomes[source] for source in SOURCES])


class Experiment(Simulation, FrameSize):
    K: Annotated[Ascending[Count], Field(max_length=4)]
    snr_db: DecibelGrid
    trials: Trials

    @model_validator(mode="after")
    def _searchable_for_every_k(self) -> Self:
        for K in self.K:
            check_frame(self.N, self.M, K)
        return self

    def most_shards(self) -> float:
        return self.trials / 1500

    def cases(self, data: Data, seed: int) -> list[Case]:
        return [
            Case(f"beyond K={K}", self.trials, 50, each_trial(partial(self.trial, K)))
            for K in self.K
        ]

    def trial(self, K: int, rng: np.random.Generator) -> Floats:
        """Draw the model of the thesis's section 4.1, and run every method on it.

        The frame is new in each trial, x lies on its first K atoms, and ‖x‖² = N.
        """
        frame, gamma = random_frame(rng, self.N, self.M), linear_snr(self.snr_db.points)
        weights = rng.standard_normal(K)
        noise = rng.standard_normal(self.N) / np.sqrt(gamma)[:, None]
        signals = np.array([weights, np.sign(weights)]) @ frame[:, :K].T
        signals *= np.sqrt(self.N) / np.linalg.norm(signals, axis=1, keepdims=True)
        weights_in_all = gamma.size * max(self.M, K * self.N)
        parts = np.array_split(np.arange(gamma.size), -(-weights_in_all // _MOST_WEIGHTS))
        found = [_outcomes(frame, K, signals, noise[at], gamma[at]) for at in parts if at.size]
        return np.concatenate(found, axis=-1)

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        rows: Rows = []
        for K in self.K:
            curves: dict[str, Moments | Floats] = {
                source: moments[f"beyond K={K}"].part(index) for index, source in enumerate(SOURCES)
            }
            curves["estimate"] = estimates(self.N, self.M, K, self.snr_db.points)
            # Guessing zero errs by ‖x‖² = N, so its E_MSE is γ.
            curves["zero"] = np.tile(linear_snr(self.snr_db.points), (2, 1))
            for source, found in curves.items():
                rows += [
                    {"K": K, **row}
                    for row in curve_rows(self.N, self.M, self.snr_db.points, source, found)
                    if row["quantity"] == "mse" or source not in _WITHOUT_SUPPORT
                ]
        return rows
