"""Choosing a pivot: which variable leaves the basis, and which enters.

The module `tableau` defines the symbols ū, s, d and T.
"""

import numpy as np

from sparselimits.kernels.jit import inner
from sparselimits.kernels.vectors import (
    WIDTH,
    argmax,
    doubles,
    first_lane,
    flags,
    largest,
    load,
    maximum,
    store,
    total,
    where,
)
from sparselimits.numerics.arrays import Floats

PIVOT = 1e-10  # An entry of T this small beside the length of its row is rounding noise.
_SLACK = 1e-11  # The ratio test lets z pass its bound by this share, to find a larger pivot.
# The score of an artificial variable is multiplied by this, so that it leaves the basis sooner. It
# must leave anyway, and the tableau then loses a column, which makes every later pivot cheaper.
_PREFERENCE = 10.0


@inner
def leaving_row(
    values: Floats, s: Floats, lengths: Floats, height: int, noise: float, scores: Floats
) -> int:
    """The row whose variable should leave the basis, or −1 if the point is optimal.

    A row is violated if its value ū_i exceeds `noise` in magnitude, and its variable is artificial
    or has the opposite sign to s_i. The rule of steepest edge takes the violated row with the
    largest ū_i² / (1 + ‖T_i‖²). `lengths` estimates ‖T_i‖², and `scores` is room to work in. Each
    array has one entry for each of the `height` rows.
    """
    for c in range(0, height, WIDTH):
        value = load(values, c)
        violated = (value * load(s, c) <= 0) & (abs(value) > noise)
        steepness = value * value / (1 + load(lengths, c))
        steepness = where(abs(load(s, c)) > 0, steepness, _PREFERENCE * steepness)
        # A violated row must score above 0, even if its length has overflowed.
        store(scores, c, where(violated, maximum(steepness, 1e-300), 0))
    return argmax(scores, height)


@inner
def entering_column(
    row: Floats, sign: float, d: Floats, bounds: Floats, width: int, rooms: Floats
) -> tuple[int, float]:
    """The column whose variable should enter the basis, by Harris's ratio test.

    As the step grows from 0, the dual values move as d + step · sign · row. Among the columns that
    meet ±`bounds` first, or very nearly first, the test takes the one with the largest entry of
    `row`, since a small pivot magnifies rounding errors. Each array has one entry for each of the
    `width` columns, and `rooms` is overwritten by the distances to the bounds.

    Returns the column and the step at which it meets its bound, or −1 and infinity if none does.
    """
    squares, speeds = doubles(0), doubles(0)
    for c in range(0, width, WIDTH):
        squares += load(row, c) * load(row, c)
    smallest = PIVOT * np.sqrt(1 + total(squares))
    for c in range(0, width, WIDTH):
        entry, bound = sign * load(row, c), load(bounds, c)
        room = maximum(where(entry > 0, bound - load(d, c), bound + load(d, c)), 0)
        speed = abs(entry) / (room + _SLACK * bound)
        speeds = maximum(where(abs(entry) > smallest, speed, 0), speeds)
        store(rooms, c, room)
    fastest, j, pivot = largest(speeds), -1, smallest
    for c in range(0, width, WIDTH):
        size = abs(load(row, c))
        found = flags((size >= fastest * load(rooms, c)) & (size > pivot))
        while found:
            k = c + first_lane(found)
            found &= found - 1
            if abs(row[k]) > pivot:
                j, pivot = k, abs(row[k])
    if j < 0:
        return j, np.inf
    return j, rooms[j] / pivot
