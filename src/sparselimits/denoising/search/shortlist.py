"""For K = 1, a first pass in single precision, which has twice the lanes to a register.

It settles a batch only if each winner leads by more than rounding could account for. So the atoms
are those that double precision chooses.
"""

import math

import numpy as np
from numpy.typing import NDArray

from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.jit import inner
from sparselimits.numerics.vectors import (
    WIDTH,
    doubles,
    flags,
    load,
    maximum,
    singles,
    store,
    where,
)

Singles = NDArray[np.float32]

MOST_ATOMS = 2**24  # that single precision can count
_ROUNDING = 2.0**-23  # with unit φ, the error in φᵀy is under (N + 2) ‖y‖ times this


@inner
def round_atoms(atoms: Floats, inverses: Floats, M: int, rounded: Singles) -> None:
    """Write the atoms with unit length."""
    for c in range(0, M, WIDTH):
        shrinks = math.sqrt(load(inverses, c))
        for n in range(len(rounded)):
            store(rounded, n, c, load(atoms, n, c) * shrinks)


@inner
def find_clear_winners(
    atoms: Singles, M: int, batch: Floats, used: int, signals: Singles, winners: Floats
) -> bool:
    """Write the best atom for each of one vector of signals, and say whether all are certain."""
    N, squares = len(atoms), doubles(0)
    for n in range(N):
        store(signals, n * WIDTH, load(batch, n, 0))
        squares += load(batch, n, 0) * load(batch, n, 0)
    best = second = winner = singles(0)
    for j in range(0, M, 8):  # eight sums at once keep the multipliers busy
        c0 = c1 = c2 = c3 = c4 = c5 = c6 = c7 = singles(0)
        for n in range(N):
            y, a = load(signals, n * WIDTH), atoms[n, j:]
            c0, c1, c2, c3 = c0 + a[0] * y, c1 + a[1] * y, c2 + a[2] * y, c3 + a[3] * y
            c4, c5, c6, c7 = c4 + a[4] * y, c5 + a[5] * y, c6 + a[6] * y, c7 + a[7] * y
        atom = singles(j)
        for correlation in (c0, c1, c2, c3, c4, c5, c6, c7):
            size = abs(correlation)
            second = maximum(where(size > best, best, size), second)
            winner, best, atom = where(size > best, atom, winner), maximum(size, best), atom + 1
    store(winners, 0, winner)
    doubtful = doubles(best - second) <= 2 * (N + 2) * _ROUNDING * math.sqrt(squares)
    return flags(doubtful) & (1 << used) - 1 == 0
