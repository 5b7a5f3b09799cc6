"""The results that are cheap enough to compute on every window, without taking a sample.

These are the errors of the methods `low_pass` and `trained`, which project a window onto m vectors
of a basis, and the pooled magnitudes of the windows' coefficients.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sparselimits.compressibility.patches import Transform
from sparselimits.numerics.arrays import Floats
from sparselimits.studies.reading.examined import Examined
from sparselimits.studies.reading.sampling import Curve, Mean
from sparselimits.studies.reading.windows import CHUNK
from sparselimits.studies.recovery.conditions import Conditions, error_at
from sparselimits.studies.recovery.contest import fine_rows
from sparselimits.studies.recovery.encoders import Encoder
from sparselimits.studies.recovery.methods.basis import BasisPair
from sparselimits.studies.recovery.methods.linear import Projection, low_pass
from sparselimits.studies.recovery.signals import Signals

MOST_POOLED = 10_000_000

_ROUNDING = 1e-10  # A transform turns an exact zero into up to this share of the largest entry.
# A later candidate for the trained basis replaces the first only if it needs less than this share
# of the first one's measurements.
_CLEARLY_FEWER = 0.98


class Projected(NamedTuple):
    curves: dict[str, Curve]
    learned: BasisPair | None  # the candidate that `trained` uses
    magnitudes: Floats  # sorted


def project(
    examined: Examined,
    encoder: Encoder,
    candidates: Sequence[BasisPair],
    conditions: Conditions,
    rng: np.random.Generator,
) -> Projected:
    """Score `low_pass` and each candidate basis on all windows, and keep the best as `trained`."""
    count, every_m = examined.energies.size, np.arange(1, encoder.N + 1)
    methods = [low_pass(every_m, encoder), *(Projection(every_m, encoder, c) for c in candidates)]
    weights = np.array([np.full(count, 1 / count), examined.energies / examined.energies.sum()])
    # The axes are the method, the half of the data, the measure and the vector of the basis.
    sums, pooled = np.zeros((len(methods), 2, len(weights), encoder.N)), []
    for places, signals in examined.stacks(np.arange(count)):
        for by_half, method in zip(sums, methods, strict=True):
            by_half[signals.half] += weights[:, places] @ method.energy_shares(signals)
        magnitudes = _magnitudes(signals, examined.transform).ravel()
        pooled.append(thinned(rng, magnitudes, MOST_POOLED / (count * encoder.N)))
    means = (
        method.errors_from_shares(first, 0) + method.errors_from_shares(second, 1)
        for (first, second), method in zip(sums, methods, strict=True)
    )
    low, *trained = (_curve(mean, overall, conditions) for mean, overall in means)
    curves, learned = {"low_pass": low}, None
    if trained:
        best = _best(trained, error_at(conditions.target_db))
        curves["trained"], learned = trained[best], candidates[best]
    magnitudes = np.concatenate(pooled)
    magnitudes.sort()
    return Projected(curves, learned, magnitudes)


def thinned(rng: np.random.Generator, values: Floats, share: float) -> Floats:
    """Return a random subset with about this share of the values."""
    if share >= 1:
        return values
    pieces = np.array_split(values, values.size // CHUNK + 1)
    return np.concatenate([piece[rng.random(piece.size) < share] for piece in pieces])


def _magnitudes(signals: Signals, transform: Transform) -> Floats:
    magnitudes = np.abs(signals.coefficients(transform)) * signals.unit
    if transform.name == "none":
        return magnitudes
    magnitudes = magnitudes[:, 1:]  # The first coefficient is the mean, which was left out.
    return magnitudes * (magnitudes >= _ROUNDING * magnitudes.max(axis=1, keepdims=True))


def _curve(mean: Floats, overall: Floats, conditions: Conditions) -> Curve:
    """Make a `Curve` from errors at every m.

    It keeps a grid of m, and the two around each target.
    """
    targets = [error_at(each) for each in conditions.targets.values()]
    last_above = [(errors > target).sum() for errors in (mean, overall) for target in targets]
    around = np.clip(np.add.outer(last_above, [0, 1]), 1, conditions.N)
    rows = np.union1d(fine_rows(conditions.N), around)
    return Curve(rows=rows, mean=Mean(error=mean[rows - 1]), overall=Mean(error=overall[rows - 1]))


def _best(curves: Sequence[Curve], target: float) -> int:
    """The index of the curve that needs the fewest measurements to reach the error `target`.

    Curves are ranked by the geometric mean of their counts under the two measures of the error.
    """
    counts = np.sqrt([each.needs(target) * each.needs(target, overall=True) for each in curves])
    counts[0] *= _CLEARLY_FEWER
    return int(counts.argmin())
