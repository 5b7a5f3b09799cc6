"""Theorems 3 and 4 for K > 1: the formulas, the optimal search, and two practical algorithms."""

import warnings
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from sparselimits.denoising.frames import random_frame
from sparselimits.denoising.search import approximate_each
from sparselimits.experiments.protocol import Data, Simulation
from sparselimits.experiments.random_frames import FrameSize, curve_rows, estimates, linear_snr
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.montecarlo import Case, Moments, each_trial
from sparselimits.settings.fields import (
    Ascending,
    Count,
    DecibelGrid,
    Trials,
    check_frame,
)
from sparselimits.storage.tables import Rows

_SOURCES = ("optimal", "optimal_equal", "omp", "lasso")


def lasso_support(frame: Floats, y: Floats, K: int) -> list[int]:
    """The first K atoms to be active together as the LASSO's penalty falls."""
    from sklearn.linear_model import lars_path

    for steps in range(K, 4 * frame.shape[1]):  # more than K only if an atom drops out
        _, active, _ = lars_path(frame, y, method="lasso", max_iter=steps, return_path=False)
        if len(active) >= K:
            break
    return active


def project(frame: Floats, y: Floats, support: list[int]) -> Floats:
    return frame[:, support] @ np.linalg.lstsq(frame[:, support], y)[0]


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
        return self.trials / 200

    def cases(self, data: Data, seed: int) -> list[Case]:
        return [
            Case(f"beyond K={K}", self.trials, 50, each_trial(partial(self.trial, K)))
            for K in self.K
        ]

    def trial(self, K: int, rng: np.random.Generator) -> Floats:
        """The model of section 4.1: a new frame, x on its first K atoms, and ‖x‖² = N."""
        # These are slow to import, and the Snakefile imports this module for its settings.
        from sklearn import config_context
        from sklearn.linear_model import orthogonal_mp

        frame, gamma = random_frame(rng, self.N, self.M), linear_snr(self.snr_db.points)
        weights = rng.standard_normal(K)
        noise = rng.standard_normal(self.N) / np.sqrt(gamma)[:, None]
        signals = np.array([weights, np.sign(weights)]) @ frame[:, :K].T
        signals *= np.sqrt(self.N) / np.linalg.norm(signals, axis=1, keepdims=True)
        observed = signals[:, None] + noise
        best = approximate_each(frame[None], observed.reshape(1, -1, self.N), K)
        # scikit-learn warns when a residual vanishes early, and its checks cost more than its work.
        with (
            warnings.catch_warnings(action="ignore"),
            config_context(assume_finite=True, skip_parameter_validation=True),
        ):
            greedy = orthogonal_mp(frame, observed[0].T, n_nonzero_coefs=K).reshape(self.M, -1).T
            relaxed = [lasso_support(frame, y, K) for y in observed[0]]
        supports = [*best.support[0], *map(np.flatnonzero, greedy), *relaxed]
        refitted = map(partial(project, frame), observed[0], relaxed)
        found = np.vstack([best.estimate[0], greedy @ frame.T, *refitted])
        wrong = np.array([sorted(support) != list(range(K)) for support in supports])
        errors = found.reshape(len(_SOURCES), -1, self.N) - signals[[0, 1, 0, 0], None]
        mse = (errors**2).mean(axis=-1) * gamma
        return np.stack([wrong.reshape(mse.shape), mse], axis=1)

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        rows: Rows = []
        for K in self.K:
            curves: dict[str, Moments | Floats] = {
                source: moments[f"beyond K={K}"].part(index)
                for index, source in enumerate(_SOURCES)
            }
            curves["estimate"] = estimates(self.N, self.M, K, self.snr_db.points)
            for source, found in curves.items():
                rows += [
                    {"K": K, **row}
                    for row in curve_rows(self.N, self.M, self.snr_db.points, source, found)
                ]
        return rows
