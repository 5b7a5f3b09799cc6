"""Paper, Table 1: the three regimes, with each example placed by its own moments."""

import numpy as np

from sparselimits.compressibility.curves import (
    critical_undersampling,
    least_squares_ranges,
    oracle_error,
)
from sparselimits.compressibility.priors.families import Prior, Regime
from sparselimits.pipeline.experiment import Computation, Data
from sparselimits.pipeline.settings.fields import Several
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.fields import NamedPrior
from sparselimits.replication.priors import make_prior, prior_label


class Experiment(Computation):
    texts = ("md", "tex", "html")

    examples: Several[NamedPrior]

    def table(self, data: Data) -> Rows:
        examples = [(prior_label(spec), make_prior(spec)) for spec in self.examples]
        return [
            {
                "column": prior.regime.column,
                "regime": prior.regime,
                "example": label,
                "delta0": critical_undersampling(prior),
                "outcome": outcome(prior),
            }
            for label, prior in sorted(examples, key=lambda example: example[1].regime.column)
        ]


def outcome(prior: Prior) -> str:
    """In words, the rates δ at which least squares or the best oracle wins for this prior."""
    if prior.regime == Regime.INFINITE_VARIANCE:
        return "error → 0 at every δ"
    ranges = [
        f"δ < {high:.3g}" if low == 0 else f"{low:.3g} < δ < {high:.3g}"
        for low, high in least_squares_ranges(prior)
    ]
    if ranges:
        return f"least squares wins for {' and '.join(ranges)}"
    if prior.regime == Regime.FINITE_FOURTH_MOMENT:
        # Theorem 1 promises a δ₀ above zero, so it must be too small for us to find.
        return "least squares wins only at a vanishing δ"
    delta = np.linspace(0.05, 0.95, 19)
    ties = np.allclose(oracle_error(prior, delta), 1 - delta, rtol=1e-8, atol=0)
    return "the oracle only ties, at every δ" if ties else "the oracle wins at every δ"
