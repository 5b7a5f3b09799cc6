"""Signals go through the search a batch at a time, one to each lane of a vector."""

import numpy as np

from sparselimits.kernels.jit import inline, inner, kernel
from sparselimits.kernels.search.shortlist import (
    LANES,
    empty_shortlist,
    find_clear_winners,
    round_atoms,
)
from sparselimits.kernels.search.subsets import DEPENDENT, empty_search, search, set_atoms
from sparselimits.kernels.vectors import (
    WIDTH,
    aligned_zeros,
    doubles,
    load,
    maximum,
    padded,
    store,
    total,
    where,
)
from sparselimits.numerics.arrays import Floats, Integers

_MOST_NUMBERS = 20_000_000  # held for a batch: a huge dictionary gets fewer lanes


@kernel
def approximate(dictionaries: Floats, signals: Floats, estimate: Floats, support: Integers) -> None:
    """Fill `estimate` and `support` for each dictionary's own signals."""
    count, N, M = dictionaries.shape
    T, K = support.shape[1], support.shape[2]
    lanes = _lanes(T, N, M, K)
    shortlisted = K == 1 and lanes > 1
    state = empty_search(N, M, K, lanes)
    shortlist = empty_shortlist(N * shortlisted, M * shortlisted)
    # The batch, what the winners leave of it, and their basis; in each, a last row of numbers.
    work = aligned_zeros(np.float64, K + 2, N + 1, lanes)
    for which in range(count):
        set_atoms(state, dictionaries[which])
        if shortlisted:
            round_atoms(shortlist, state.atoms[0], state.inverses[0], M)
        for first in range(0, T, lanes):
            part, batch = signals[which, first : first + lanes], work[0]
            if not _load(part, batch):
                raise ValueError("signals must be finite, but hold NaN or infinity")
            used, winners = len(part), state.winners
            if not (shortlisted and find_clear_winners(shortlist, M, batch, used, winners[0])):
                search(state, M, batch, used)
            _project(state.atoms[0, :N], winners, used, work)
            _unload(work[1], winners, used, estimate[which, first:], support[which, first:])


@inline
def _lanes(T: int, N: int, M: int, K: int) -> int:
    """Enough signals to share the work on the atoms, which grows with N, but few for the cache."""
    wanted = LANES if K == 1 else min(padded(16 * N), 256)
    affordable = (_MOST_NUMBERS // (K * M + (K + 2) * N)) & -WIDTH
    lanes = min(min(wanted, padded(T)), affordable)
    return lanes if lanes and T > 2 else 1


@inner
def _load(signals: Floats, batch: Floats) -> bool:
    """Write the signals as columns that peak at 1, over their peaks, and say if they are finite.

    A signal's scale does not change its subspace, but could overflow.
    """
    used, N = signals.shape
    for t in range(used):
        for n in range(N):
            batch[n, t] = signals[t, n]
    poison = doubles(0)
    for t in range(0, used, WIDTH):
        peaks = doubles(1e-300)
        for n in range(N):
            peaks = maximum(abs(load(batch, n, t)), peaks)
            poison += 0 * load(batch, n, t)  # stays 0 unless it meets NaN or infinity
        store(batch, N, t, peaks)
        shrinks = 1 / peaks
        for n in range(N):
            store(batch, n, t, load(batch, n, t) * shrinks)
    return total(poison) == 0


@inner
def _project(atoms: Floats, winners: Floats, used: int, work: Floats) -> None:
    """Leave in work[1] each signal's projection on its winners, by modified Gram-Schmidt."""
    N, batch, left, basis = len(atoms), work[0], work[1], work[2:]
    for k in range(len(basis)):
        for t in range(used):
            atom = np.uint64(np.int64(winners[k, t]))
            for n in range(N):
                basis[k, n, t] = atoms[n, atom]
    for t in range(0, used, WIDTH):
        for k in range(len(basis)):
            for earlier in range(k):
                _remove(basis[k], basis[earlier], t, basis[k])
            squares = doubles(0)
            for n in range(N):
                squares += load(basis, k, n, t) * load(basis, k, n, t)
            store(basis, k, N, t, where(squares > DEPENDENT, 1 / squares, 0))
            _remove(left if k else batch, basis[k], t, left)
        for n in range(N):
            store(left, n, t, (load(batch, n, t) - load(left, n, t)) * load(batch, N, t))


@inner
def _remove(vectors: Floats, directions: Floats, t: int, remainders: Floats) -> None:
    """Take from each vector its part along a direction, whose last row is 1 / squared length."""
    N, overlaps = len(vectors) - 1, doubles(0)
    for n in range(N):
        overlaps += load(vectors, n, t) * load(directions, n, t)
    overlaps = overlaps * load(directions, N, t)
    for n in range(N):
        store(remainders, n, t, load(vectors, n, t) - overlaps * load(directions, n, t))


@inner
def _unload(
    projections: Floats, winners: Floats, used: int, estimate: Floats, support: Integers
) -> None:
    for t in range(used):
        for k in range(support.shape[1]):
            support[t, k] = winners[k, t]
        for n in range(estimate.shape[1]):
            estimate[t, n] = projections[n, t]
