"""The *survey*: the part of a study that needs all the windows, and runs when the data is read.

The survey chooses the transform, trains and scores the linear methods, and picks the windows that
the other methods will recover. It passes over the windows several times and never holds them all,
so its memory does not grow with their number.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sparselimits.compressibility.patches import Transform, TransformName
from sparselimits.numerics.arrays import Integers
from sparselimits.pipeline.experiment import Data
from sparselimits.pipeline.montecarlo import stream
from sparselimits.studies.reading.examined import Examined, examine
from sparselimits.studies.reading.learning import learn_bases
from sparselimits.studies.reading.long_windows import recover_long
from sparselimits.studies.reading.projections import project
from sparselimits.studies.reading.records import ArrayRecord, FloatsField, IntegersField
from sparselimits.studies.reading.sampling import Curve, Sample
from sparselimits.studies.reading.windows import ARRAY, Windows
from sparselimits.studies.recovery.conditions import Conditions, error_at
from sparselimits.studies.recovery.contest import quick_contest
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
_PILOT_PREDICTIONS, _PILOT_SOLVES = 200, 60
# A transform ties with the best one if it needs at most this many times its measurements.
_TIE_AT_TARGET, _TIE_AT_10_DB = 1.02, 1.1


class Plan(NamedTuple):
    """What the survey needs to know of the study."""

    conditions: Conditions
    data: Data  # holds the user's encoder, if there is one
    transforms: Sequence[TransformName]  # to choose from, in order of preference
    # This is whether to estimate the curve of ℓ¹ under each transform, even if there is only one.
    compared: bool
    # This many trials will be solved by later jobs (shards). It is None for long windows.
    shard_trials: int | None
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
        stack = Signals.of(transform.signals(self.values))
        stack.coefficients(transform)  # Transforming them together is far quicker.
        return (stack.one(index, half) for index, half in enumerate(self.halves.tolist()))


class Survey(ArrayRecord):
    """What the tables and the summary need to know of the windows."""

    transform: TransformName
    pilots: dict[TransformName, Curve]  # the quick estimates of ℓ¹ that chose the transform
    learned: BasisPair | None  # None if there was too little to learn from

    sample: Sample
    # Short windows are handed on, for later jobs to recover. Long windows would take too much room,
    # so the survey recovers them itself, and this is None.
    to_recover: Kept | None
    # These are the curves of `low_pass` and `trained` and, for long windows, of every method.
    curves: dict[str, Curve]
    # This is the curve of `trained` if it learns from all through the recording. It is found only
    # where ℓ¹ may win, to see whether that is because the recording changes halfway.
    interleaved: Curve | None
    solved_rows: int  # ℓ¹ is solved up to this m, and predicted beyond

    typical: Kept  # one window, for the picture
    magnitudes: FloatsField  # of the coefficients of all the windows, pooled and sorted
    windows: int
    windows_examined: int
    windows_flat: int


def survey(windows: Windows, plan: Plan) -> Survey | None:
    """Survey the windows, or give None if they are all flat under every transform."""
    conditions, rng = plan.conditions, stream(plan.seed, "windows")
    most = min(_MOST_WINDOWS, _MOST_VALUES // conditions.N, windows.total)
    corners = windows.consecutive(np.sort(rng.choice(windows.total, most, replace=False)))
    options = examine(windows, corners, [conditions.transform(name) for name in plan.transforms])
    if not options:
        return None
    pilots = {name: _pilot(each, plan) for name, each in options.items() if plan.compared}
    chosen = _best_transform(pilots, conditions.target_db) if pilots else plan.transforms[0]
    examined, encoder = options[chosen].halved(), conditions.encoder(chosen, plan.data)

    has_covariance = plan.shard_trials is not None or conditions.N <= _LONGEST_COVARIANCE
    candidates = learn_bases(examined, has_covariance, rng)
    projections, learned, magnitudes = project(examined, encoder, candidates, conditions, rng)

    if plan.shard_trials is None:
        target, to_recover = error_at(conditions.target_db), None
        sample, curves, solved_rows = recover_long(
            examined, encoder, learned, target, plan.asked_trials, plan.effort, rng
        )
    else:
        sample, curves, solved_rows = examined.sample(rng, plan.shard_trials), {}, encoder.most_rows
        to_recover = Kept.of(examined, sample.places)
    interleaved = None
    if learned is not None and _may_win(pilots.get(chosen), projections, conditions.target_db):
        interleaved = _trained_throughout(examined, encoder, has_covariance, plan)
    return Survey(
        transform=chosen,
        pilots=pilots,
        learned=learned,
        sample=sample,
        to_recover=to_recover,
        curves=curves | projections,
        interleaved=interleaved,
        solved_rows=solved_rows,
        typical=Kept.of(examined, np.array([examined.typical()])),
        magnitudes=magnitudes,
        windows=windows.total,
        windows_examined=len(corners),
        windows_flat=len(corners) - len(examined.corners),
    )


def _pilot(examined: Examined, plan: Plan) -> Curve:
    """A quick estimate of the curve of ℓ¹ under one transform."""
    contest = quick_contest(plan.conditions.encoder(examined.transform.name, plan.data))
    trials = _PILOT_PREDICTIONS
    if contest.solved_rows:
        trials = min(_PILOT_SOLVES, plan.shard_trials or _PILOT_SOLVES)
    rng = stream(plan.seed, "pilot")
    return examined.curves(contest, examined.sample(rng, trials), rng)["l1"]


def _may_win(pilot: Curve | None, projections: Mapping[str, Curve], target_db: float) -> bool:
    """Whether the quick estimate of ℓ¹, if there is one, beats the projections by some measure."""
    target = error_at(target_db)
    return pilot is None or any(
        all(pilot.needs(target, overall) < it.needs(target, overall) for it in projections.values())
        for overall in (False, True)
    )


def _trained_throughout(
    examined: Examined, encoder: Encoder, has_covariance: bool, plan: Plan
) -> Curve | None:
    """The curve of `trained` when each half consists of every other part of a recording."""
    is_recording = len(plan.conditions.shape) == 1 and np.ptp(examined.corners[:, ARRAY]) == 0
    if not is_recording:
        return None
    mixed, rng = examined.halved(_INTERLEAVED_PARTS), stream(plan.seed, "interleaved")
    candidates = learn_bases(mixed, has_covariance, rng)
    projections, _, _ = project(mixed, encoder, candidates, plan.conditions, rng)
    return projections.get("trained")


def _best_transform(pilots: Mapping[TransformName, Curve], target_db: float) -> TransformName:
    """Choose the transform under which ℓ¹ needs the fewest measurements for the target.

    A near tie is settled by the count for 10 dB, and then by the order of `pilots`. A difference of
    one measurement is always a tie, because a transform saves about that by leaving out the mean.
    """
    tied = list(pilots)
    for decibels, slack in ((target_db, _TIE_AT_TARGET), (10, _TIE_AT_10_DB)):
        counts = {name: pilots[name].needs(error_at(decibels)) for name in tied}
        least = min(counts.values())
        tied = [name for name in tied if counts[name] <= max(slack * least, least + 1)]
    return tied[0]
