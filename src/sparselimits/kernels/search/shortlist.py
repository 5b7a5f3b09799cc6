"""A fast first pass of the search for K = 1, in single precision.

A register holds twice as many numbers in single precision as in double. The pass is accepted only
if, for every signal of the batch, the best atom leads the second best by more than rounding could
account for. Otherwise the batch is searched again in double precision. So the winners are always
those that double precision would choose.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sparselimits.kernels.jit import inline, inner
from sparselimits.kernels.vectors import (
    WIDTH,
    aligned_zeros,
    doubles,
    flags,
    lanes,
    load,
    maximum,
    padded,
    singles,
    store,
    where,
)
from sparselimits.numerics.arrays import Floats

Singles = NDArray[np.float32]

LANES = 2 * WIDTH  # the number of signals in a batch
_ROUNDING = 2.0**-23  # For a unit atom φ, the error in φᵀy is under (N + 2) ‖y‖ times this.


class Shortlist(NamedTuple):
    """Copies of the atoms and of a batch of signals in single precision, and their products."""

    atoms: Singles  # N × M, of unit length
    signals: Singles  # N × LANES
    correlations: Singles  # M × LANES


@inline
def empty_shortlist(N: int, M: int) -> Shortlist:
    return Shortlist(
        aligned_zeros(np.float32, N, M),
        aligned_zeros(np.float32, N, LANES),
        aligned_zeros(np.float32, padded(M), LANES),
    )


@inner
def round_atoms(shortlist: Shortlist, atoms: Floats, inverses: Floats, M: int) -> None:
    """Store the N × M `atoms` at unit length, where `inverses` is 1 / their squared lengths."""
    for c in range(0, M, WIDTH):
        shrinks = math.sqrt(load(inverses, c))
        for n in range(len(shortlist.atoms)):
            store(shortlist.atoms, n, c, load(atoms, n, c) * shrinks)


@inner
def find_clear_winners(
    shortlist: Shortlist, M: int, batch: Floats, used: int, winners: Floats
) -> bool:
    """Write each signal's best atom into `winners`, and return whether all of them are certain.

    The signals are the first `used` columns of `batch`.
    """
    N = len(shortlist.signals)
    for t in range(0, used, WIDTH):
        for n in range(N):
            store(shortlist.signals, n, t, load(batch, n, t))
    _correlate(shortlist, M)
    for t in range(0, used, WIDTH):
        # The atoms' indices are held in single precision, which is exact up to 2²⁴. A search in
        # batches never has that many atoms.
        best = second = winner = atom = singles(0)
        for j in range(M):
            size = abs(load(shortlist.correlations, j, t))
            second = maximum(where(size > best, best, size), second)
            winner, best, atom = where(size > best, atom, winner), maximum(size, best), atom + 1
        store(winners, t, winner)
        squares = doubles(0)
        for n in range(N):
            squares += load(batch, n, t) * load(batch, n, t)
        doubtful = doubles(best - second) <= 2 * (N + 2) * _ROUNDING * math.sqrt(squares)
        if flags(doubtful & (lanes() <= used - 1 - t)):
            return False
    return True


@inner
def _correlate(shortlist: Shortlist, M: int) -> None:
    """Fill `shortlist.correlations`.

    Each pass of the loop multiplies four atoms by two vectors of signals. That gives the processor
    eight independent sums to work on, so that it never waits for the result of one.
    """
    atoms, signals, correlations = shortlist
    for j in range(0, M, 4):
        a0 = a1 = a2 = a3 = b0 = b1 = b2 = b3 = singles(0)
        for n in range(len(atoms)):
            a, b = load(signals, n, 0), load(signals, n, WIDTH)
            a0, b0 = a0 + atoms[n, j] * a, b0 + atoms[n, j] * b
            a1, b1 = a1 + atoms[n, j + 1] * a, b1 + atoms[n, j + 1] * b
            a2, b2 = a2 + atoms[n, j + 2] * a, b2 + atoms[n, j + 2] * b
            a3, b3 = a3 + atoms[n, j + 3] * a, b3 + atoms[n, j + 3] * b
        store(correlations, j, 0, a0)
        store(correlations, j, WIDTH, b0)
        store(correlations, j + 1, 0, a1)
        store(correlations, j + 1, WIDTH, b1)
        store(correlations, j + 2, 0, a2)
        store(correlations, j + 2, WIDTH, b2)
        store(correlations, j + 3, 0, a3)
        store(correlations, j + 3, WIDTH, b3)
