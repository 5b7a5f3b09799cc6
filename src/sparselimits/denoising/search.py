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
    """For each row of `signals`, the closest combination of K columns of `dictionary`.

    Atoms need not have unit length and may be repeated, zero or dependent. A search of more than
    100,000,000 subsets is refused. One signal of length N gives results without the first axis.
    """
    atoms, signals = unit_atoms(dictionary), real_array("signals", signals)
    N, M = atoms.shape
    K = whole_number("K", K, 1, M)
    check_search(N, M, K)
    if signals.ndim not in (1, 2) or signals.shape[-1] != N:
        raise ValueError(f"signals must be T × {N}, one to a row, but have shape {signals.shape}")
    return approximate_in(atoms, signals, K)


def approximate_in(frame: Floats, signals: Floats, K: int) -> SparseApproximation:
    """The search in one frame, for signals along the last axis. Nothing is checked."""
    estimate, support = approximate_each(frame[None], signals.reshape(1, -1, len(frame)), K)
    return SparseApproximation(
        estimate.reshape(signals.shape), support.reshape(*signals.shape[:-1], K)
    )


def approximate_each(dictionaries: Floats, signals: Floats, K: int) -> SparseApproximation:
    """The search for D dictionaries (D × N × M), each with its own signals (D × T × N).

    Nothing is checked, and atoms must have a length of order 1.
    """
    from sparselimits.kernels.search.batches import approximate  # numba is slow to import

    estimate = np.empty(signals.shape)
    support = np.zeros((*signals.shape[:2], K), dtype=np.int64)
    approximate(
        np.ascontiguousarray(dictionaries), np.ascontiguousarray(signals), estimate, support
    )
    return SparseApproximation(estimate, support)


def warm_up() -> None:
    sparse_approximation(np.eye(2), np.ones(2), 1)
