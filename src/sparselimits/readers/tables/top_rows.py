"""Numbers at the top of a table that may not be values: numbered headings, or a start time."""

import numpy as np

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.clocks import MANY, rises_evenly
from sparselimits.readers.tables.cells import Kind, is_number, kind_of, numbers_in

_RARE = 1e-3  # A row of whole numbers is odd if its chance, judged by the other rows, is less.
# How far a row must lie from the values below it, in multiples of their range, to be suspected of
# being headings, or an instrument's settings such as a start time.
_FAR_FOR_HEADINGS = 5
_FAR_FOR_SETTINGS = 50
_MOST_SETTINGS = 4  # rows at the top that may hold them
_FEWEST_BELOW = 5  # Fewer values than this do not show the range of a signal.


def looks_like_headings(rows: list[list[str]]) -> bool:
    """Whether a first row of numbers may be headings. `rows` holds the cells of each row.

    The row may be headings if it counts the columns, as 0, 1, 2 or 2023, 2024 do, or if it holds
    whole numbers that are unlike the values below them.
    """
    top, *later = rows
    numbers = numbers_in(top)
    counts_from_zero = len(numbers) > 1 and numbers == list(range(len(numbers)))
    if counts_from_zero or top == ["", "0"]:  # pandas writes these when columns have no names.
        return True
    starts_a_clock = is_number(top[0]) and rises_evenly(numbers_in(row[0] for row in rows))
    if starts_a_clock or not numbers:
        return False
    is_enough_to_tell = len(numbers) > 2 or len(later) > 2
    only_top_counts = _counts(numbers) and not any(_counts(numbers_in(row)) for row in later)
    return (is_enough_to_tell and only_top_counts) or _is_unlike(top, later)


def last_outlying_row(values: Floats) -> int | None:
    """Look for a start time among the first few rows, and return its index or None.

    Some loggers write a start time and a sample rate above the values, with no words. The rate can
    look like a value, but the time, such as 1500000000, lies very far from all the values. `values`
    is rows × columns, and the row must be that far off in every column.
    """
    for index in reversed(range(min(_MOST_SETTINGS, len(values) - _FEWEST_BELOW))):
        row, below = values[index], values[index + 1 :]
        # Comparing with the next few rows clears nearly every file, without a pass over all values.
        if _is_far(row, below[:MANY], _FAR_FOR_SETTINGS):
            varies = (below != below[0]).any()  # Otherwise this is an impulse, such as 1, 0, 0, ...
            if varies and _is_far(row, below, _FAR_FOR_SETTINGS):
                return index
    return None


def is_time_stamp(cells: list[str]) -> bool:
    """Whether a line holds nothing but one time of day, perhaps dated, once or in every column."""
    stamp, *others = set(cells) - {""} or {""}
    return not others and kind_of(stamp) is Kind.DATE and ":" in stamp


def _is_far(row: Floats, below: Floats, ranges: float) -> bool:
    """Whether each entry of `row` lies far outside the values in its column of `below`.

    The distance must exceed `ranges` times the range of those values, from least to greatest.
    """
    low, high = below.min(axis=0), below.max(axis=0)
    with np.errstate(over="ignore"):
        return bool((np.maximum(low - row, row - high) > ranges * (high - low)).all())


def _is_unlike(top: list[str], later: list[list[str]]) -> bool:
    """Whether the row `top` holds distinct whole numbers that do not fit the `later` rows.

    They do not fit if whole numbers are rare in those rows, or if they lie far from all of them.
    """
    heads = list(filter(is_number, top))
    pairs = (pair for row in later for pair in zip(top, row, strict=False))
    below = [cell for head, cell in pairs if is_number(head) and is_number(cell)]
    are_distinct_and_whole = len(set(heads)) == len(heads) and all(map(_is_whole, heads))
    if len(below) < MANY or not are_distinct_and_whole:
        return False
    share_of_whole = sum(map(_is_whole, below)) / len(below)
    if share_of_whole ** len(heads) < _RARE:
        return True
    numbers = np.array(numbers_in(below))
    varies = numbers.min() < numbers.max()
    return varies and _is_far(np.array(numbers_in(heads)), numbers, _FAR_FOR_HEADINGS)


def _counts(numbers: list[float]) -> bool:
    """Whether a row of numbers looks like a count, such as 10, 20, 30.

    Short rows do so by chance more often, so the rule is stricter for them. Four or more numbers
    must rise by equal steps, three must also be whole, and two must be consecutive.
    """
    if len(numbers) < 4 and not all(number.is_integer() for number in numbers):
        return False
    return numbers[1] == numbers[0] + 1 if len(numbers) == 2 else rises_evenly(numbers)


def _is_whole(number: str) -> bool:
    """Whether a number is written without a decimal mark: 2 is, but 2.0 is not."""
    return number.lstrip("+-−").isdigit()
