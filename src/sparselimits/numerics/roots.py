"""Roots of many equations at once, by Chandrupatla's method (1997).

SciPy's `find_root` takes the same steps, but its import and its bookkeeping take longer than most
of the curves that need a root.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats

_TOLERANCE, _SPACING = 1e-14, 2.0**-52
_MOST_STEPS = 3000  # halving narrows the widest bracket in 1,100


def bracketed_root(
    equation: Callable[..., Floats], low: ArrayLike, high: ArrayLike, *args: Floats
) -> Floats:
    """Elementwise, the x between `low` and `high` with equation(x, *args) = 0, to 1e-14."""
    arrays = np.broadcast_arrays(np.asarray(low, float), np.asarray(high, float), *args)
    first, second, *given = (array.ravel() for array in arrays)
    roots, unsolved = np.empty(first.size), np.arange(first.size)

    def point(x: Floats) -> Floats:
        return np.array([x, equation(x, *(each[unsolved] for each in given))])

    # Each is a row of x over a row of values. The root lies between the first two.
    newest, opposite = point(first), point(second)
    dropped = newest
    for _ in range(_MOST_STEPS):
        width = np.abs(opposite[0] - newest[0])
        if not ((np.sign(newest[1]) * np.sign(opposite[1]) <= 0) & np.isfinite(width)).all():
            break
        x, value = np.where(np.abs(newest[1]) < np.abs(opposite[1]), newest, opposite)
        roots[unsolved] = x
        tolerance = _TOLERANCE + 4 * _SPACING * np.abs(x)
        going = (value != 0) & (width >= tolerance)
        if not going.any():
            return roots.reshape(arrays[0].shape)[()]
        unsolved, least = unsolved[going], tolerance[going] / width[going] / 2
        newest, opposite, dropped = newest[:, going], opposite[:, going], dropped[:, going]
        share = _share_to_step(newest, opposite, dropped).clip(least, 1 - least)
        tried = point(newest[0] + share * (opposite[0] - newest[0]))
        crossed = np.sign(tried[1]) != np.sign(newest[1])
        opposite, dropped = np.where(crossed, [newest, opposite], [opposite, newest])
        newest = tried
    raise ArithmeticError("an equation has no root where the theory puts one")


def _share_to_step(newest: Floats, opposite: Floats, dropped: Floats) -> Floats:
    """Of the way to the opposite end: by inverse quadratic interpolation if monotone, or a half."""
    (a, fa), (b, fb), (c, fc) = newest, opposite, dropped
    with np.errstate(all="ignore"):
        along, up = (a - b) / (c - b), (fa - fb) / (fc - fb)
        share = fa / (fc - fb) * ((c - a) / (b - a) * fb / (fc - fa) - fc / (fb - fa))
        is_monotone = (up**2 < along) & ((1 - up) ** 2 < 1 - along)
    return np.where(is_monotone & np.isfinite(share), share, 0.5)
