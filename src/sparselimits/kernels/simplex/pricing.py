"""Which variable leaves the basis, and which enters."""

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

PIVOT = 1e-10  # an entry of T this small beside its row is rounding noise
_SLACK = 1e-11  # how far the ratio test lets z pass its bound, to find a larger pivot
_PREFERENCE = 10.0  # for an artificial row, which must leave anyway, and takes a column with it


@inner
def leaving_row(
    values: Floats, s: Floats, lengths: Floats, height: int, noise: float, scores: Floats
) -> int:
    """Steepest edge: the artificial or wrong-signed row of largest ū² / (1 + ‖T_i‖²), or −1."""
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
    """Harris's ratio test: of the columns where d + step · sign · row meets its bound first, or
    nearly so, the one with the largest pivot. Returns it and the step, or −1 and infinity."""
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
            found &= found - 1  # clears that lane's bit
            if abs(row[k]) > pivot:
                j, pivot = k, abs(row[k])
    if j < 0:
        return j, np.inf
    return j, rooms[j] / pivot
