"""Frames: N × M matrices whose columns, the atoms, have unit length."""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats, finite_array, whole_number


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
    """The largest |cosine| of the angle between two atoms."""
    atoms = unit_atoms(dictionary)
    largest = 0.0
    for first in range(0, atoms.shape[1], 256):  # the whole Gram matrix may not fit in memory
        cosines = atoms[:, first : first + 256].T @ atoms[:, first:]
        np.fill_diagonal(cosines, 0)
        largest = max(largest, float(np.abs(cosines).max()))
    return min(largest, 1.0)


def smallest_angle(dictionary: ArrayLike) -> float:
    """The smallest angle between the lines of two atoms, in degrees."""
    return float(np.degrees(np.arccos(coherence(dictionary))))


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
