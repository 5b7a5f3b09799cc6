"""Recognising columns that are not signals: above all *clocks*, which count or time the rows.

A clock that is pooled with the signals changes a study's answer, since it is large and very smooth.
The shape of a column cannot prove what it is, so the readers never drop a column. They raise an
error that asks for a list of the wanted columns.
"""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats

MANY = 10  # A pattern in this many consecutive values is not put down to chance.

_ROUNDING = 0.05  # The steps of an even clock may differ by this share, as its times are rounded.
_FIRST_LOOK = 2000  # A real signal nearly always goes both up and down within so many values.
_PAUSE = 20  # A step of more than this many usual steps is a pause in the recording.
# A clock strays from a straight line by at most this share of its span, plus one usual step.
_BEND = 0.1
# Over a hundred rows of separate signals, the steps from each row's end to the next row's start
# hardly ever add up to less than this share of the steps down a column.
_CLOSER = 0.75


def flag_columns(values: Floats) -> list[int]:
    """The indices of the columns that take only one or two values, if another column takes many.

    A column of zeros is no flag, as it changes no answer.
    """

    def is_flag(column: Floats) -> bool:
        parts = column[:_FIRST_LOOK], column
        return all(((x == x.min()) | (x == x.max())).all() for x in parts) and bool(column.any())

    flags = [index for index, column in enumerate(values.T) if is_flag(column)]
    return flags if flags and any(len(np.unique(each)) > MANY for each in values.T) else []


def runs_along_rows(values: Floats) -> bool:
    """Whether the columns look like one signal, wrapped over rows.

    A row's first value is then closer to the last value of the row above than either is to its
    neighbours in its own column. For separate signals it is at best as close.
    """
    first, last = values[:, 0], values[:, -1]
    with np.errstate(over="ignore"):
        down = min(abs(np.diff(first)).sum(), abs(np.diff(last)).sum())
        return len(values) > MANY**2 and bool(abs(first[1:] - last[:-1]).sum() < _CLOSER * down)


def clock_columns(values: Floats) -> list[int]:
    """The indices of the columns that look like clocks, in an array of rows × columns."""
    if len(values) >= MANY:
        return [index for index, column in enumerate(values.T) if is_clock(column)]
    # A few values can look regular by chance. So in a short table a clock must have equal steps,
    # and some other column must lack them. First columns that look like an index count too.
    even = [i for i, each in enumerate(values.T) if rises_evenly(each) or rises_evenly(-each)]
    is_telling = len(values) > 3 and len(even) < values.shape[1]
    return sorted({*range(count_index_columns(values)), *(even if is_telling else [])})


def is_clock(column: Floats) -> bool:
    """Whether a column hardly ever falls, or else counts up or down at a steady pace.

    The first kind is a time stamp, however uneven. The second is a counter or a coarse clock, which
    may repeat each value, skip a few, and wrap around. A curve that falls at a changing pace, as a
    battery's voltage does, is neither.
    """
    rises, falls = _count_changes(column[:_FIRST_LOOK])
    goes_both_ways = min(rises, falls) > max(MANY, 0.55 * max(rises, falls))
    if goes_both_ways:
        return False
    rises, falls = _count_changes(column)
    if rises >= MANY and falls <= rises / 100:
        return True
    has_a_direction = max(rises, falls) > max(1, 2 * min(rises, falls))
    return has_a_direction and _counts_up(column if rises > falls else -column)


def _count_changes(column: Floats) -> tuple[int, int]:
    """How many times the column rises, and how many times it falls."""
    earlier, later = column[:-1], column[1:]
    return int(np.count_nonzero(later > earlier)), int(np.count_nonzero(later < earlier))


def _counts_up(column: Floats) -> bool:
    """Whether a column rises along a straight line, and falls only where it wraps around.

    A *tick* is the column's median step upward. Straightness is judged on the longest stretch
    without a wrap, after each pause in that stretch has been shortened to one tick.
    """
    steps = np.diff(column)
    tick, large_tick = np.quantile(steps[steps > 0], [0.5, 0.9])
    wraps = np.flatnonzero(steps < 0)
    has_small_falls = (-steps[wraps] < 1.5 * large_tick).any()
    if has_small_falls:
        return False
    ends = np.r_[-1, wraps, len(steps)]
    longest = np.diff(ends).argmax()
    stretch = steps[ends[longest] + 1 : ends[longest + 1]]
    if np.count_nonzero(stretch) < 2:
        return False
    count = np.cumsum(np.r_[0, np.where(stretch > _PAUSE * tick, tick, stretch)])
    line = np.linspace(0, count[-1], len(count))
    return bool(abs(count - line).max() <= _BEND * count[-1] + tick)


def count_index_columns(values: Floats) -> int:
    """How many first columns of a matrix look like row numbers or times, rather than atoms.

    The columns of a dictionary are called atoms. The rule is stricter than `is_clock`, because an
    atom may well be a step or a sawtooth. The first column must rise at every row, and further
    columns must rise by equal steps.
    """
    rows, width = values.shape
    if width < 2:
        return 0
    first = values[:, 0]
    # Any two numbers are evenly spaced, so in two rows only 0, 1 or 1, 2 counts as an index, and
    # only in a table that also holds fractions.
    if rows == 2:
        return int(first.tolist() in ([0, 1], [1, 2]) and (values % 1).any())
    is_short_ramp = rows < MANY and first[0] < 0  # An example is the atom (−1, 0, 1).
    if is_short_ramp or not rises_like_index(first):
        return 0
    uneven = (index for index, column in enumerate(values.T) if not rises_evenly(column))
    first_uneven = next(uneven, None)
    return 0 if first_uneven is None else max(first_uneven, 1)


def rises_like_index(numbers: ArrayLike) -> bool:
    """Whether the numbers rise by equal steps or, if there are many, at least at every step."""
    steps = np.diff(numbers)
    return rises_evenly(numbers) or bool(steps.size >= MANY and (steps > 0).all())


def rises_evenly(numbers: ArrayLike) -> bool:
    """Whether there are at least three numbers, and they rise by equal steps."""
    steps = np.diff(numbers)
    return bool(steps.size > 1 and steps.min() > (1 - _ROUNDING) * steps.max() > 0)
