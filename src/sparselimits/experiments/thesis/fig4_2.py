"""Thesis, Figure 4.2: the MSE of Theorem 6, which rises with the SNR and then drops to zero."""

import numpy as np

from sparselimits.denoising.estimates import asymptotic_mse
from sparselimits.storage.tables import Rows


def table(gamma_crit: list[float]) -> Rows:
    rows: Rows = []
    grid = np.linspace(0, 1.5 * max(gamma_crit), 61)
    for critical in gamma_crit:
        # The theorem is silent at γ_crit itself, so take a point on either side of it.
        jump = critical * np.array([1 - 1e-9, 1 + 1e-9])
        gamma = np.union1d(grid[~np.isclose(grid, critical, atol=0)], jump)
        rows += [
            {"gamma_crit": critical, "gamma": snr, "mse": mse}
            for snr, mse in zip(gamma, asymptotic_mse(gamma, critical), strict=True)
        ]
    return rows
