"""Training the linear methods, by estimating the windows' covariance in each half of the data.

Every window is scaled to unit norm first, so that each counts alike whatever its energy. What is
learned from one half is used only on the other half. If a method were scored on the windows that it
learned from, even white noise would look compressible.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sparselimits.compressibility.patches import Transform, TransformName
from sparselimits.numerics.arrays import Floats
from sparselimits.studies.reading.examined import Examined
from sparselimits.studies.reading.windows import Corners, Windows
from sparselimits.studies.recovery.methods.basis import Basis, BasisPair
from sparselimits.studies.recovery.signals import Signals

FEWEST_IN_A_HALF = 2  # If a half has fewer non-flat windows than this, nothing is trained.

_TRAINING_VALUES = 2**22  # This many values are learned from, if the half has enough windows.
_WINDOWS_PER_DIMENSION = 8  # A full covariance needs at least this many times N windows.
_FEWEST_LONG_WINDOWS = 16
_FLOOR = 1e-12  # No variance is taken to be below this share of the largest.


def learn_bases(examined: Examined, full: bool, rng: np.random.Generator) -> list[BasisPair]:
    """Learn candidate bases for the linear methods, or none if there are too few windows.

    Each candidate is a pair of bases, one for use on each half of the data. The first candidate is
    learned from windows that start anywhere and may overlap, of which there are many. The remaining
    candidates are learned from the consecutive windows that the study recovers. These do better if
    events happen at fixed positions in a window, as when each window holds a decay that starts at
    its first value.

    If `full` is true, a basis consists of the eigenvectors of the covariance matrix. Otherwise, for
    windows that are too long for that, it is a fixed transform with the mean energy of each
    coefficient. The first candidate is then the DCT, and the others are the DCT, the wavelet and no
    transform.
    """
    windows, transform = examined.windows, examined.transform
    halves = [examined.corners[examined.halves == half] for half in (0, 1)]
    if min(map(len, halves)) < FEWEST_IN_A_HALF:
        return []
    N = math.prod(transform.shape)
    most = max(_TRAINING_VALUES // N, _WINDOWS_PER_DIMENSION * N if full else _FEWEST_LONG_WINDOWS)
    # A lesson is a set of windows to learn from. Lessons 0 and 1 are the overlapping windows of
    # each half, and lessons 2 and 3 are the consecutive ones.
    lessons = [windows.overlapping(rng, half, most) for half in (0, 1)]
    lessons += [half[np.sort(rng.permutation(len(half))[:most])] for half in halves]

    def learners(*names: TransformName) -> list[_Learner]:
        if full:
            return [_Covariance(replace(transform, name="none"))]
        return [_Energies(replace(transform, name=name)) for name in names]

    # In overlapping windows an event may lie anywhere, so only the DCT is tried on them.
    students = [learners("dct") for _ in halves]
    students += [learners("dct", "wavelet", "none") for _ in halves]
    for lesson, signals in _unit_signals(windows, lessons, transform):
        for learner in students[lesson]:
            learner.add(signals)
    from_first, from_second = students[0] + students[2], students[1] + students[3]
    return [
        (second.basis(), first.basis())
        for first, second in zip(from_first, from_second, strict=True)
        if first.count and second.count
    ]


def _unit_signals(
    windows: Windows, lessons: list[Corners], transform: Transform
) -> Iterator[tuple[int, Floats]]:
    """Yield the index of a set of windows in `lessons`, and a stack of them scaled to unit norm."""
    lesson_of = np.repeat(np.arange(len(lessons)), [len(each) for each in lessons])
    for positions, chunk in windows.take(np.concatenate(lessons)):
        signals = Signals.of(transform.signals(chunk))
        for lesson in np.unique(lesson_of[positions]):
            wanted = (lesson_of[positions] == lesson) & (signals.energy > 0)
            yield lesson, signals.values[wanted] / np.sqrt(signals.energy[wanted, None])


class _Energies:
    """Learns the mean energy of each of a transform's coefficients."""

    def __init__(self, transform: Transform) -> None:
        self._transform, self.count = transform, 0
        self._sums = np.zeros(math.prod(transform.shape))

    def add(self, signals: Floats) -> None:
        if len(signals):
            self._sums += (self._transform.coefficients(signals) ** 2).sum(axis=0)
            self.count += len(signals)

    def basis(self) -> Basis:
        return Basis(transform=self._transform, variances=_as_shares(self._sums))


class _Covariance:
    """Learns the whole covariance matrix."""

    def __init__(self, transform: Transform) -> None:
        self._transform, self.count = transform, 0
        self._sums = np.zeros((math.prod(transform.shape),) * 2)

    def add(self, signals: Floats) -> None:
        self._sums += signals.T @ signals
        self.count += len(signals)

    def basis(self) -> Basis:
        rising, vectors = np.linalg.eigh(self._sums)
        if (unseen := rising.size - self.count) > 0:
            # Fewer windows than dimensions leave some directions unseen. Together these are given
            # the variance of the faintest direction that was seen.
            rising[:unseen] = rising[unseen] / unseen
        return Basis(transform=self._transform, vectors=vectors.T, variances=_as_shares(rising))


_Learner = _Energies | _Covariance


def _as_shares(variances: Floats) -> Floats:
    variances = np.maximum(variances, _FLOOR * variances.max())
    return variances / variances.sum()
