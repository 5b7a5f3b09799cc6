"""Numbers that label a table's rows or columns, and could pass for its values."""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.cells import Kind, kind_of, numbers_in

_UNEVENNESS = 0.05  # allowed in the steps of a clock whose times were rounded
_MANY = 10  # this many values in a row neither rise nor all have fractions by chance
_UNLIKELY = 1e-3
_FAR = 5  # times the range of the values


def looks_like_headings(rows: list[list[str]]) -> bool:
    """Whether the first row counts the columns, or is whole numbers that are unlike the rest."""
    top, later, first = rows[0], rows[1:], numbers_in(rows[0])
    if not first or not later:
        return False
    if top == ["", "0"] or (len(first) > 1 and first == list(range(len(first)))):
        return True  # as pandas writes them
    if kind_of(top[0]) is Kind.NUMBER and _rises_evenly(numbers_in([row[0] for row in rows])):
        return False  # it starts the index or the clock
    is_enough = len(first) > 2 or len(later) > 2
    if is_enough and _counts(first) and not any(_counts(numbers_in(row)) for row in later):
        return True
    places = [index for index, cell in enumerate(top) if kind_of(cell) is Kind.NUMBER]
    below = [cell for row in later for index in places for cell in row[index : index + 1]]
    wholes = _are_whole(below)
    if not all(_are_whole(top)) or len(set(first)) < len(first) or len(wholes) < _MANY:
        return False
    low, high = min(numbers_in(below)), max(numbers_in(below))
    are_far = all(max(low - number, number - high) > _FAR * (high - low) > 0 for number in first)
    return are_far or bool(np.mean(wholes) ** len(first) < _UNLIKELY)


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
