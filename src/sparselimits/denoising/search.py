"""The optimal K-term approximation of equation (1.2), by exhaustive search.

Subsets are visited depth first. Choosing an atom orthogonalises the later atoms against it, as
in modified Gram-Schmidt, and updates their correlations with the signals. The last atom of a
subset then costs two multiplications for each signal, whatever N and K are. A batch of signals
goes through together, one to each vector lane.
"""

from typing import NamedTuple

import numpy as np
from numba.core.types import uint64
from numpy.typing import ArrayLike

from sparselimits.denoising.frames import unit_atoms
from sparselimits.numerics.arrays import Floats, Integers, real_array, whole_number
from sparselimits.numerics.jit import allocating, kernel
from sparselimits.numerics.limits import check_search

WIDTH = 8
_LANES = 200  # not a power of two, whose rows would compete for a few sets of the cache
_MOST_CORRELATIONS = 20_000_000  # a huge dictionary gets fewer lanes
_DEPENDENT = 1e-16  # an atom with less squared length than this outside a span adds nothing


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
    estimate, support = approximate_each(atoms[None], signals.reshape(1, -1, N), K)
    return SparseApproximation(
        estimate.reshape(signals.shape), support.reshape(*signals.shape[:-1], K)
    )


def approximate_each(dictionaries: Floats, signals: Floats, K: int) -> SparseApproximation:
    """The search for D dictionaries (D × N × M), each with its own signals (D × T × N).

    Nothing is checked, and atoms must have a length of order 1.
    """
    estimate = np.empty(signals.shape)
    support = np.zeros((*signals.shape[:2], K), dtype=np.int64)
    _approximate(
        np.ascontiguousarray(dictionaries), np.ascontiguousarray(signals), estimate, support
    )
    return SparseApproximation(estimate, support)


def warm_up() -> None:
    sparse_approximation(np.eye(2), np.ones(2), 1)


@kernel
def _approximate(
    dictionaries: Floats, signals: Floats, estimate: Floats, support: Integers
) -> None:
    count, N, M = dictionaries.shape
    total, K = support.shape[1:]
    lanes = max(min(total, _LANES, _MOST_CORRELATIONS // (K * M) // WIDTH * WIDTH), 1)
    padded = -(-M // WIDTH) * WIDTH
    atoms = _aligned(K, N, padded)  # at each depth, what the chosen atoms leave of the others
    correlations = _aligned(max(K - 1, 1), padded, lanes)
    work, sizes, shrinks = _aligned(K + 2, N, lanes), np.empty(lanes), np.empty(lanes)
    batch, residuals, basis = work[0], work[1], work[2:]
    winners = np.empty((K, lanes), np.int64)
    for which in range(count):
        for n in range(N):
            for j in range(M):
                atoms[0, n, j] = dictionaries[which, n, j]
        for first in range(0, total, lanes):
            used = min(lanes, total - first)
            _load(signals[which, first : first + used], batch, sizes, shrinks)
            np.dot(atoms[0].T, batch, correlations[0])
            _search(atoms, M, correlations, winners)
            _project(atoms[0], winners, batch, residuals, basis)
            for n in range(N):
                for t in range(used):
                    batch[n, t] = (batch[n, t] - residuals[n, t]) * sizes[t]
            for t in range(used):
                for k in range(K):
                    support[which, first + t, k] = winners[k, t]
                for n in range(N):
                    estimate[which, first + t, n] = batch[n, t]


@allocating
def _aligned(depth: int, height: int, width: int) -> Floats:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = depth * height * width
    buffer = np.zeros(size + WIDTH)
    start = -(np.int64(buffer.ctypes.data) // 8) % WIDTH
    return buffer[start : start + size].reshape(depth, height, width)


@allocating
def _load(signals: Floats, batch: Floats, sizes: Floats, shrinks: Floats) -> None:
    """One signal to a lane. Its scale does not change its subspace, but could overflow."""
    used, N = signals.shape
    for t in range(used):
        size = 1e-300
        for n in range(N):
            size += abs(signals[t, n]) * (1 / N)
        if not size < np.inf:
            raise ValueError("signals must be finite, but hold NaN or infinity")
        sizes[t], shrinks[t] = size, 1 / size
    for n in range(N):
        for t in range(used):
            batch[n, t] = signals[t, n] * shrinks[t]


@allocating
def _search(atoms: Floats, M: int, correlations: Floats, winners: Integers) -> None:
    """Leave in `winners` the subset that captures the most energy in each lane."""
    K, _, padded = atoms.shape
    lanes = correlations.shape[2]
    tracks = _aligned(np.int64(1), K + 3, lanes)[0]
    energy, best, pulled, gain = tracks[:K], tracks[K], tracks[K + 1], tracks[K + 2]
    inverses, overlaps = np.empty((K, padded)), np.zeros(padded)
    chosen, last = np.empty(K, np.int64), np.empty(lanes, np.int64)
    for t in range(lanes):
        best[t] = -1.0
    depth, chosen[0] = np.int64(0), -1  # a literal 0 would compile each callee a second time
    _invert_lengths(atoms, depth, depth, inverses)
    while depth >= 0:
        i = chosen[depth] = chosen[depth] + 1
        if depth == K - 1:
            _best_last_atom(correlations, overlaps, pulled, inverses, i, M, gain, last)
            improved = 0
            for t in range(lanes):
                gain[t] += energy[depth, t]
                improved += gain[t] > best[t]
            for t in range(lanes if improved else 0):
                if gain[t] > best[t]:
                    best[t], winners[depth, t] = gain[t], last[t]
                    for k in range(depth):
                        winners[k, t] = chosen[k]
        if depth == K - 1 or i > M - K + depth:
            depth -= 1
            continue
        for t in range(lanes):
            pulled[t] = correlations[depth, i, t]
            energy[depth + 1, t] = energy[depth, t] + pulled[t] * pulled[t] * inverses[depth, i]
        _orthogonalise(atoms, depth, i, inverses[depth, i], overlaps)
        _invert_lengths(atoms, depth + 1, i + 1, inverses)
        if depth + 1 < K - 1:
            for j in range(uint64(i + 1), uint64(M)):
                source, target, overlap = (
                    correlations[depth, j],
                    correlations[depth + 1, j],
                    overlaps[j],
                )
                for t in range(lanes):
                    target[t] = source[t] - overlap * pulled[t]
        depth += 1
        chosen[depth] = i


@allocating
def _best_last_atom(
    correlations: Floats,
    overlaps: Floats,
    pulled: Floats,
    inverses: Floats,
    start: int,
    M: int,
    gain: Floats,
    last: Integers,
) -> None:
    """In each lane, the atom from `start` on that adds the most energy, and that energy.

    The correlations at this depth are formed on the fly from the depth above, and never stored.
    """
    c, weights = correlations[-1], inverses[-1]
    for t in range(gain.size):
        gain[t], last[t] = 0.0, start
    if gain.size < WIDTH:  # too few lanes to fill a vector
        for t in range(gain.size):
            u, found = pulled[t], (0.0, uint64(start))
            for j in range(uint64(start), uint64(M)):
                found = _better(found, j, c[j, t] - overlaps[j] * u, weights[j])
            gain[t], last[t] = found
        return
    # Four atoms at a time share the loads and stores. Past the end, the last one is repeated.
    for j0 in range(uint64(start), uint64(M), uint64(4)):
        end = uint64(M - 1)
        j1, j2, j3 = min(j0 + uint64(1), end), min(j0 + uint64(2), end), min(j0 + uint64(3), end)
        o0, o1, o2, o3 = overlaps[j0], overlaps[j1], overlaps[j2], overlaps[j3]
        w0, w1, w2, w3 = weights[j0], weights[j1], weights[j2], weights[j3]
        for t in range(gain.size):
            u, found = pulled[t], (gain[t], uint64(last[t]))
            found = _better(found, j0, c[j0, t] - o0 * u, w0)
            found = _better(found, j1, c[j1, t] - o1 * u, w1)
            found = _better(found, j2, c[j2, t] - o2 * u, w2)
            gain[t], last[t] = _better(found, j3, c[j3, t] - o3 * u, w3)


@allocating
def _better(
    found: tuple[float, int], atom: int, correlation: float, inverse: float
) -> tuple[float, int]:
    added = correlation * correlation * inverse
    return (added if added > found[0] else found[0]), (atom if added > found[0] else found[1])


@allocating
def _orthogonalise(atoms: Floats, depth: int, i: int, inverse: float, overlaps: Floats) -> None:
    """Take atom i out of the later atoms, and note in `overlaps` how much of it each held."""
    N, padded = atoms.shape[1:]
    later = range(uint64((i + 1) // WIDTH * WIDTH), uint64(padded))  # in whole vectors
    for j in later:
        overlaps[j] = atoms[depth, 0, i] * inverse * atoms[depth, 0, j]
    for n in range(1, N):
        weight = atoms[depth, n, i] * inverse
        for j in later:
            overlaps[j] += weight * atoms[depth, n, j]
    for n in range(N):
        entry, source, target = atoms[depth, n, i], atoms[depth, n], atoms[depth + 1, n]
        for j in later:
            target[j] = source[j] - entry * overlaps[j]


@allocating
def _invert_lengths(atoms: Floats, depth: int, start: int, inverses: Floats) -> None:
    """1 / squared length for the atoms from `start` on, or 0 for one that is dependent."""
    N, padded = atoms.shape[1:]
    later = range(uint64(start // WIDTH * WIDTH), uint64(padded))
    for j in later:
        inverses[depth, j] = atoms[depth, 0, j] * atoms[depth, 0, j]
    for n in range(1, N):
        for j in later:
            inverses[depth, j] += atoms[depth, n, j] * atoms[depth, n, j]
    for j in later:
        inverses[depth, j] = 1 / inverses[depth, j] if inverses[depth, j] > _DEPENDENT else 0.0


@allocating
def _project(
    atoms: Floats, winners: Integers, batch: Floats, residuals: Floats, basis: Floats
) -> None:
    """Leave in `residuals` what each lane's winners miss, by modified Gram-Schmidt."""
    K, N, lanes = basis.shape
    inverses, overlaps = np.empty((K, lanes)), np.empty(lanes)
    for n in range(N):
        for t in range(lanes):
            residuals[n, t] = batch[n, t]
    for k in range(K):
        for n in range(N):
            for t in range(lanes):
                basis[k, n, t] = atoms[n, uint64(winners[k, t])]
        for earlier in range(k):
            _remove(basis[k], basis[earlier], inverses[earlier], overlaps)
        _invert_lengths(basis, k, np.int64(0), inverses)
        _remove(residuals, basis[k], inverses[k], overlaps)


@allocating
def _remove(vectors: Floats, directions: Floats, inverses: Floats, overlaps: Floats) -> None:
    """In each lane, take the part along its direction out of its vector."""
    N, lanes = vectors.shape
    for t in range(lanes):
        overlaps[t] = 0.0
    for n in range(N):
        for t in range(lanes):
            overlaps[t] += vectors[n, t] * directions[n, t]
    for n in range(N):
        for t in range(lanes):
            vectors[n, t] -= overlaps[t] * inverses[t] * directions[n, t]
