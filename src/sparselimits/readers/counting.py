"""Numbers that label a table's rows or columns, and could pass for its values."""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.cells import Kind, kind_of, numbers_in

_UNEVENNESS = 0.02  # allowed in the steps of a clock whose times were rounded
_MANY = 10  # this many values in a row neither rise nor all have fractions by chance
_UNLIKELY = 1e-3


def looks_like_headings(rows: list[list[str]]) -> bool:
    """Whether the first row counts the columns, or is whole numbers where the rest is not."""
    first, later = numbers_in(rows[0]), rows[1:]
    if not first or not later:
        return False
    if len(rows[0]) > 1 and first == list(range(len(first))) and (first[1:] or not rows[0][0]):
        return True  # pandas writes 0,1,2, or ,0 for one column and its index
    if _rises_evenly(numbers_in([row[0] for row in rows])) and kind_of(rows[0][0]) is Kind.NUMBER:
        return False  # it starts the index or the clock
    is_enough = len(first) > 2 or len(later) > 2
    if is_enough and _counts(first) and not any(_counts(numbers_in(row)) for row in later):
        return True
    wholes = _are_whole([cell for row in later for cell in row])
    are_names = all(_are_whole(rows[0])) and len(set(first)) == len(first)
    return are_names and len(wholes) >= _MANY and np.mean(wholes) ** len(first) < _UNLIKELY


def looks_like_index(values: Floats, rows: list[list[str]]) -> bool:
    """Whether the first column counts or times the rows, as the next column does not."""
    if values.shape[1] < 2:
        return False
    if len(values) == 2:  # any two numbers are evenly spaced, so only their spelling can tell
        counts = [row[0] for row in rows] in (["0", "1"], ["1", "2"])
        return counts and not all(_are_whole(rows[0] + rows[1]))
    is_short_ramp = len(values) < _MANY and values[0, 0] < 0  # such as the atom (−1, 0, 1)
    return is_clock(values[:, 0]) and not is_short_ramp and not _rises_evenly(values[:, 1])


def is_clock(numbers: ArrayLike) -> bool:
    """Whether they rise evenly or, if they are many, rise and never fall."""
    steps = np.diff(numbers)
    return _rises_evenly(numbers) or bool(steps.size >= _MANY and (steps > 0).all())


def _rises_evenly(numbers: ArrayLike) -> bool:
    steps = np.diff(numbers)
    return bool(steps.size > 1 and steps.min() > (1 - _UNEVENNESS) * steps.max() > 0)


def _counts(numbers: list[float]) -> bool:
    """Two numbers count if they are consecutive, three if also whole, and more if evenly spaced."""
    if len(numbers) < 4 and not all(number.is_integer() for number in numbers):
        return False
    return numbers[1] == numbers[0] + 1 if len(numbers) == 2 else _rises_evenly(numbers)


def _are_whole(cells: list[str]) -> list[bool]:
    """For each number, whether it is written as a whole number: 2, but not 2.0."""
    return [cell.lstrip("+-−").isdigit() for cell in cells if kind_of(cell) is Kind.NUMBER]
