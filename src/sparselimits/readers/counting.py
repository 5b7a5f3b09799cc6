"""Numbers that label a table's rows or columns, and could pass for its values."""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.cells import is_number, numbers_in

_UNEVENNESS = 0.05  # allowed in the steps of a clock whose times were rounded
_MANY = 10  # this many values in a row neither rise nor all have fractions by chance
_UNLIKELY = 1e-3
_FAR = 5  # times the range of the values


def looks_like_headings(rows: list[list[str]]) -> bool:
    """Whether the first row counts the columns, or is whole numbers that are unlike the rest."""
    top, *later = rows
    numbers = numbers_in(top)
    if top == ["", "0"] or (len(numbers) > 1 and numbers == list(range(len(numbers)))):
        return True  # as pandas writes them
    starts_clock = is_number(top[0]) and _rises_evenly(numbers_in(row[0] for row in rows))
    if starts_clock or not numbers:
        return False
    is_enough = len(numbers) > 2 or len(later) > 2
    only_top_counts = _counts(numbers) and not any(_counts(numbers_in(row)) for row in later)
    return (is_enough and only_top_counts) or _is_unlike(top, later)


def _is_unlike(top: list[str], later: list[list[str]]) -> bool:
    """Whether it is distinct whole numbers, over fractions or far from all that are below."""
    heads = list(filter(is_number, top))
    pairs = (pair for row in later for pair in zip(top, row, strict=False))
    below = [cell for head, cell in pairs if is_number(head) and is_number(cell)]
    if len(below) < _MANY or len(set(heads)) < len(heads) or not all(map(_is_whole, heads)):
        return False
    chance_of_wholes = (sum(map(_is_whole, below)) / len(below)) ** len(heads)
    low, high = min(numbers_in(below)), max(numbers_in(below))
    distance = min(max(low - number, number - high) for number in numbers_in(heads))
    return chance_of_wholes < _UNLIKELY or distance > _FAR * (high - low) > 0


def looks_like_index(values: Floats) -> bool:
    """Whether the first column counts or times the rows, as the next column does not."""
    if values.shape[1] < 2:
        return False
    first, second = values.T[:2]
    if len(values) == 2:  # any two numbers are evenly spaced
        return first.tolist() in ([0, 1], [1, 2]) and bool((values % 1).any())
    is_short_ramp = len(values) < _MANY and first[0] < 0  # such as the atom (−1, 0, 1)
    return is_clock(first) and not is_short_ramp and not _rises_evenly(second)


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


def _is_whole(number: str) -> bool:
    """2, but not 2.0."""
    return number.lstrip("+-−").isdigit()
