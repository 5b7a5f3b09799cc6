"""Frames: N × M matrices whose columns, the atoms, have unit length."""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats, finite_array, whole_number

_TILE = 256  # atoms whose cosines stay in the cache, where all of them may not fit in memory


def unit_atoms(dictionary: ArrayLike) -> Floats:
    """The dictionary with each column scaled to unit length. A zero column stays zero."""
    atoms = finite_array("the dictionary", dictionary)
    if atoms.ndim != 2 or atoms.size == 0:
        raise ValueError(f"the dictionary must be an N × M matrix, but has shape {atoms.shape}")
    # Dividing by the peak first keeps the squares from overflowing or vanishing.
    peaks = np.abs(atoms).max(axis=0)
    atoms = atoms / np.where(peaks > 0, peaks, 1)
    return atoms / np.maximum(np.linalg.norm(atoms, axis=0), 1)


def random_frame(rng: np.random.Generator, N: int, M: int) -> Floats:
    """M independent atoms, uniform on the unit sphere (thesis, section 4.1)."""
    if not hasattr(rng, "standard_normal"):
        raise ValueError(f"rng must be a generator such as np.random.default_rng(0), not {rng!r}")
    return unit_atoms(rng.standard_normal((whole_number("N", N, 1), whole_number("M", M, 1))))


def coherence(dictionary: ArrayLike) -> float:
    """The largest |cosine| of the angle between two atoms.

    Lines with that cosine are √(2 − 2 cos) apart, so only atoms whose first entries are as close
    in size need be compared.
    """
    atoms = unit_atoms(dictionary)
    atoms = atoms[:, np.argsort(np.abs(atoms[0]))]
    sizes, largest = np.abs(atoms[0]), 0.0
    for first in range(0, sizes.size, _TILE):
        for other in range(first, sizes.size, _TILE):
            gap = sizes[other] - sizes[first : first + _TILE][-1]
            if gap > np.sqrt(2 - 2 * largest):
                break
            cosines = atoms[:, first : first + _TILE].T @ atoms[:, other : other + _TILE]
            if other == first:
                np.fill_diagonal(cosines, 0)
            largest = min(max(largest, cosines.max(), -cosines.min()), 1.0)
    return float(largest)


def smallest_angle(dictionary: ArrayLike) -> float:
    """The smallest angle between the lines of two atoms, in degrees."""
    return angle_of(coherence(dictionary))


def angle_of(cosine: float) -> float:
    """In degrees."""
    return float(np.degrees(np.arccos(cosine)))


def sparse_signals(rng: np.random.Generator, frame: Floats, K: int, count: int) -> Floats:
    """Unit-norm rows, each a Gaussian combination of K atoms chosen uniformly."""
    N, M = frame.shape
    support = np.empty((K, count), dtype=np.int64)
    signals = np.zeros((count, N))
    for k, top in enumerate(range(M - K, M)):  # Floyd's sampling without replacement
        drawn = rng.integers(top + 1, size=count)
        support[k] = np.where((support[:k] == drawn).any(axis=0), top, drawn)
        signals += rng.standard_normal((count, 1)) * frame.T[support[k]]
    return signals / np.linalg.norm(signals, axis=1, keepdims=True)
