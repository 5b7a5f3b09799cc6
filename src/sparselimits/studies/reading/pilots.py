"""Quick tries on a few windows, which decide what a study runs in full."""

import math
from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from sparselimits.compressibility.patches import TransformName
from sparselimits.studies.reading.examined import Examined
from sparselimits.studies.reading.sampling import Curve
from sparselimits.studies.recovery.conditions import Conditions, error_at
from sparselimits.studies.recovery.contest import (
    SPARSE_MODELS,
    Contest,
    fine_rows,
    l1_rows,
    measurement_counts,
)
from sparselimits.studies.recovery.encoders import Encoder
from sparselimits.studies.recovery.methods.basis import BasisPair
from sparselimits.studies.recovery.methods.interface import Method
from sparselimits.studies.recovery.methods.linear import LeastSquares, Projection, Wiener
from sparselimits.studies.recovery.methods.sparse import L1

_CHEAP_TRIALS, _SOLVES, _FEWEST_TRIALS = 200, 60, 16
# Long windows are tried in smaller numbers, so that they hold about this many values.
_CHEAP_VALUES, _SOLVED_VALUES = 2**19, 6 * 1024
# A model is tried at these shares of the most measurements that could matter.
_MODEL_GRID = np.array([1, 2, 4, 7, 11, 16, 21, 26, 30, 32]) / 32
_TIE_AT_10_DB = 1.1  # A transform ties with the best if it needs at most this many times as much.
# A later candidate for the trained basis replaces the first only if it needs less than this share
# of the first one's measurements.
_BETTER_BASIS = 0.98
# A sparse model leads ℓ¹ clearly, and a linear decoder at all, with these shares of their counts.
_CLEAR_LEAD, _LEAD = 0.85, 0.97


def try_transform(
    examined: Examined, encoder: Encoder, most_solves: int | None, rng: np.random.Generator
) -> Curve:
    """Estimate the curve of ℓ¹, by a coarse prediction in place of solves under a Gaussian Φ."""
    if encoder.is_gaussian:
        l1, solved_rows = L1(measurement_counts(encoder.N, 64, 1.1), encoder, stride=6), 0
        trials = _CHEAP_TRIALS
    else:
        l1, solved_rows = L1(l1_rows(encoder, encoder.most_rows), encoder), encoder.most_rows
        trials = min(_SOLVES, most_solves or _SOLVES)
    contest = Contest(encoder, {"l1": l1}, solved_rows)
    return examined.curves(contest, examined.sample(rng, trials), rng)["l1"]


def best_transform(pilots: Mapping[TransformName, Curve], target_db: float) -> TransformName:
    """The transform under which ℓ¹ needs the fewest whole measurements for the target.

    A tie is settled by the count for 10 dB, and then by the order of `pilots`.
    """
    tied = list(pilots)
    for decibels, slack in ((target_db, 1), (10, _TIE_AT_10_DB)):
        counts = {name: math.ceil(pilots[name].needs(error_at(decibels))) for name in tied}
        tied = [name for name in tied if counts[name] <= slack * min(counts.values())]
    return tied[0]


def best_basis(
    examined: Examined,
    encoder: Encoder,
    candidates: Sequence[BasisPair],
    target_db: float,
    rng: np.random.Generator,
) -> tuple[BasisPair, Curve]:
    """The candidate for `trained` that needs the fewest measurements, and its estimated curve.

    They are ranked by the geometric mean of their counts under the two measures of the error.
    """
    rows, target = fine_rows(encoder.N), error_at(target_db)
    methods = {str(index): Projection(rows, encoder, each) for index, each in enumerate(candidates)}
    trials = min(_CHEAP_TRIALS, max(_CHEAP_VALUES // encoder.N, _FEWEST_TRIALS))
    sample = examined.sample(rng, trials)
    curves = list(examined.curves(Contest(encoder, methods, 0), sample, rng).values())
    counts = np.sqrt([each.needs(target) * each.needs(target, overall=True) for each in curves])
    counts[0] *= _BETTER_BASIS
    best = int(counts.argmin())
    return candidates[best], curves[best]


def models_that_matter(
    examined: Examined,
    encoder: Encoder,
    names: Sequence[str],
    pilot: Curve,
    learned: BasisPair | None,
    conditions: Conditions,
    rng: np.random.Generator,
) -> dict[str, Curve]:
    """Try these SPARSE_MODELS beside ℓ¹, and return the rough curves of those to run in full.

    A model matters if, for some target and measure, it is the best sparse method and either leads
    ℓ¹ clearly or leads the linear decoder too, and so might change the verdict. `pilot` is the
    estimated curve of ℓ¹. Solves are slow at large m, so they stop somewhat past what it needs.
    """
    goals = list(product(map(error_at, conditions.targets.values()), (False, True)))
    most = min(encoder.most_rows, encoder.N - 1, 1.5 * max(pilot.needs(*goal) for goal in goals))
    rows = np.unique(np.ceil(most * _MODEL_GRID).astype(np.int64))
    methods: dict[str, Method] = {"l1": L1(rows, encoder)}
    methods |= {name: SPARSE_MODELS[name](rows, encoder) for name in names}
    methods["linear"] = Wiener(rows, encoder, learned) if learned else LeastSquares(rows, encoder)
    sample = examined.sample(rng, min(_FEWEST_TRIALS, _SOLVED_VALUES // encoder.N))
    curves = examined.curves(Contest(encoder, methods, int(rows[-1])), sample, rng)
    chosen = set()
    for goal in goals:
        # Methods that are far from the target all count alike.
        counts = {name: min(each.needs(*goal), 1.5 * most) for name, each in curves.items()}
        best, l1 = min(names, key=counts.__getitem__), counts["l1"]
        if counts[best] < max(_CLEAR_LEAD * l1, min(l1, _LEAD * counts["linear"])):
            chosen.add(best)
    return {name: curves[name] for name in names if name in chosen}
