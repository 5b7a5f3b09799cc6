"""The sorted magnitudes that a prior predicts, as rows of a table."""

import numpy as np

from sparselimits.compressibility.priors.order_statistics import (
    expected_order_statistics,
    spread_ranks,
)
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.priors import PriorSpec, make_prior, prior_label


def model_rows(N: int, spec: PriorSpec, scale: float) -> Rows:
    """The expected n-th largest magnitude among N draws from the scaled prior, at a range of n.

    Under a very heavy tail the first few expectations are infinite, and get no row.
    """
    ranks = spread_ranks(N)
    magnitudes = scale * expected_order_statistics(make_prior(spec), N, ranks)
    model = f"{prior_label(spec)}, λ = {scale:.3g}"
    return [
        {"curve": "model", "rank": rank, "magnitude": magnitude, "model": model}
        for rank, magnitude in zip(ranks, magnitudes, strict=True)
        if np.isfinite(magnitude)
    ]
