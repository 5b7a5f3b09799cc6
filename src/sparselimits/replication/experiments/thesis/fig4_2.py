"""Thesis, Figure 4.2: the MSE of Theorem 6, which rises with the SNR and then drops to zero."""

from typing import Annotated

import numpy as np
from pydantic import Field

from sparselimits.denoising.estimates import asymptotic_mse
from sparselimits.pipeline.experiment import Computation, Data
from sparselimits.pipeline.settings.fields import Ascending, Real
from sparselimits.pipeline.storage.tables import Rows


class Experiment(Computation):
    """One curve for each critical SNR γ_crit, at which the limit of the error jumps."""

    gamma_crit: Ascending[Annotated[Real, Field(ge=1e-6, le=1e6)]]

    def table(self, data: Data) -> Rows:
        rows: Rows = []
        grid = np.linspace(0, 1.5 * max(self.gamma_crit), 61)
        for critical in self.gamma_crit:
            # The theorem is silent at γ_crit itself, so take a point on either side of it.
            jump = critical * np.array([1 - 1e-9, 1 + 1e-9])
            gamma = np.union1d(grid[~np.isclose(grid, critical, atol=0)], jump)
            rows += [
                {"gamma_crit": critical, "gamma": snr, "mse": mse}
                for snr, mse in zip(gamma, asymptotic_mse(gamma, critical), strict=True)
            ]
        return rows
