"""Recovering windows that are too long to solve in quantity at every number of measurements.

Under a Gaussian encoder, their errors are predicted by state evolution. The prediction is least
accurate at small m. A solve is cheap there, because Φ has few rows. So if the prediction says that
a small m reaches the target, ℓ¹ is also solved up to that m.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from sparselimits.studies.kinds.protocol import with_effort
from sparselimits.studies.reading.examined import Examined
from sparselimits.studies.reading.sampling import Curve, Sample
from sparselimits.studies.recovery.contest import full_contest
from sparselimits.studies.recovery.encoders import Encoder
from sparselimits.studies.recovery.methods.basis import BasisPair

_PREDICTED_WINDOWS = 1000  # Predictions are cheap, so `effort` does not thin them.
# ℓ¹ is solved for real if Φ then has at most this many rows and this many entries.
_FEW_ROWS, _FEW_ENTRIES = 400, 2**21
_SOLVING_BUDGET = 2e10  # By default, trials × N × m² is about this much, which takes a few seconds.
# Noise makes a trial this many times as slow, as the solve at each m must start afresh.
_COST_OF_NOISE = 4
_FEWEST_USUAL_TRIALS, _MOST_USUAL_TRIALS = 100, 2000


class Recovered(NamedTuple):
    sample: Sample
    curves: dict[str, Curve]
    solved_rows: int  # ℓ¹ was solved up to this m, and predicted beyond


def recover_long(
    examined: Examined,
    encoder: Encoder,
    learned: BasisPair | None,
    projected: Mapping[str, Curve],
    target: float,
    trials: int | None,
    effort: float,
    rng: np.random.Generator,
) -> Recovered:
    """Predict every method's curve, and also solve ℓ¹ if a small m reaches the error `target`."""
    sample = examined.sample(rng, _PREDICTED_WINDOWS)
    curves = examined.curves(full_contest(encoder, 0, learned, projected=projected), sample, rng)
    predicted = max(curves["l1"].needs(target, overall) for overall in (False, True))
    # The solves go somewhat past the predicted m, so that they still include the true m and its
    # uncertainty.
    rows = math.ceil(predicted + 2 * math.sqrt(predicted))
    if rows > min(_FEW_ROWS, _FEW_ENTRIES // encoder.N):
        return Recovered(sample, curves, 0)
    budget = _SOLVING_BUDGET / _COST_OF_NOISE if encoder.noise_ratio else _SOLVING_BUDGET
    affordable = round(budget / (encoder.N * rows**2))
    usual = min(max(affordable, _FEWEST_USUAL_TRIALS), _MOST_USUAL_TRIALS)
    sample = examined.sample(rng, with_effort(trials or usual, effort))
    solves = full_contest(encoder, rows, learned, projected=projected)
    return Recovered(sample, examined.curves(solves, sample, rng), rows)
