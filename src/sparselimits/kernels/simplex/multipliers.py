"""Recovering the multipliers λ from z = Aᵀλ, for every problem of a sweep at once.

The tableau keeps z but not λ, which the certificate needs. Finding λ means writing z as a
combination of the rows of A, and the columns of the final basis are enough to determine it.

So we build a matrix on those columns, called the *stack*. It starts with a row for each problem (or
*rate*) of the sweep, which holds the change of z from the start to that problem's optimum. Below
come the rows of A that are in use, with the earliest at the bottom. Gaussian elimination from the
bottom upward, with column pivoting, then writes each row of the stack as a combination of the
reduced rows below it. Each problem used only the earliest rows of A, which are the lowest in the
stack, so the same elimination serves every problem.
"""

import numpy as np

from sparselimits.kernels.jit import inline, inner
from sparselimits.kernels.simplex import delayed
from sparselimits.kernels.simplex.delayed import Delayed
from sparselimits.kernels.simplex.pivoting import Path
from sparselimits.kernels.simplex.scaling import Scaling
from sparselimits.kernels.simplex.tableau import Tableau
from sparselimits.kernels.vectors import WIDTH, argmax, doubles, load, store, total
from sparselimits.numerics.arrays import Floats


@inline
def find_multipliers(Phi: Floats, scaling: Scaling, path: Path, tableau: Tableau) -> None:
    """Complete `path.multipliers`, by adding to the starting λ its change up to each rate.

    The work is done in the memory of `tableau`, whose contents are lost.
    """
    stack, size = tableau.T, path.ranks.size + path.ranks[-1]
    delayed.clear(stack, size, size)
    _fill(stack.entries, Phi, scaling, path)
    _eliminate(stack, size, path.ranks[-1], tableau.row, tableau.d, tableau.spare)
    _substitute(stack.entries, size, path, tableau.spare)


@inner
def _fill(stack: Floats, Phi: Floats, scaling: Scaling, path: Path) -> None:
    """Write the stack that the module's docstring describes, which is (rates + rank) × rank."""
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
def _eliminate(
    stack: Delayed, size: int, rank: int, row: Floats, column: Floats, spare: Floats
) -> None:
    """Run Gaussian elimination upward, with the lowest `rank` of the stack's `size` rows as pivots.

    Once row i has served as a pivot, it is overwritten by the multiples of it that were subtracted
    from each of the rows above. The last three arguments are padded vectors for scratch work.
    """
    for step in range(rank):
        i, width = size - 1 - step, rank - step
        delayed.read_row(stack, i, width, row)
        delayed.clear_row(stack, i, width)
        for c in range(0, width, WIDTH):
            store(spare, c, abs(load(row, c)))
        j = argmax(spare, width)
        if j < 0:
            return  # The basis is singular, so the certificate will fail.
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
    """Solve a triangular system for each rate, to turn `multiples` of reduced rows into λ."""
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
