"""What the studies of samples and of images share: they recover the user's own windows."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from typing import Literal

from sparselimits.compressibility.patches import Transform, TransformName
from sparselimits.compressibility.priors.empirical import Empirical
from sparselimits.compressibility.priors.tails import tail_exponent_of
from sparselimits.experiments.protocol import Data, Figure
from sparselimits.experiments.studies import compressibility, decoders, magnitudes
from sparselimits.experiments.studies.sweep import TARGETS
from sparselimits.settings.fields import Wavelet
from sparselimits.studies.answer import answer, rates, reached
from sparselimits.studies.protocol import Shared, Summary, Tables, facts_in
from sparselimits.studies.recovery import Recovery, finite, limit_summary
from sparselimits.studies.survey import Plan

_LONGEST_SOLVED_BY_CHOICE = 512  # beyond, state evolution is as good and far quicker
_USUAL_TRIALS = 500
_PREDICTED_WINDOWS = 1000


class WindowedStudy(Recovery):
    transform: Literal["best", "none", "dct", "wavelet"] = "best"
    wavelet: Wavelet

    @abstractmethod
    def shape(self) -> tuple[int, ...]:
        """Of one window."""

    def plan(self, seed: int, effort: float, only: TransformName | None = None) -> Plan:
        """`only` overrides the setting, for windows that no other transform would suit."""
        shape = self.shape()
        N = math.prod(shape)
        asked = only or self.transform
        names: Sequence[TransformName] = decoders.TRANSFORMS if asked == "best" else [asked]
        solved = self.needs_solves or N <= _LONGEST_SOLVED_BY_CHOICE
        # Predictions are cheap, so `effort` does not thin them.
        trials = self.trials_at(N, _USUAL_TRIALS, effort) if solved else _PREDICTED_WINDOWS
        transforms = [Transform(name, shape, self.wavelet) for name in names]
        matrix = None if self.matrix is None else self.matrix[:N]
        compared = self.transform == "best"
        return Plan(transforms, compared, self.encoder_name, matrix, solved, trials, seed)

    def figures(self, shared: Shared) -> dict[str, Figure]:
        plan = self.plan(0, shared.effort)
        shape = plan.transforms[0].shape
        figures: dict[str, Figure] = {"decoders": decoders.OfLongWindows(shape=shape)}
        if plan.solved:
            figures["decoders"] = decoders.OfShortWindows(
                shape=shape,
                trials=plan.trials,
                encoder=plan.encoder,
                decoders=self.decoders,
                wavelet=self.wavelet,
            )
        if plan.compared:
            figures["transforms"] = decoders.Transforms(N=math.prod(shape), wavelet=self.wavelet)
        return figures | {
            "compressibility": compressibility.Experiment(kappa0=shared.kappa0),
            "magnitudes": magnitudes.Experiment(),
        }

    def summary(self, data: Data, tables: Tables) -> Summary:
        table, pilots = tables["decoders"], tables.get("transforms")
        l1 = table[table.decoder == "l1"]
        overall = reached(table, "overall_error", "overall_stderr")
        spread = {column: rates(reached(l1, column, None)) for column in decoders.SPREAD}
        return {
            **answer(table),
            "overall_rates": rates(overall),
            "overall_rates_stderr": rates(overall, "stderr"),
            "l1_rates_by_share_of_windows": {
                target: {
                    f"{share:.0%}": spread[column][target]["l1"]
                    for column, share in decoders.SPREAD.items()
                }
                for target in TARGETS
            },
            "transform": decoders.chosen_transform(data),
            "wavelet": self.wavelet,
            "l1_rates_by_transform": (
                None if pilots is None else rates(reached(pilots, by="transform"))
            ),
            **self.about_encoder(),
            **_pooled(Empirical(data["magnitudes"]), tables),
            **facts_in(data),
        }


def _pooled(sample: Empirical, tables: Tables) -> Summary:
    tail = tail_exponent_of(sample)
    fits = tables["magnitudes"].groupby("fit")[["tau", "s", "scale"]].first()
    return {
        "pooled": sample.magnitudes.size,
        "tail_exponent": finite(tail.estimate),
        "tail_exponent_interval": [finite(tail.low), finite(tail.high)],
        "tail_shape": tail.shape,
        "tail_seen_exponent": finite(tail.seen_exponent),
        "tail_seen_range": tail.seen_range,
        "fits": {name: fit.dropna().to_dict() for name, fit in fits.iterrows()},
        **limit_summary(sample, tail.regime),
    }
