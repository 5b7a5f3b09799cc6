"""Where a simulated curve crosses zero."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Crossing(NamedTuple):
    position: float
    stderr: float


def last_fall(x: ArrayLike, gap: ArrayLike, stderr: ArrayLike = 0.0) -> Crossing | None:
    """Find, by linear interpolation, the x past which the curve `gap` stays at or below zero.

    That is the first x if the gap is never positive. The result is None if the gap ends positive.

    `stderr` holds the standard errors of the gap, from which that of the crossing follows.
    Neighbouring points share their random draws, so their errors are added in full and not in
    quadrature, which gives an upper bound whatever their correlation.
    """
    x, gap, stderr = np.broadcast_arrays(*(np.asarray(each, float) for each in (x, gap, stderr)))
    above = np.flatnonzero(gap > 0)
    if above.size == 0:
        return Crossing(float(x[0]), 0.0)
    if (left := above[-1]) == x.size - 1:
        return None
    run, fall = x[left + 1] - x[left], gap[left] - gap[left + 1]
    weight = gap[left] / fall
    noise = (1 - weight) * stderr[left] + weight * stderr[left + 1]
    return Crossing(float(x[left] + weight * run), float(noise * run / fall))
