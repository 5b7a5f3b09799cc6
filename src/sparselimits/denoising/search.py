"""The optimal K-term approximation of equation (1.2), by exhaustive search."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.denoising.frames import unit_atoms
from sparselimits.numerics.arrays import Floats, Integers, real_array, whole_number
from sparselimits.numerics.limits import check_search


class SparseApproximation(NamedTuple):
    estimate: Floats  # T × N: the projection of each signal on its best subspace
    support: Integers  # T × K: the atoms that span it, in increasing order


def sparse_approximation(dictionary: ArrayLike, signals: ArrayLike, K: int) -> SparseApproximation:
    """The closest combination of K atoms to each signal: the thesis's equation (1.2).

    The search tries every subset of K atoms, so the result is optimal.

    Parameters
    ----------
    dictionary : array_like, shape (N, M)
        The atoms, one in each column. They may have any length, and may be zero, repeated or
        linearly dependent.
    signals : array_like, shape (T, N) or (N,)
        One signal in each row, or a single signal.
    K : int
        The number of atoms to combine, from 1 to M.

    Returns
    -------
    estimate : ndarray, shape (T, N) or (N,)
        The projection of each signal on the span of its best K atoms.
    support : ndarray of int, shape (T, K) or (K,)
        The indices of those atoms, in increasing order. Where several subsets tie, it is one of
        them. The two arrays come as a named tuple.

    Raises
    ------
    ValueError
        If the shapes do not match, an entry is complex, masked or not finite, or K is out of range.
        A search of more than 100 million subsets is also refused, and so is one whose K − 1 working
        copies of the dictionary would hold more than 100 million numbers.

    Examples
    --------
    >>> dictionary = [[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 0]]
    >>> found = sparse_approximation(dictionary, [2, 2.2, -1], K=2)
    >>> print(found.support, found.estimate.round(6))
    [2 3] [ 2.1  2.1 -1. ]
    """
    atoms, signals = unit_atoms(dictionary), real_array("signals", signals)
    N, M = atoms.shape
    K = whole_number("K", K, 1, M)
    check_search(N, M, K)
    if signals.ndim not in (1, 2) or signals.shape[-1] != N:
        raise ValueError(f"signals must be T × {N}, one to a row, but have shape {signals.shape}")
    return approximate_in(atoms, signals, K)


def approximate_in(frame: Floats, signals: Floats, K: int) -> SparseApproximation:
    """Search one N × M frame, for signals of shape (..., N). The arguments are not checked."""
    estimate, support = approximate_each(frame[None], signals.reshape(1, -1, len(frame)), K)
    return SparseApproximation(
        estimate.reshape(signals.shape), support.reshape(*signals.shape[:-1], K)
    )


def approximate_each(dictionaries: Floats, signals: Floats, K: int) -> SparseApproximation:
    """Search D dictionaries (D × N × M), each for its own T signals (D × T × N).

    The caller must have checked the shapes and K, and the atoms must have a length of order 1.
    """
    from sparselimits.kernels.search.batches import approximate  # numba is slow to import

    estimate = np.empty(signals.shape)
    support = np.zeros((*signals.shape[:2], K), dtype=np.int64)
    approximate(
        np.ascontiguousarray(dictionaries), np.ascontiguousarray(signals), estimate, support
    )
    return SparseApproximation(estimate, support)
