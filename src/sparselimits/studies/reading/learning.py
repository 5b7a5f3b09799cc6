"""Training the linear methods, by estimating the windows' covariance in each half of the data.

Every window is scaled to unit norm first, so that each counts alike whatever its energy. What is
learned from one half is used only on the other half. If a method were scored on the windows that it
learned from, even white noise would look compressible.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import scipy

from sparselimits.compressibility.patches import Transform, TransformName
from sparselimits.numerics.arrays import Floats
from sparselimits.studies.reading.examined import Examined
from sparselimits.studies.reading.windows import Corners, Windows
from sparselimits.studies.recovery.methods.basis import Basis, BasisPair, Components
from sparselimits.studies.recovery.signals import Signals

FEWEST_WINDOWS = 4  # With fewer that are not flat, nothing is trained.

_TRAINING_VALUES = 2**22  # in each half, if it has enough windows
_WINDOWS_PER_DIMENSION = 8  # A full covariance needs at least this many times N windows.
_FEWEST_LONG_WINDOWS = 16
# A thin SVD takes at most this many windows, and this many values. The numbers are smaller for
# overlapping windows, which even a short recording has plenty of, and whose study should be quick.
_THIN_OVERLAPPING, _THIN_CONSECUTIVE = (128, 2**20), (512, 2**22)
_QR_BLOCK = 32
_FLOOR = 1e-12  # No variance is taken to be below this share of the largest.


def learn_bases(examined: Examined, full: bool, rng: np.random.Generator) -> list[BasisPair]:
    """Learn candidate bases for the linear methods, or none if there are too few windows.

    Each candidate is a pair of bases, one for use on each half of the data. The first candidate is
    learned from windows that start anywhere and may overlap, of which there are many. The remaining
    candidates are learned from the consecutive windows that the study recovers. These do better if
    events happen at fixed positions in a window, as when each window holds a decay that starts at
    its first value.

    If `full` is true, a basis consists of the eigenvectors of the covariance matrix. For windows
    that are too long for that, the candidates are the principal components of a few windows, and
    fixed transforms with the mean energy of each coefficient.
    """
    windows, transform = examined.windows, examined.transform
    halves = [examined.corners[examined.halves == half] for half in (0, 1)]
    if len(examined.corners) < FEWEST_WINDOWS or min(map(len, halves)) == 0:
        return []
    N = math.prod(transform.shape)
    most = max(_TRAINING_VALUES // N, _WINDOWS_PER_DIMENSION * N if full else _FEWEST_LONG_WINDOWS)
    # A lesson is a set of windows to learn from. Lessons 0 and 1 are the overlapping windows of
    # each half, and lessons 2 and 3 are the consecutive ones.
    lessons = [windows.overlapping(rng, half, most) for half in (0, 1)]
    lessons += [half[np.sort(rng.permutation(len(half))[:most])] for half in halves]

    def learners(lesson: Corners, thin: tuple[int, int], *names: TransformName) -> list[_Learner]:
        if full:
            return [_Covariance(N)]
        every = math.ceil(len(lesson) / min(thin[0], thin[1] // N))
        return [*(_Energies(replace(transform, name=name)) for name in names), _ThinSVD(every)]

    # In overlapping windows an event may lie anywhere, so of the transforms only the DCT is tried.
    students = [learners(each, _THIN_OVERLAPPING, "dct") for each in lessons[:2]]
    students += [learners(it, _THIN_CONSECUTIVE, "dct", "wavelet", "none") for it in lessons[2:]]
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
        signals = Signals.of_windows(chunk, transform)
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

    def __init__(self, N: int) -> None:
        self._sums, self.count = np.zeros((N, N)), 0

    def add(self, signals: Floats) -> None:
        self._sums += signals.T @ signals
        self.count += len(signals)

    def basis(self) -> Basis:
        rising, vectors = np.linalg.eigh(self._sums)
        variances = _with_unseen(rising[::-1][: self.count], rising.size)
        return Basis(transform=Components(vectors.T[::-1].copy()), variances=variances)


class _ThinSVD:
    """Learns the principal components of one window in `every`, which are fewer than N."""

    def __init__(self, every: int) -> None:
        self._every, self.count = every, 0
        self._kept: list[Floats] = []

    def add(self, signals: Floats) -> None:
        self._kept.append(signals[-self.count % self._every :: self._every].copy())
        self.count += len(signals)

    def basis(self) -> Basis:
        columns, self._kept = np.concatenate(self._kept).T, []
        N, k = columns.shape
        factors, blocks, _ = scipy.linalg.lapack.dgeqrt(min(_QR_BLOCK, k), columns, overwrite_a=1)
        R = np.triu(factors[:k])
        rising, vectors = np.linalg.eigh(R @ R.T)
        components = Components(vectors.T[::-1].copy(), (factors, blocks))
        return Basis(transform=components, variances=_with_unseen(rising[::-1], N))


_Learner = _Energies | _Covariance | _ThinSVD


def _with_unseen(falling: Floats, N: int) -> Floats:
    """The variances along all N directions, of which fewer windows than N leave some unseen.

    Together those are given the variance of the faintest direction that was seen.
    """
    unseen = N - falling.size
    return _as_shares(np.append(falling, np.full(unseen, falling[-1] / max(unseen, 1))))


def _as_shares(variances: Floats) -> Floats:
    variances = np.maximum(variances, _FLOOR * variances.max())
    return variances / variances.sum()
