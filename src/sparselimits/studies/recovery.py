"""What the studies of a prior, of samples and of images share."""

import numpy as np

from sparselimits.compressibility.curves import (
    best_k_term_error,
    critical_undersampling,
    least_squares_ranges,
    oracle_rate,
)
from sparselimits.compressibility.empirical import Empirical
from sparselimits.compressibility.priors import Prior, Regime
from sparselimits.compressibility.tails import tail_exponent_of
from sparselimits.experiments.protocol import Data, Figure
from sparselimits.experiments.studies import magnitudes
from sparselimits.experiments.studies.distribution import Compressibility, Decoders
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.crossings import last_fall
from sparselimits.settings.fields import Length, Trials
from sparselimits.settings.priors import PriorSpec
from sparselimits.studies.protocol import Shared, Study, Summary, Tables


class Recovery(Study):
    N: Length = 256
    trials: Trials = 1000

    def recovery_figures(self, shared: Shared, prior: PriorSpec | None) -> dict[str, Figure]:
        spec, step = None if prior is None else dict(prior), max(self.N // 64, 1)
        return {
            "decoders": Decoders(N=self.N, step=step, trials=self.trials, prior=spec),
            "compressibility": Compressibility(kappa0=shared.kappa0, prior=spec),
        }


class RecoveryOfData(Recovery):
    def figures(self, shared: Shared) -> dict[str, Figure]:
        return {**self.recovery_figures(shared, None), "magnitudes": magnitudes.Experiment()}

    def summary(self, data: Data, tables: Tables) -> Summary:
        sample = Empirical(data["magnitudes"])
        tail = tail_exponent_of(sample)
        fits = tables["magnitudes"].groupby("fit")[["tau", "s", "scale"]].first()
        return {
            "count": sample.magnitudes.size,
            "zeros": int((sample.magnitudes == 0).sum()),
            **{key: int(data[key]) for key in data if key != "magnitudes"},
            "tail_exponent": finite(tail.estimate),
            "tail_exponent_interval": [finite(tail.low), finite(tail.high)],
            "fits": {name: fit.dropna().to_dict() for name, fit in fits.iterrows()},
            **recovery_summary(sample, tail.regime, tables),
        }


def recovery_summary(prior: Prior, regime: Regime | None, tables: Tables) -> Summary:
    l1 = tables["decoders"].query("decoder == 'l1'")

    def l1_reaches(target: float | Floats) -> float | None:
        crossing = last_fall(l1.delta, l1.error - target, l1.stderr)
        return None if crossing is None else crossing.position

    overtakes = l1_reaches(1 - l1.delta)
    return {
        "headline": "ℓ¹ does not overtake least squares."
        if overtakes is None
        else f"ℓ¹ beats least squares from δ = {overtakes:.3g}.",
        "regime": regime or "undecided",
        "column": None if regime is None else list(Regime).index(regime) + 1,
        "delta0": critical_undersampling(prior),
        "least_squares_wins": least_squares_ranges(prior),
        "energy_in_top_tenth": 1 - float(best_k_term_error(prior, 0.1, 2)),
        "l1_length": int(l1.N.iloc[0]),
        "l1_beats_least_squares_from": overtakes,
        "rates": {
            f"{decibels} dB": {
                "least_squares": 1 - error,
                "oracle": oracle_rate(prior, error),
                "l1": l1_reaches(error),
            }
            for decibels, error in ((10, 0.1), (20, 0.01))
        },
    }


def finite(value: float) -> float | None:
    """JSON has null for both infinity and "unknown"."""
    return value if np.isfinite(value) else None
