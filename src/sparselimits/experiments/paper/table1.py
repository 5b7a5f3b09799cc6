"""Paper, Table 1: the three regimes, with each example placed by its own moments."""

from sparselimits.compressibility.curves import critical_undersampling, least_squares_ranges
from sparselimits.compressibility.priors import Prior, Regime
from sparselimits.experiments.protocol import Computation, Data
from sparselimits.settings.fields import (
    NamedPrior,
    Several,
)
from sparselimits.settings.priors import make_prior, prior_label
from sparselimits.storage.tables import Rows


class Experiment(Computation):
    examples: Several[NamedPrior]

    def table(self, data: Data) -> Rows:
        rows: Rows = []
        for spec in self.examples:
            prior = make_prior(spec)
            rows.append(
                {
                    "column": list(Regime).index(prior.regime) + 1,
                    "regime": prior.regime,
                    "example": prior_label(spec),
                    "delta0": critical_undersampling(prior),
                    "outcome": outcome(prior),
                }
            )
        return sorted(rows, key=lambda row: row["column"])


def outcome(prior: Prior) -> str:
    if prior.regime == Regime.INFINITE_VARIANCE:
        return "error → 0 at every δ"
    ranges = [
        f"δ < {high:.3g}" if low == 0 else f"{low:.3g} < δ < {high:.3g}"
        for low, high in least_squares_ranges(prior)
    ]
    return (
        f"least squares wins for {' and '.join(ranges)}" if ranges else "least squares never wins"
    )
