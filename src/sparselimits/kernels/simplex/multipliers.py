"""The multipliers λ with Aᵀλ = z, for all the rates from one Gaussian elimination.

The tableau drops the columns that would hold λ. So stack each rate's change of z over the rows of
A, both on the columns of the last basis, with the earliest row of A at the bottom. Eliminate
upward, with column pivoting. That writes every row as a combination of the reduced rows below it,
and a rate needs only the rows that it had.
"""

import numpy as np

from sparselimits.kernels.jit import inline, inner
from sparselimits.kernels.simplex import delayed
from sparselimits.kernels.simplex.delayed import Delayed
from sparselimits.kernels.simplex.pivoting import Path
from sparselimits.kernels.simplex.scaling import Scaling
from sparselimits.kernels.vectors import WIDTH, aligned_zeros, argmax, doubles, load, store, total
from sparselimits.numerics.arrays import Floats


@inline
def find_multipliers(Phi: Floats, scaling: Scaling, path: Path) -> None:
    """Add to each row of `path.multipliers` the λ that takes z from the start to that rate's."""
    size = path.ranks.size + path.ranks[-1]
    stack, room = delayed.zeros(size, size), aligned_zeros(np.float64, 3, size)
    _fill(stack.entries, Phi, scaling, path)
    _eliminate(stack, size, path.ranks[-1], room)
    _substitute(stack.entries, size, path, room[0])


@inner
def _fill(stack: Floats, Phi: Floats, scaling: Scaling, path: Path) -> None:
    count, rank = path.ranks.size, path.ranks[-1]
    for rate in range(count):
        for k in range(rank):
            j = np.uint64(path.basis[k])
            stack[rate, k] = path.duals[rate, j] - path.start[j]
    for place in range(count, count + rank):
        i = path.equations[count + rank - 1 - place]
        shrink = scaling.rows[i]
        for k in range(rank):
            j = np.uint64(path.basis[k])
            stack[place, k] = Phi[i, j] * shrink * scaling.columns[j]


@inner
def _eliminate(stack: Delayed, size: int, rank: int, room: Floats) -> None:
    """Replace each row of A by the multiples of it that were taken from the rows above."""
    row, column, spare = room[0], room[1], room[2]
    for step in range(rank):
        i, width = size - 1 - step, rank - step
        delayed.read_row(stack, i, width, row)
        delayed.clear_row(stack, i, width)
        for c in range(0, width, WIDTH):
            store(spare, c, abs(load(row, c)))
        j = argmax(spare, width)
        if j < 0:
            return  # the basis is singular, and the certificate will fail
        inverse = 1 / row[j]
        delayed.take_column(stack, j, i, column)
        delayed.move_column(stack, width - 1, j, i, spare)
        row[j], row[width - 1] = row[width - 1], 0.0
        for c in range(0, i, WIDTH):
            store(column, c, inverse * load(column, c))
            store(stack.entries, i, c, load(column, c))
        delayed.subtract_outer(stack, column, row, i, width - 1)


@inner
def _substitute(multiples: Floats, size: int, path: Path, solved: Floats) -> None:
    for rate in range(path.ranks.size):
        for c in range(0, size, WIDTH):
            store(solved, c, 0.0)
        top = size - path.ranks[rate]
        for i in range(top, size):
            known = doubles(0)
            for c in range(top & -WIDTH, i, WIDTH):
                known += load(multiples, i, c) * load(solved, c)
            solved[i] = multiples[i, rate] - total(known)
            path.multipliers[rate, path.equations[size - 1 - i]] += solved[i]
