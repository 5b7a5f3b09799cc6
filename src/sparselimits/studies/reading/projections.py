"""The results that are cheap enough to compute on every window, without taking a sample.

These are the errors of the methods `low_pass` and `trained`, which project a window onto m vectors
of a basis, and the pooled magnitudes of the windows' coefficients.
"""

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


def project(
    examined: Examined,
    encoder: Encoder,
    learned: BasisPair | None,
    conditions: Conditions,
    rng: np.random.Generator,
) -> tuple[dict[str, Curve], Floats]:
    """Return the curves of `low_pass` and `trained`, and the sorted magnitudes."""
    count, every_m = examined.energies.size, np.arange(1, encoder.N + 1)
    methods = {"low_pass": low_pass(every_m, encoder)}
    if learned is not None:
        methods["trained"] = Projection(every_m, encoder, learned)
    weights = np.array([np.full(count, 1 / count), examined.energies / examined.energies.sum()])
    # The axes are the half of the data, the measure and the vector of the basis.
    sums, pooled = {name: np.zeros((2, len(weights), encoder.N)) for name in methods}, []
    for places, signals in examined.stacks(np.arange(count)):
        for name, method in methods.items():
            sums[name][signals.half] += weights[:, places] @ method.energy_shares(signals)
        magnitudes = _magnitudes(signals, examined.transform).ravel()
        pooled.append(thinned(rng, magnitudes, MOST_POOLED / (count * encoder.N)))
    curves = {}
    for name, method in methods.items():
        first, second = (method.errors_from_shares(sums[name][half], half) for half in (0, 1))
        curves[name] = _curve(first + second, conditions)
    magnitudes = np.concatenate(pooled)
    magnitudes.sort()
    return curves, magnitudes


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


def _curve(errors: Floats, conditions: Conditions) -> Curve:
    """From each measure's errors at every m, keep a grid of m and the two around each target."""
    targets = [error_at(each) for each in conditions.targets.values()]
    last_above = [(measure > target).sum() for measure in errors for target in targets]
    around = np.clip(np.add.outer(last_above, [0, 1]), 1, conditions.N)
    rows = np.union1d(fine_rows(conditions.N), around)
    mean, overall = (Mean(error=measure[rows - 1]) for measure in errors)
    return Curve(rows=rows, mean=mean, overall=overall)
