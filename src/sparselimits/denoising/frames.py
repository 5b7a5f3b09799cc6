"""Frames: N × M matrices whose columns, the atoms, have unit length."""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats, finite_array, whole_number

# Cosines are computed for this many atoms at a time, because all M² of them may not fit in memory.
_TILE = 256


def unit_atoms(dictionary: ArrayLike) -> Floats:
    """Return the dictionary with each column scaled to unit length. A zero column stays zero."""
    atoms = finite_array("the dictionary", dictionary)
    if atoms.ndim != 2 or atoms.size == 0:
        raise ValueError(f"the dictionary must be an N × M matrix, but has shape {atoms.shape}")
    # Dividing by the peak first keeps the squares from overflowing or vanishing.
    peaks = np.abs(atoms).max(axis=0)
    atoms = atoms / np.where(peaks > 0, peaks, 1)
    return atoms / np.maximum(np.linalg.norm(atoms, axis=0), 1)


def random_frame(rng: np.random.Generator, N: int, M: int) -> Floats:
    """Draw M independent atoms, uniformly from the unit sphere in R^N (thesis, section 4.1).

    Parameters
    ----------
    rng : numpy.random.Generator
        The source of randomness.
    N, M : int
        The dimension and the number of atoms, each at least 1.

    Returns
    -------
    ndarray, shape (N, M)
        The atoms, as columns.

    Raises
    ------
    ValueError
        If `rng` is not a generator, or a size is not a positive whole number.
    """
    if not hasattr(rng, "standard_normal"):
        raise ValueError(f"rng must be a generator such as np.random.default_rng(0), not {rng!r}")
    return unit_atoms(rng.standard_normal((whole_number("N", N, 1), whole_number("M", M, 1))))


def coherence(dictionary: ArrayLike) -> float:
    """Return the largest |cosine| of the angle between two atoms.

    Parameters
    ----------
    dictionary : array_like, shape (N, M)
        The atoms, as columns of any length. Zero columns are ignored.

    Returns
    -------
    float
        The coherence, from 0 for orthogonal atoms to 1 if two are parallel.

    Raises
    ------
    ValueError
        If the dictionary is not a matrix of finite real numbers.

    Examples
    --------
    >>> round(coherence([[1, 0, 3], [0, 1, 4]]), 6)
    0.8
    """
    atoms = unit_atoms(dictionary)
    # Up to sign, unit vectors with a given cosine are √(2 − 2 cos) apart. So atoms whose first
    # entries differ in size by more than that cannot beat the largest cosine so far. Sorting by
    # that entry lets the loop skip them.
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
    """Return the smallest angle between the lines of two atoms.

    Parameters
    ----------
    dictionary : array_like, shape (N, M)
        The atoms, as columns of any length. Zero columns are ignored.

    Returns
    -------
    float
        The angle in degrees, from 0 to 90. Its cosine is the `coherence`.

    Raises
    ------
    ValueError
        If the dictionary is not a matrix of finite real numbers.
    """
    return angle_of(coherence(dictionary))


def angle_of(cosine: float) -> float:
    """Return the angle with this cosine, in degrees."""
    return float(np.degrees(np.arccos(cosine)))


def sparse_signals(rng: np.random.Generator, frame: Floats, K: int, count: int) -> Floats:
    """Draw `count` rows of unit length, each a Gaussian combination of K random atoms."""
    N, M = frame.shape
    support = np.empty((K, count), dtype=np.int64)
    signals = np.zeros((count, N))
    for k, top in enumerate(range(M - K, M)):  # Floyd's sampling without replacement
        drawn = rng.integers(top + 1, size=count)
        support[k] = np.where((support[:k] == drawn).any(axis=0), top, drawn)
        signals += rng.standard_normal((count, 1)) * frame.T[support[k]]
    return signals / np.linalg.norm(signals, axis=1, keepdims=True)
