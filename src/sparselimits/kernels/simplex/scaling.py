"""Equilibration: scaling each row and column of Φ so that its largest magnitude is 1.

That largest magnitude is called the *peak*. A row or column of rounding noise is scaled to 0.
"""

from typing import NamedTuple

import numpy as np

from sparselimits.kernels.jit import inner, kernel
from sparselimits.kernels.vectors import (
    WIDTH,
    aligned_zeros,
    doubles,
    largest,
    load,
    load_unpadded,
    maximum,
    peak,
    store,
    where,
)
from sparselimits.numerics.arrays import Floats


class Scaling(NamedTuple):
    """Φx = y becomes Au = b, with A = diag(rows) Φ diag(columns) and x = unit · columns · u.

    A is never stored. The arrays are followed in memory by zeros, up to whole vectors.
    """

    rows: Floats  # m: the factor of each row, or 0 if the row is rounding noise
    columns: Floats  # N: the same for each column
    weights: Floats  # N: w, which equals `columns`, but is 1 where that is 0
    b: Floats  # m
    unit: float  # what b was divided by, so that it peaks at 1


@kernel
def equilibrate(Phi: Floats, y: Floats, noise: float, slack: float) -> Scaling:
    """Scale Φ, which is m × N, and y. `noise` and `slack` are those of `systems.Precision`.

    Raises ValueError unless all the entries are finite.
    """
    m, N = Phi.shape
    by_row, by_column = aligned_zeros(np.float64, 2, m), aligned_zeros(np.float64, 2, N)
    rows, b, columns, weights = by_row[0, :m], by_row[1, :m], by_column[0, :N], by_column[1, :N]
    for i in range(m):
        rows[i] = peak(Phi[i], N)
    y_peak = peak(y, m)
    if not (peak(rows, m) < np.inf and y_peak < np.inf):
        raise ValueError("Phi and y must be finite, but hold NaN or infinity")
    _invert_peaks(rows, noise)
    for i in range(m):
        b[i] = y[i] * rows[i]
        for c in range(0, N, WIDTH):
            store(columns, c, maximum(rows[i] * abs(load_unpadded(Phi, i, c)), load(columns, c)))
    _invert_peaks(columns, noise)
    for c in range(0, N, WIDTH):
        store(weights, c, where(load(columns, c) > 0, load(columns, c), 1))
    unit = peak(b, m) or 1.0
    for i in range(m):
        # A row of zeros with a real measurement stays, as an equation that nothing satisfies.
        unexplained = rows[i] == 0 and abs(y[i]) > slack * y_peak
        b[i] = y[i] / y_peak if unexplained else b[i] / unit
    return Scaling(rows, columns, weights, b, unit)


@inner
def _invert_peaks(peaks: Floats, noise: float) -> None:
    """Replace each peak by its inverse, or by 0 if it is rounding noise.

    A peak is noise if it is below `noise` times the largest, and a wide gap also separates it from
    the smallest peak that counts. Rows or columns that merely have different units tend to leave no
    such gap, however wide their range.
    """
    floor, gap = noise * peak(peaks, peaks.size), noise ** (2 / 3)
    while gap * _least_above(peaks, floor) < floor:
        floor = gap * _least_above(peaks, floor)
    for c in range(0, peaks.size, WIDTH):
        size = load(peaks, c)
        store(peaks, c, where((size > floor) & (size > 1e-300), 1 / size, 0))


@inner
def _least_above(values: Floats, floor: float) -> float:
    """The smallest of the values that exceed `floor`, or infinity if none does."""
    negated = doubles(-np.inf)
    for c in range(0, values.size, WIDTH):
        negated = maximum(where(load(values, c) > floor, 0 - load(values, c), -np.inf), negated)
    return -largest(negated)
