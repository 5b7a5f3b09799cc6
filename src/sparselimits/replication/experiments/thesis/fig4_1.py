"""Thesis, Figure 4.1: p_err and E_MSE for random frames, by simulation, estimate and formula."""

from collections.abc import Mapping

import numpy as np

from sparselimits.denoising.exact import exact_error_probability, exact_mse
from sparselimits.denoising.isotropic import one_atom_trials
from sparselimits.pipeline.experiment import Data, Simulation
from sparselimits.pipeline.montecarlo import Case, Moments, batch_for
from sparselimits.pipeline.settings.fields import Several, Trials
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.experiments.random_frames import (
    FrameSize,
    curve_rows,
    estimates,
    linear_snr,
)
from sparselimits.replication.fields import DecibelGrid

_CASE = "one atom"


class Experiment(Simulation):
    sizes: Several[FrameSize]
    snr_db: DecibelGrid
    trials: Trials

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return [(size.N, size.M) for size in self.sizes]

    def most_shards(self) -> float:
        return self.trials / 250_000

    def cases(self, data: Data, seed: int) -> list[Case]:
        gamma = linear_snr(self.snr_db.points)
        return [
            Case(
                _CASE,
                self.trials,
                batch_for(len(self.sizes) * 2 * gamma.size),
                lambda rng, count: one_atom_trials(rng, self.pairs, gamma, count),
            )
        ]

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        snr_db = self.snr_db.points
        gamma, rows = linear_snr(snr_db), []
        for index, (N, M) in enumerate(self.pairs):
            exact = np.array([exact_error_probability(N, M, gamma), exact_mse(N, M, gamma)])
            rows += curve_rows(N, M, snr_db, "simulation", moments[_CASE].part(index))
            rows += curve_rows(N, M, snr_db, "estimate", estimates(N, M, 1, snr_db))
            rows += curve_rows(N, M, snr_db, "exact", exact)
        return rows
