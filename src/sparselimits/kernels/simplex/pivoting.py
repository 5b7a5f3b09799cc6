"""The dual simplex method. The module `tableau` defines the symbols ū, s, d, T and `free`.

The multipliers stay feasible throughout, so that |z| ≤ w. The point is optimal once no artificial
variable is needed and each basic variable has the sign of its dual value, so that s = w_B sign(ū).
Each step picks a row where that fails, and moves its s_i toward the right sign. That moves d too,
and the first non-basic variable whose d_j meets its bound takes over the row.
"""

from typing import NamedTuple

import numpy as np

from sparselimits.kernels.jit import inline, inner
from sparselimits.kernels.simplex import delayed
from sparselimits.kernels.simplex.pricing import PIVOT, entering_column, leaving_row
from sparselimits.kernels.simplex.scaling import Scaling
from sparselimits.kernels.simplex.tableau import ARTIFICIAL, Tableau, append_rows, pivot
from sparselimits.kernels.vectors import WIDTH, aligned_zeros, load, load_unpadded, peak, store
from sparselimits.numerics.arrays import Floats, Integers

_ZERO = 1e-13  # A variable below this share of the largest entry of b is rounding noise.
_PATIENCE = 50  # The method gives up after this many steps for each row and column.


class Path(NamedTuple):
    """A record of the sweep, from which `find_multipliers` recovers λ at each rate.

    A row of A is "in use" once its artificial variable has left the basis. A row that depends
    linearly on the other rows never comes into use.
    """

    multipliers: Floats  # rates × m: the λ that the method started from, repeated for each rate
    start: Floats  # N: the z of that λ
    duals: Floats  # rates × N: the z at the end of each rate
    ranks: Integers  # rates: the number of rows in use at the end of each rate
    equations: Integers  # those rows, in the order in which they came into use
    basis: Integers  # the basic variable of each of those rows, at the end of the last rate


@inline
def empty_path(count: int, m: int, N: int) -> Path:
    duals, lists = aligned_zeros(np.float64, count + 1, N), aligned_zeros(np.int64, 3, m + count)
    return Path(
        multipliers=aligned_zeros(np.float64, count, m),
        start=duals[count],
        duals=duals,
        ranks=lists[0, :count],
        equations=lists[1],
        basis=lists[2],
    )


@inner
def sweep(
    Phi: Floats,
    scaling: Scaling,
    rates: Integers,
    guess: Floats,
    tableau: Tableau,
    path: Path,
    solutions: Floats,
) -> None:
    """Solve the problem for each number of rows in `rates`, starting each from the one before.

    Each optimal u goes into a row of `solutions`, which is rates × N. `path` is filled on the way.
    `guess` is a starting λ, or is empty.
    """
    basic, values, nonbasic = tableau.basic, tableau.values, tableau.nonbasic
    N = len(nonbasic)
    _start_multipliers(Phi, scaling, guess if guess.size else scaling.b, rates[0], path)
    for j in range(N):
        nonbasic[j] = j
    for c in range(0, N, WIDTH):
        store(tableau.d, c, load(path.start, c))
        store(tableau.bounds, c, load(scaling.weights, c))
    m, free = 0, N
    for rate in range(rates.size):
        append_rows(tableau, Phi, scaling, m, rates[rate], free)
        m = rates[rate]
        noise = _ZERO * peak(scaling.b, m)
        for _ in range(_PATIENCE * (m + N)):
            i = leaving_row(values, tableau.s, tableau.sketch.lengths, m, noise, tableau.spare)
            if i < 0:
                break
            j = _dual_step(tableau, i, scaling.weights, m, free)
            if j >= 0:
                if basic[i] == ARTIFICIAL:
                    path.equations[N - free] = i
                free = pivot(tableau, i, j, scaling.weights, m, free)
        record(tableau, scaling, path, rate, m, free, solutions)


@inline
def record(
    tableau: Tableau, scaling: Scaling, path: Path, rate: int, m: int, free: int, solutions: Floats
) -> None:
    """Store the current u in `solutions[rate]`, and the current z and basis in `path`."""
    basic, values, nonbasic = tableau.basic, tableau.values, tableau.nonbasic
    noise = _ZERO * peak(scaling.b, m)
    path.ranks[rate] = len(nonbasic) - free
    for i in range(m):
        if basic[i] != ARTIFICIAL:
            solutions[rate, basic[i]] = values[i] if abs(values[i]) > noise else 0.0
            path.duals[rate, basic[i]] = tableau.s[i]
    for j in range(free):
        solutions[rate, np.uint64(nonbasic[j])] = 0.0
        path.duals[rate, np.uint64(nonbasic[j])] = tableau.d[j]
    for k in range(path.ranks[rate]):
        path.basis[k] = basic[path.equations[k]]


@inline
def _dual_step(tableau: Tableau, i: int, weights: Floats, m: int, free: int) -> int:
    """Move s_i toward the sign of ū_i as far as |z| ≤ w allows.

    Returns the column whose d_j stops the move, and leaves row i in `tableau.row`. Returns −1 if
    the row needs no pivot, because s_i reaches its opposite bound first or the row is dependent.
    """
    row, d, sign = tableau.row, tableau.d, 1.0 if tableau.values[i] > 0 else -1.0
    delayed.read_row(tableau.T, i, free, row)
    j, step = entering_column(row, sign, d, tableau.bounds, free, tableau.spare)
    if tableau.basic[i] != ARTIFICIAL:
        flip = weights[tableau.basic[i]] - sign * tableau.s[i]
        if step >= flip:
            j, step = -1, flip
    elif j < 0:
        _set_aside_dependent_rows(tableau, i, m, free)
        return j
    tableau.s[i] += sign * step
    for c in range(0, free, WIDTH):
        store(d, c, load(d, c) + sign * step * load(row, c))
    return j


@inner
def _set_aside_dependent_rows(tableau: Tableau, found: int, m: int, free: int) -> None:
    """Clear row `found`, and every other artificial row that offers no pivot.

    Such an equation depends on the others, and the certificate decides later whether it holds. A
    tall system has many such rows. They are cleared together, because `leaving_row` would need a
    pass over all the rows to find each of them.
    """
    for i in range(m):
        if tableau.basic[i] == ARTIFICIAL and tableau.values[i] != 0:
            delayed.read_row(tableau.T, i, free, tableau.row)
            if i == found or peak(tableau.row, free) <= PIVOT:
                delayed.clear_row(tableau.T, i, free)
                tableau.values[i] = 0.0


@inner
def _start_multipliers(Phi: Floats, scaling: Scaling, guess: Floats, m: int, path: Path) -> None:
    """Start λ at the largest multiple of `guess[:m]` that keeps |z| ≤ w.

    Even if the guess is just b, this saves up to a quarter of the pivots that λ = 0 would take.
    """
    z, N = path.start, Phi.shape[1]
    for i in range(m):
        factor = guess[i] * scaling.rows[i]
        for c in range(0, N, WIDTH):
            store(z, c, load(z, c) + factor * load_unpadded(Phi, i, c))
    highest = peak(z, N)
    multiple = 1 / highest if highest > PIVOT else 0.0
    for c in range(0, N, WIDTH):
        store(z, c, multiple * load(z, c) * load(scaling.columns, c))
    for rate in range(len(path.multipliers)):
        for i in range(m):
            path.multipliers[rate, i] = multiple * guess[i]
