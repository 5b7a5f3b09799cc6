"""The state of the method, and the two ways that it changes: by new rows, and by a pivot.

With basic variables B and non-basic ones N, the condensed tableau T says u_B = ū − T u_N. The dual
vector z = Aᵀλ has z_B = s and z_N = d = sᵀT. No variable is split in two, so T is only m × (N − m).

A new row comes with an artificial basic variable of weight 0, which leaves z as it was. So the
solution for the first m rows is a warm start for the next. An artificial variable that has left
the basis never returns, and T loses a column.
"""

from typing import NamedTuple

import numpy as np

from sparselimits.kernels.jit import inline, inner
from sparselimits.kernels.products import TILE, subtract_product
from sparselimits.kernels.simplex import delayed, sketch
from sparselimits.kernels.simplex.delayed import Delayed
from sparselimits.kernels.simplex.scaling import Scaling
from sparselimits.kernels.simplex.sketch import Sketch
from sparselimits.kernels.vectors import WIDTH, aligned_zeros, load, load_unpadded, store
from sparselimits.numerics.arrays import Floats, Integers

ARTIFICIAL = -1


class Tableau(NamedTuple):
    T: Delayed
    sketch: Sketch  # of T
    # For each row:
    basic: Integers  # its variable
    values: Floats  # ū
    s: Floats
    # For each column:
    nonbasic: Integers
    bounds: Floats  # the weight of its variable
    d: Floats
    # Room to work in:
    row: Floats
    column: Floats
    spare: Floats
    factors: Floats  # m × TILE


@inline
def empty_tableau(m: int, N: int) -> Tableau:
    variables, rows = aligned_zeros(np.int64, m + N), aligned_zeros(np.float64, 3, m)
    columns = aligned_zeros(np.float64, 4, m + N)
    return Tableau(
        delayed.zeros(m, N),
        sketch.zeros(m),
        basic=variables[:m],
        values=rows[0],
        s=rows[1],
        nonbasic=variables[m : m + N],
        bounds=columns[0],
        d=columns[1],
        row=columns[2],
        column=rows[2],
        spare=columns[3],
        factors=aligned_zeros(np.float64, m, 0),  # its padding alone is wide enough
    )


@inner
def append_rows(
    tableau: Tableau, Phi: Floats, scaling: Scaling, m: int, end: int, free: int
) -> None:
    """Add rows m to `end` of A to the m rows and `free` columns that the tableau has."""
    T, nonbasic = tableau.T, tableau.nonbasic
    delayed.catch_up(T, m, free)
    for i in range(m, end):
        tableau.basic[i], tableau.values[i], shrink = ARTIFICIAL, scaling.b[i], scaling.rows[i]
        if free == len(nonbasic):  # no column has moved yet
            for c in range(0, free, WIDTH):
                store(T.entries, i, c, load_unpadded(Phi, i, c) * shrink * load(scaling.columns, c))
        else:
            for place in range(free):
                j = np.uint64(nonbasic[place])
                T.entries[i, place] = Phi[i, j] * shrink * scaling.columns[j]
    if free < len(nonbasic):
        for first in range(m, end, TILE):
            _eliminate_basic(tableau, Phi, scaling, m, first, end, free)
    for i in range(m, end):
        sketch.set_row(tableau.sketch, i, T.entries[i], free)


@inline
def _eliminate_basic(
    tableau: Tableau, Phi: Floats, scaling: Scaling, m: int, first: int, end: int, free: int
) -> None:
    """Substitute the first m rows for their variables, in a tile of new rows from `first` on."""
    entries, values, factors = tableau.T.entries, tableau.values, tableau.factors
    for place in range(TILE):
        i, explained = first + place, 0.0
        for k in range(m):
            j, factor = np.uint64(tableau.basic[k]), 0.0
            if i < end and tableau.basic[k] != ARTIFICIAL:
                factor = Phi[i, j] * scaling.rows[i] * scaling.columns[j]
            factors[k, place] = factor
            explained += factor * values[k]
        values[i] -= explained
    subtract_product(entries[first:], factors, entries, m, TILE, free)


@inline
def pivot(tableau: Tableau, i: int, j: int, weights: Floats, m: int, free: int) -> int:
    """Exchange the variables of row i, which is in `tableau.row`, and column j. Returns `free`.

    With row i and column j cleared, the new T is T − (column / p) ⊗ row, where p is the pivot, the
    row holds 1 in p's place and the column −1.
    """
    T, folds, basic, values, s, nonbasic, bounds, d, row, column, spare, _ = tableau
    leaving, inverse, value = basic[i], 1 / row[j], values[i]
    basic[i], nonbasic[j] = nonbasic[j], leaving
    s[i], d[j] = d[j], s[i]
    delayed.take_column(T, j, m, column)
    sketch.add_column(folds, j, column, -1.0, m)
    if leaving == ARTIFICIAL:  # the last column takes its place
        free -= 1
        nonbasic[j], d[j], bounds[j] = nonbasic[free], d[free], bounds[free]
        row[j], row[free] = row[free], 0.0
        delayed.move_column(T, free, j, m, spare)
        sketch.add_column(folds, free, spare, -1.0, m)
        sketch.add_column(folds, j, spare, 1.0, m)
    else:
        bounds[j], row[j] = weights[leaving], 1.0
    values[i], column[i] = 0.0, -1.0
    delayed.clear_row(T, i, free)
    sketch.clear_row(folds, i)
    for c in range(0, m, WIDTH):
        store(column, c, inverse * load(column, c))
        store(values, c, load(values, c) - value * load(column, c))
    sketch.subtract_outer(folds, column, row, m, free)
    delayed.subtract_outer(T, column, row, m, free)
    return free
