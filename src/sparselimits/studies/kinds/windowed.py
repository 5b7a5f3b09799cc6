"""What the studies of samples and of images share: they recover the user's own windows."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Literal

import numpy as np

from sparselimits.compressibility.patches import TransformName
from sparselimits.compressibility.priors.empirical import Empirical
from sparselimits.compressibility.priors.tails import tail_exponent_of
from sparselimits.pipeline.experiment import Data, Figure
from sparselimits.replication.fields import Wavelet
from sparselimits.studies.answers.answer import answer, rates
from sparselimits.studies.answers.verdict import AboutWindows, Race
from sparselimits.studies.kinds.protocol import Shared, Summary, Tables
from sparselimits.studies.kinds.sensing import SensingStudy, finite, limit_summary
from sparselimits.studies.reading.survey import Plan, Survey
from sparselimits.studies.recovery.conditions import Conditions
from sparselimits.studies.recovery.signals import Signals
from sparselimits.studies.tables import compressibility, decoders, example, magnitudes, transforms

_TRANSFORMS: tuple[TransformName, ...] = ("none", "dct", "wavelet")  # in order of preference
# For longer windows, predicting the error is as accurate as solving, and far quicker.
_LONGEST_SHORT = 512
_USUAL_TRIALS = 500


class WindowedStudy(SensingStudy):
    """A study that cuts the user's data into windows, and asks how well they can be recovered."""

    noun: ClassVar[Literal["window", "tile"]]

    transform: Literal["best", "none", "dct", "wavelet"] = "best"
    wavelet: Wavelet

    @abstractmethod
    def shape(self) -> tuple[int, ...]:
        """The shape of one window: (N,) or (side, side)."""

    @abstractmethod
    def about_input(self, data: Data) -> Summary:
        """The entries of the summary that say what was read."""

    @abstractmethod
    def remarks(self, data: Data) -> list[str]:
        """Sentences that the headline must add, about what its answer covers."""

    def models(self) -> list[str]:
        """The sparse models to try besides ℓ¹."""
        return []

    @property
    def conditions(self) -> Conditions:
        return self.conditions_for(self.shape(), self.wavelet)

    def shard_trials(self, effort: float) -> int | None:
        """How many trials the workflow's parallel jobs (shards) solve, or None for long windows."""
        N = self.conditions.N
        is_short = self.needs_solves or N <= _LONGEST_SHORT
        return self.trials_at(N, _USUAL_TRIALS, effort) if is_short else None

    def plan(self, data: Data, seed: int, effort: float) -> Plan:
        names: Sequence[TransformName]
        names = _TRANSFORMS if self.transform == "best" else [self.transform]
        return Plan(
            conditions=self.conditions,
            data=data,
            transforms=names,
            models=self.models(),
            has_own_decoders=bool(self.decoders),
            shard_trials=self.shard_trials(effort),
            asked_trials=self.trials,
            seed=seed,
            effort=effort,
        )

    def figures(self, shared: Shared) -> dict[str, Figure]:
        conditions, figures = self.conditions, dict[str, Figure]()
        if (trials := self.shard_trials(shared.effort)) is None:
            figures["decoders"] = decoders.OfLongWindows(conditions=conditions)
        else:
            figures["decoders"] = decoders.OfShortWindows(
                conditions=conditions, trials=trials, decoders=self.decoders
            )
        figures["example"] = example.Example(conditions=conditions, decoders=self.decoders)
        if self.transform == "best":
            figures["transforms"] = transforms.Experiment(conditions=conditions)
        return figures | {
            "compressibility": compressibility.Experiment(kappa0=shared.kappa0),
            "magnitudes": magnitudes.Experiment(),
        }

    def findings(self, data: Data, tables: Tables) -> Summary:
        survey, conditions = Survey.from_data(data), self.conditions
        usable, is_trained = survey.windows_examined - survey.windows_flat, bool(survey.learned)
        windows = AboutWindows(
            self.noun, usable, survey.faint_windows, is_trained, survey.interleaved
        )
        found = answer(tables["decoders"], conditions, self.decoders, self.trials, windows)
        by_transform = None
        if "transforms" in tables:
            by_transform = rates(Race(tables["transforms"], by="transform"), conditions)
        return {
            **found,
            "headline": " ".join([str(found["headline"]), *self.remarks(data)]),
            "trained_rivals": survey.learned and survey.learned[0].transform.name,
            "models_tried": self.models(),
            "l1_rates_by_share_of_windows": _by_share_of_windows(tables, conditions),
            "transform": survey.transform,
            "mean_left_out": survey.transform != "none",
            "baseline_db": _baseline_db(survey, conditions),
            "wavelet": self.wavelet,
            "l1_rates_by_transform": by_transform,
            **self.about_encoder(),
            **_pooled(Empirical(survey.magnitudes), tables),
            **self.about_input(data),
            **survey.model_dump(include={"windows", "windows_examined", "windows_flat"}),
            "windows_recovered": survey.sample.places.size,
        }


def _baseline_db(survey: Survey, conditions: Conditions) -> float:
    """How much more energy a window has with its baseline, in dB: the median of those kept."""
    kept = survey.to_recover or survey.typical
    signals = Signals.of_windows(kept.values, conditions.transform(survey.transform))
    ratios = ((kept.values / signals.unit) ** 2).sum(axis=1) / signals.energy
    return round(10 * math.log10(np.median(ratios)), 1)


def _by_share_of_windows(tables: Tables, conditions: Conditions) -> Summary:
    """For each target, the rates at which ℓ¹ reaches it on 10%, 50% and 90% of the windows."""
    l1 = tables["decoders"][tables["decoders"].decoder == "l1"]
    found = {
        f"{share:.0%}": rates(Race(l1.assign(error=l1[column], stderr=0)), conditions)
        for column, share in decoders.SPREAD.items()
    }
    return {
        target: {share: each[target]["l1"] for share, each in found.items()}
        for target in conditions.targets
    }


def _pooled(sample: Empirical, tables: Tables) -> Summary:
    """The pooled magnitudes, described as if they were independent draws from a prior."""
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
