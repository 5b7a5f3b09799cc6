"""Columns that count or time the rows of a table, and so are not signals.

A clock that is pooled with the signals changes a study's answer, since it is large and very
smooth. The shape of a column cannot prove that it is a clock, so the readers never drop one. They
ask the user to list the columns that are wanted.
"""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats

MANY = 10  # So many values in a row do not all rise by chance.

_ROUNDING = 0.05  # The steps of an even clock may differ by this share, as its times are rounded.
_FIRST_LOOK = 2000  # This many values are enough to clear nearly every real signal.
_MOST = 0.9  # This share of a clock's ticks must be regular. The rest may be pauses or losses.
_STRETCHES = 8  # A countdown's pace is compared between this many parts of the column,
_DRIFT = 0.1  # and may differ between them by this share.


def clock_columns(values: Floats) -> list[int]:
    """The indices of the columns that look like clocks, in an array of rows × columns."""
    if len(values) >= MANY:
        return [index for index, column in enumerate(values.T) if is_clock(column)]
    # A few values can look regular by chance, so only equal steps count, and not in a table that
    # has nothing else.
    even = [i for i, each in enumerate(values.T) if rises_evenly(each) or rises_evenly(-each)]
    is_telling = len(values) > 3 and len(even) < values.shape[1]
    return sorted({*range(count_index_columns(values)), *(even if is_telling else [])})


def is_clock(column: Floats) -> bool:
    """Whether a column hardly ever falls, or else ticks regularly in one direction.

    The first kind is a time stamp, however uneven. The second is a counter or a coarse clock: it
    may count down, repeat each value, and wrap around. A curve that falls at a changing pace, as
    a battery's voltage does, is neither.
    """
    rises, falls = _count_changes(column[:_FIRST_LOOK])
    goes_both_ways = min(rises, falls) > max(MANY, 0.5 * max(rises, falls))
    if goes_both_ways:
        return False
    rises, falls = _count_changes(column)
    if rises >= MANY and falls <= rises / 100:
        return True
    if max(rises, falls) <= 2 * min(rises, falls):
        return False
    if rises > falls:
        return _ticks_upward(column)
    return _ticks_upward(-column) and (rises > 0 or _keeps_its_pace(column))


def _count_changes(column: Floats) -> tuple[int, int]:
    """How many times the column rises, and how many times it falls."""
    earlier, later = column[:-1], column[1:]
    return int(np.count_nonzero(later > earlier)), int(np.count_nonzero(later < earlier))


def _ticks_upward(column: Floats) -> bool:
    """Whether it rises by similar steps at similar intervals, and falls only to wrap around."""
    changes = np.flatnonzero(column[1:] != column[:-1])
    if len(changes) < 2:
        return False
    steps, waits = column[changes + 1] - column[changes], np.diff(changes)
    ticks, wraps = steps[steps > 0], -steps[steps < 0]
    tick, wait = np.median(ticks), np.median(waits)
    # The bounds are a little over a factor of two, since rounding turns 1.5 into 1 or 2.
    has_even_ticks = np.mean((ticks > 0.45 * tick) & (ticks < 2.2 * tick)) >= _MOST
    has_even_waits = np.mean(abs(waits - wait) <= max(1, wait / 4)) >= _MOST
    idles_at_an_end = max(changes[0], len(column) - 2 - changes[-1]) > 2 * wait
    falls_only_to_wrap = (wraps > 2.5 * tick).all()
    return bool(has_even_ticks and has_even_waits and falls_only_to_wrap and not idles_at_an_end)


def _keeps_its_pace(column: Floats) -> bool:
    """Whether a column that only falls does so in a straight line, but for a few pauses."""
    steps = np.diff(column)
    usual = np.median(steps)
    if usual < 0 and np.mean(np.isclose(steps, usual, rtol=1e-3, atol=0)) >= _MOST:
        return True
    # The stretches start and end where the value changes, so repeated values do not blur the pace.
    changes = np.flatnonzero(steps)
    ends = np.unique(changes[np.linspace(0, len(changes) - 1, _STRETCHES + 1).astype(int)])
    paces = np.diff(column[ends]) / np.diff(ends)
    return bool(np.allclose(paces, np.median(paces), rtol=_DRIFT, atol=0))


def count_index_columns(values: Floats) -> int:
    """How many first columns of a matrix look like an index.

    This asks more than `is_clock` does, because an atom may well be a ramp, a step or a sawtooth.
    """
    rows, width = values.shape
    if width < 2:
        return 0
    first = values[:, 0]
    if rows == 2:  # Any two numbers are evenly spaced, so they must be an index beside fractions.
        return int(first.tolist() in ([0, 1], [1, 2]) and (values % 1).any())
    is_short_ramp = rows < MANY and first[0] < 0  # An example is the atom (−1, 0, 1).
    if is_short_ramp or not rises_like_index(first):
        return 0
    uneven = (index for index, column in enumerate(values.T) if not rises_evenly(column))
    first_uneven = next(uneven, None)
    return 0 if first_uneven is None else max(first_uneven, 1)


def rises_like_index(numbers: ArrayLike) -> bool:
    """Whether the numbers rise evenly or, if there are many, rise at every step."""
    steps = np.diff(numbers)
    return rises_evenly(numbers) or bool(steps.size >= MANY and (steps > 0).all())


def rises_evenly(numbers: ArrayLike) -> bool:
    """Whether there are at least three numbers, and they rise by equal steps."""
    steps = np.diff(numbers)
    return bool(steps.size > 1 and steps.min() > (1 - _ROUNDING) * steps.max() > 0)
