"""What the experiments on the isotropic random frames of the thesis's chapter 4 have in common.

They follow two quantities against the signal-to-noise ratio: p_err, the probability of choosing the
wrong atoms, and E_MSE, the mean squared error over the variance of the noise.
"""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from sparselimits.denoising.estimates import estimated_error_probability, estimated_mse
from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.montecarlo import Moments
from sparselimits.pipeline.settings.fields import Section, Whole
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.fields import Atoms, check_frame

QUANTITIES = ("p_err", "mse")


class FrameSize(Section):
    N: Annotated[Whole, Field(ge=2, le=1000)]
    M: Atoms

    @model_validator(mode="after")
    def _searchable(self) -> Self:
        check_frame(self.N, self.M, 1)
        return self


def linear_snr(snr_db: list[float]) -> Floats:
    return 10 ** (np.array(snr_db) / 10)


def estimates(N: int, M: int, K: int, snr_db: list[float]) -> Floats:
    """The estimates of p_err (Theorem 3) and E_MSE (Theorem 4), as a 2 × len(snr_db) array."""
    gamma = linear_snr(snr_db)
    return np.array([estimated_error_probability(N, M, K, gamma), estimated_mse(N, M, K, gamma)])


def curve_rows(N: int, M: int, snr_db: list[float], source: str, found: Moments | Floats) -> Rows:
    """A table's rows for p_err and E_MSE at each SNR.

    `found` has the shape (2, len(snr_db)). It holds the moments of a simulation or the values of a
    formula, and `source` names it in the table.
    """

    def cells(at: tuple[int, int]) -> dict[str, float]:
        return found.cells("value", at) if isinstance(found, Moments) else {"value": found[at]}

    return [
        {"N": N, "M": M, "snr_db": snr, "quantity": quantity, "source": source, **cells((q, i))}
        for q, quantity in enumerate(QUANTITIES)
        for i, snr in enumerate(snr_db)
    ]
