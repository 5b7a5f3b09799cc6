"""Thesis, Figure 4.1: p_err and E_MSE for random frames, by simulation, estimate and formula."""

from dataclasses import dataclass

import numpy as np

from sparselimits.denoising.estimates import estimated_error_probability, estimated_mse
from sparselimits.denoising.exact import exact_error_probability, exact_mse
from sparselimits.denoising.isotropic import one_atom_trials
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.montecarlo import Case, Moments, batch_for
from sparselimits.storage.tables import Rows

QUANTITIES = ("p_err", "mse")
_NAME = "one atom"


def linear_snr(snr_db: list[float]) -> Floats:
    return 10 ** (np.array(snr_db) / 10)


def estimates(N: int, M: int, K: int, snr_db: list[float]) -> Floats:
    """Theorems 3 and 4, one row for each quantity."""
    gamma = linear_snr(snr_db)
    return np.array([estimated_error_probability(N, M, K, gamma), estimated_mse(N, M, K, gamma)])


def curve_rows(N: int, M: int, snr_db: list[float], source: str, found: Moments | Floats) -> Rows:
    """Both quantities at every SNR, from a simulation or a formula."""
    return [
        {"N": N, "M": M, "snr_db": snr, "quantity": quantity, "source": source}
        | (found.cells("value", (q, i)) if isinstance(found, Moments) else {"value": found[q, i]})
        for q, quantity in enumerate(QUANTITIES)
        for i, snr in enumerate(snr_db)
    ]


@dataclass
class Simulation:
    sizes: list[dict[str, int]]
    snr_db: list[float]
    trials: int

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return [(size["N"], size["M"]) for size in self.sizes]

    def cases(self) -> list[Case]:
        gamma = linear_snr(self.snr_db)
        return [
            Case(
                _NAME,
                self.trials,
                batch_for(len(self.sizes) * 2 * gamma.size),
                lambda rng, count: one_atom_trials(rng, self.pairs, gamma, count),
            )
        ]

    def table(self, moments: dict[str, Moments]) -> Rows:
        gamma, rows = linear_snr(self.snr_db), []
        for index, (N, M) in enumerate(self.pairs):
            exact = np.array([exact_error_probability(N, M, gamma), exact_mse(N, M, gamma)])
            rows += curve_rows(N, M, self.snr_db, "simulation", moments[_NAME].part(index))
            rows += curve_rows(N, M, self.snr_db, "estimate", estimates(N, M, 1, self.snr_db))
            rows += curve_rows(N, M, self.snr_db, "exact", exact)
        return rows
