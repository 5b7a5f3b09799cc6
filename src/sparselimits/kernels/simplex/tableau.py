"""The state of the simplex method, and its two kinds of change: new rows, and pivots.

The m equations are kept solved for m of the variables, the basic ones u_B, in terms of the other,
non-basic ones u_F:

    u_B = ū − T u_F.

The current point has u_F = 0, and so u_B = ū. The dual vector z = Aᵀλ is split likewise: its basic
part is called s, and its non-basic part is d = Tᵀs. The usual linear program splits each variable
into a positive and a negative part. Ours does not, so the tableau T is only m × (N − m).

A new equation comes with an *artificial* basic variable, whose value is the amount by which the
current point misses that equation. This variable has weight 0, so z stays as it was, and the
solution for the first m rows is a good start for more rows. An artificial variable that has left
the basis never returns, and T loses its column. The number of columns that T has at the moment is
called `free`.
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

ARTIFICIAL = -1  # stands in place of the index of a variable


class Tableau(NamedTuple):
    """The state of the simplex method, in the notation of this module's docstring.

    Each array is allocated at its largest size, and only its leading part is in use.
    """

    T: Delayed  # at least m × N
    sketch: Sketch  # estimates the lengths of T's rows
    # One entry for each row:
    basic: Integers  # the index of the row's variable
    values: Floats  # ū
    s: Floats  # the entry of z for the row's variable
    # One entry for each column:
    nonbasic: Integers  # the index of the column's variable
    bounds: Floats  # the weight of that variable, which |d| may not exceed
    d: Floats  # the entry of z for the column's variable
    # Scratch space:
    row: Floats  # N: the pivot's row of T
    column: Floats  # m: the pivot's column of T
    spare: Floats  # m + N
    factors: Floats  # m × TILE: the coefficients of the basic variables in a few new equations


@inline
def empty_tableau(count: int, m: int, N: int) -> Tableau:
    """A tableau for `count` rates. It is large enough for `find_multipliers` to work in too."""
    stack = count + min(m, N)
    variables, rows = aligned_zeros(np.int64, m + N), aligned_zeros(np.float64, 3, m)
    columns = aligned_zeros(np.float64, 4, max(m + N, stack))
    return Tableau(
        delayed.zeros(max(m, stack), max(N, stack)),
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
        factors=aligned_zeros(np.float64, m, 0),  # Its padding alone is wide enough.
    )


@inner
def append_rows(
    tableau: Tableau, Phi: Floats, scaling: Scaling, m: int, end: int, free: int
) -> None:
    """Add the equations `A[m:end]` to a tableau that has m rows and `free` columns."""
    T, nonbasic = tableau.T, tableau.nonbasic
    delayed.catch_up(T, m, free)
    for i in range(m, end):
        tableau.basic[i], tableau.values[i], shrink = ARTIFICIAL, scaling.b[i], scaling.rows[i]
        if free == len(nonbasic):  # No variable is basic yet, so the columns are in order.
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
    """Remove the basic variables from the TILE new equations that start at row `first`.

    Each basic variable is replaced by its expression in the first m rows of the tableau.
    """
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
    """Exchange the variables of row i and column j, and return the new number of columns.

    Row i must have been read into `tableau.row`. With the pivot p = T[i, j], the exchange is one
    rank-one update. Row i and column j of T are cleared, and T becomes T − (column / p) ⊗ row,
    where `row` and `column` are their old contents, with p replaced by 1 and by −1 respectively.
    """
    T, folds, basic, values, s, nonbasic, bounds, d, row, column, spare, _ = tableau
    leaving, inverse, value = basic[i], 1 / row[j], values[i]
    basic[i], nonbasic[j] = nonbasic[j], leaving
    s[i], d[j] = d[j], s[i]
    delayed.take_column(T, j, m, column)
    sketch.add_column(folds, j, column, -1.0, m)
    if leaving == ARTIFICIAL:  # Its column is dropped, and the last column fills the gap.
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
