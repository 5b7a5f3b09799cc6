"""The *survey*: the part of a study that needs all the windows, and runs when the data is read.

The survey chooses the transform and the sparse models, trains and scores the linear methods, and
picks the windows that the other methods will recover. It passes over the windows several times and
never holds them all, so its memory does not grow with their number.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sparselimits.compressibility.patches import Transform, TransformName
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.pipeline.experiment import Data
from sparselimits.pipeline.montecarlo import stream
from sparselimits.studies.reading.examined import Examined, examine
from sparselimits.studies.reading.learning import learn_bases
from sparselimits.studies.reading.long_windows import recover_long
from sparselimits.studies.reading.pilots import (
    best_basis,
    best_transform,
    models_that_matter,
    try_transform,
)
from sparselimits.studies.reading.projections import project
from sparselimits.studies.reading.records import ArrayRecord, FloatsField, IntegersField
from sparselimits.studies.reading.sampling import Curve, Sample
from sparselimits.studies.reading.windows import ARRAY, Windows
from sparselimits.studies.recovery.conditions import Conditions, error_at
from sparselimits.studies.recovery.contest import SPARSE_MODELS
from sparselimits.studies.recovery.encoders import Encoder
from sparselimits.studies.recovery.methods.basis import BasisPair
from sparselimits.studies.recovery.signals import Signals

# Past either of these two limits, a random subset of the windows stands for them all.
_MOST_WINDOWS = 2**20
_MOST_VALUES = 2**28
# Longer windows get a full covariance matrix only if ℓ¹ is solved at every m, because those solves
# take longer than the matrix does.
_LONGEST_COVARIANCE = 1024
_INTERLEAVED_PARTS = 8
_FEWEST_TRIALS_OF_MODELS = 32
_FAINT = 0.01  # A window is faint if it has less than this share of the mean energy.


class Plan(NamedTuple):
    """What the survey needs to know of the study."""

    conditions: Conditions
    data: Data  # holds the user's encoder, if there is one
    transforms: Sequence[TransformName]  # to choose from, in order of preference
    models: Sequence[str]  # the SPARSE_MODELS to try
    has_own_decoders: bool
    shard_trials: int | None  # how many later jobs will solve; None for long windows
    asked_trials: int | None  # the user's `trials`
    seed: int
    effort: float


class Kept(ArrayRecord):
    """Some windows as they are in the data, and the half that each comes from."""

    values: FloatsField
    halves: IntegersField

    @classmethod
    def of(cls, examined: Examined, places: Integers) -> "Kept":
        return cls(values=examined.values(places), halves=examined.halves[places])

    def signals(self, transform: Transform) -> Iterator[Signals]:
        stack = Signals.of_windows(self.values, transform)
        return (stack.one(index, half) for index, half in enumerate(self.halves.tolist()))


class Survey(ArrayRecord):
    """What the tables and the summary need to know of the windows."""

    transform: TransformName
    pilots: dict[TransformName, Curve]  # the quick estimates of ℓ¹ that chose the transform
    models: list[str]  # the SPARSE_MODELS that are run in full
    learned: BasisPair | None  # None if there was too little to learn from

    sample: Sample
    # Short windows are handed on, for later jobs to recover. Long windows would take too much room,
    # so the survey recovers them itself, and this is None.
    to_recover: Kept | None
    curves: dict[str, Curve]  # of `low_pass` and `trained` or, for long windows, of every method
    # The curve of `trained` if it learns from all through the recording. It is found only where
    # the sparse side may win, to see whether that is because the recording changes halfway.
    interleaved: Curve | None
    solved_rows: int  # ℓ¹ is solved up to this m, and predicted beyond

    typical: Kept  # one window, for the picture
    magnitudes: FloatsField  # of the coefficients of all the windows, pooled and sorted
    windows: int
    windows_examined: int
    windows_flat: int
    faint_windows: tuple[float, float]  # their share of the windows, and of the energy


def survey(windows: Windows, plan: Plan) -> Survey | None:
    """Survey the windows, or give None if they are all flat."""
    conditions, rng = plan.conditions, stream(plan.seed, "windows")
    most = min(_MOST_WINDOWS, _MOST_VALUES // conditions.N, windows.total)
    corners = windows.consecutive(np.sort(rng.choice(windows.total, most, replace=False)))
    options = examine(windows, corners, [conditions.transform(name) for name in plan.transforms])
    if not options:
        return None
    pilots = {
        name: try_transform(
            each, conditions.encoder(name, plan.data), plan.shard_trials, stream(plan.seed, "pilot")
        )
        for name, each in options.items()
    }
    chosen = best_transform(pilots, conditions.target_db)
    examined, encoder = options[chosen].halved(), conditions.encoder(chosen, plan.data)

    learned, _ = _train(examined, encoder, plan, rng)
    curves, magnitudes = project(examined, encoder, learned, conditions, rng)
    models = {}
    if plan.models:
        models = models_that_matter(
            examined, encoder, plan.models, pilots[chosen], learned, conditions, rng
        )

    interleaved = None
    is_one_recording = len(conditions.shape) == 1 and np.ptp(corners[:, ARRAY]) == 0
    # The user's decoders have had no pilot, so they may always win.
    if is_one_recording and (
        plan.has_own_decoders
        or _may_win([pilots[chosen], *models.values()], curves.values(), conditions.target_db)
    ):
        mixed = examined.halved(_INTERLEAVED_PARTS)
        _, interleaved = _train(mixed, encoder, plan, stream(plan.seed, "interleaved"))

    if (trials := plan.shard_trials) is None:
        target, to_recover = error_at(conditions.target_db), None
        sample, curves, solved_rows = recover_long(
            examined, encoder, learned, curves, target, plan.asked_trials, plan.effort, rng
        )
    else:
        if plan.asked_trials is None:  # The models make a trial slower, so fewer are run.
            cost = 1 + sum(SPARSE_MODELS[name].cost for name in models)
            trials = max(trials // cost, _FEWEST_TRIALS_OF_MODELS)
        sample, solved_rows = examined.sample(rng, trials), encoder.most_rows
        to_recover = Kept.of(examined, sample.places)
    return Survey(
        transform=chosen,
        pilots=pilots,
        models=list(models),
        learned=learned,
        sample=sample,
        to_recover=to_recover,
        curves=curves,
        interleaved=interleaved,
        solved_rows=solved_rows,
        typical=Kept.of(examined, np.array([examined.typical()])),
        magnitudes=magnitudes,
        windows=windows.total,
        windows_examined=len(corners),
        windows_flat=len(corners) - len(examined.corners),
        faint_windows=_faint(examined.energies),
    )


def _train(
    examined: Examined, encoder: Encoder, plan: Plan, rng: np.random.Generator
) -> tuple[BasisPair, Curve] | tuple[None, None]:
    """The best bases for `trained` and its estimated curve, if there is enough to learn from."""
    has_covariance = plan.shard_trials is not None or encoder.N <= _LONGEST_COVARIANCE
    if candidates := learn_bases(examined, has_covariance, rng):
        return best_basis(examined, encoder, candidates, plan.conditions.target_db, rng)
    return None, None


def _may_win(pilots: Collection[Curve], projections: Collection[Curve], target_db: float) -> bool:
    """Whether a quick estimate of some sparse method beats the projections by some measure."""
    target = error_at(target_db)
    return any(
        min(it.needs(target, overall) for it in pilots)
        < min(it.needs(target, overall) for it in projections)
        for overall in (False, True)
    )


def _faint(energies: Floats) -> tuple[float, float]:
    """The faint windows' share of the windows and of the energy.

    If hardly any are faint, it is those of the fainter half.
    """
    is_faint = energies < _FAINT * energies.mean()
    if is_faint.mean() < 0.05:
        is_faint = energies <= np.median(energies)
    return float(is_faint.mean()), float(energies[is_faint].sum() / energies.sum())
