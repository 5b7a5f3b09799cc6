"""The kernel behind `sparse_approximation`, which treats a batch of signals at a time.

A batch holds its signals as columns. So each lane (position) of a vector belongs to one signal, and
one instruction works on many signals; see `kernels.vectors`.
"""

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

# A batch's arrays may hold this many numbers, so a huge dictionary gets smaller batches.
_MOST_NUMBERS = 20_000_000


@kernel
def approximate(dictionaries: Floats, signals: Floats, estimate: Floats, support: Integers) -> None:
    """Approximate the T signals of each of D dictionaries by their best K atoms.

    dictionaries   D × N × M, with atoms whose length is of order 1
    signals        D × T × N
    estimate       D × T × N, to be filled with each signal's projection on the span of its winners
    support        D × T × K, to be filled with the winners, in increasing order

    Raises ValueError if a signal is not finite.
    """
    count, N, M = dictionaries.shape
    T, K = support.shape[1], support.shape[2]
    lanes = _lanes(T, N, M, K)
    shortlisted = K == 1 and lanes > 1
    state = empty_search(N, M, K, lanes)
    shortlist = empty_shortlist(N * shortlisted, M * shortlisted)
    # Each layer of `work` holds a column of N entries for each signal, and one more number in row
    # N. Layer 0 has the signals, layer 1 their projections, and the other K an orthogonal basis of
    # each signal's winners.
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
    """The number of signals in a batch, or 1 if they are better searched alone.

    The signals of a batch share the work on the atoms, which grows with N. But the correlations of
    a large batch no longer fit in the cache.
    """
    wanted = LANES if K == 1 else min(padded(16 * N), 256)
    affordable = (_MOST_NUMBERS // (K * M + (K + 2) * N)) & -WIDTH
    lanes = min(min(wanted, padded(T)), affordable)
    return lanes if lanes and T > 2 else 1


@inner
def _load(signals: Floats, batch: Floats) -> bool:
    """Copy the rows of `signals` into the columns of `batch`, and return whether all are finite.

    Each signal is divided by its largest magnitude, which is kept in row N. That does not change
    its winners, and keeps its squares from overflowing.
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
            poison += 0 * load(batch, n, t)  # This stays 0 unless it meets NaN or infinity.
        store(batch, N, t, peaks)
        shrinks = 1 / peaks
        for n in range(N):
            store(batch, n, t, load(batch, n, t) * shrinks)
    return total(poison) == 0


@inner
def _project(atoms: Floats, winners: Floats, used: int, work: Floats) -> None:
    """Write each signal's projection on its winners into `work[1]`, at the signal's own scale.

    The winners are orthogonalised by the modified Gram-Schmidt method, and removed from the signal
    one by one. The projection is the signal less what is left.
    """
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
    """In the WIDTH columns from t on, subtract from each vector its part along its direction.

    All three arrays have N + 1 rows, and the last row of `directions` is 1 / its squared length.
    """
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
    """Copy the results for `used` signals from the batch's columns into the caller's rows."""
    for t in range(used):
        for k in range(support.shape[1]):
            support[t, k] = winners[k, t]
        for n in range(estimate.shape[1]):
            estimate[t, n] = projections[n, t]
