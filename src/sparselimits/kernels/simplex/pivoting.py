"""The dual simplex method. It keeps |z| ≤ w, and the point is optimal once s = w_B sign(ū)."""

from typing import NamedTuple

import numpy as np

from sparselimits.kernels.jit import inline, inner
from sparselimits.kernels.simplex import delayed
from sparselimits.kernels.simplex.pricing import PIVOT, entering_column, leaving_row
from sparselimits.kernels.simplex.scaling import Scaling
from sparselimits.kernels.simplex.tableau import ARTIFICIAL, Tableau, append_rows, pivot
from sparselimits.kernels.vectors import WIDTH, aligned_zeros, load, load_unpadded, peak, store
from sparselimits.numerics.arrays import Floats, Integers

_ZERO = 1e-13  # a variable this small beside b is rounding noise
_PATIENCE = 50  # steps for each row and column; past that, the certificate fails


class Path(NamedTuple):
    """What the certificate needs in order to find λ at each rate."""

    multipliers: Floats  # rates × m: the λ that the method started from, in every row
    start: Floats  # its z
    duals: Floats  # rates × N: the z that it reached
    ranks: Integers  # how many artificial variables have left, at each rate
    equations: Integers  # their rows, in the order that they left, which a dependent one never does
    basis: Integers  # the variables of those rows at the end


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
    Phi: Floats, scaling: Scaling, rates: Integers, tableau: Tableau, path: Path, solutions: Floats
) -> None:
    """Write u for each of the increasing numbers of rows in `rates`, and fill `path`."""
    basic, values, nonbasic = tableau.basic, tableau.values, tableau.nonbasic
    N = len(nonbasic)
    _first_dual(Phi, scaling, rates[0], path)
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
    """Write down the vertex as this rate's u, with its z and its basis."""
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

    Returns the column that stops it, or −1 if row i needs no pivot.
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
    """Clear the artificial rows that offer no pivot. The certificate decides whether they hold.

    A tall system has many, and pricing would take a pass over all the rows to find each.
    """
    for i in range(m):
        if tableau.basic[i] == ARTIFICIAL and tableau.values[i] != 0:
            delayed.read_row(tableau.T, i, free, tableau.row)
            if i == found or peak(tableau.row, free) <= PIVOT:
                delayed.clear_row(tableau.T, i, free)
                tableau.values[i] = 0.0


@inner
def _first_dual(Phi: Floats, scaling: Scaling, m: int, path: Path) -> None:
    """Start from the largest multiple of b, on the first m rows, that as λ keeps |z| ≤ w.

    That saves up to a quarter of the pivots from λ = 0.
    """
    z, N = path.start, Phi.shape[1]
    for i in range(m):
        factor = scaling.b[i] * scaling.rows[i]
        for c in range(0, N, WIDTH):
            store(z, c, load(z, c) + factor * load_unpadded(Phi, i, c))
    highest = peak(z, N)
    multiple = 1 / highest if highest > PIVOT else 0.0
    for c in range(0, N, WIDTH):
        store(z, c, multiple * load(z, c) * load(scaling.columns, c))
    for rate in range(len(path.multipliers)):
        for i in range(m):
            path.multipliers[rate, i] = multiple * scaling.b[i]
