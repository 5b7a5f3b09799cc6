"""Recognising a footer: last rows of a table that hold totals or other statistics."""

import re
from itertools import takewhile

import numpy as np

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.clocks import rises_like_index
from sparselimits.readers.tables.cells import Kind, kind_of, numbers_in
from sparselimits.readers.tables.text import Line

_LONGEST_FOOTER = 6  # rows
_FEWEST_ABOVE = 3  # Fewer rows than this set no pattern that a footer could break.
_STANDS_OUT = 1.5  # A total stands out if it is this many times the largest value above it.
_ROUNDING = 1e-3  # A total may be rounded, so it need match the sum to only three digits.


def count_footer_rows(values: Floats, last_lines: list[Line], first: int) -> int:
    """How many last rows look like a footer.

    `values` is rows × columns, `last_lines` holds the cells of the last rows, and `first` is the
    index of the table's first column. A row's cell in that column is called its label.
    """
    labels = [line.cell(first) for line in last_lines]
    # In a sheet, "Mean" is often typed to the left of the table, where other rows have nothing.
    in_margin = list(takewhile(lambda line: any(line.cells[:first]), reversed(last_lines)))
    # If the last rows have distinct labels in words, a total may be followed by a mean and the
    # like. Otherwise only the very last row is tested for being a total.
    last = labels[-_LONGEST_FOOTER:]
    has_own_labels = len(set(last)) == len(last) and all(kind_of(x) is Kind.WORD for x in last)
    total = min(_from_total(values, _LONGEST_FOOTER if has_own_labels else 1), len(labels))
    return max(len(in_margin), _labelled_by_another_kind(labels), _labelled_apart(labels), total)


def _labelled_by_another_kind(labels: list[str]) -> int:
    """Count the last rows whose label is of another kind than the labels above them.

    Examples are "Total" below dates or row numbers, and an empty cell below labels.
    """
    kinds = [kind_of(label) for label in labels]
    usual = kinds[0]
    odd = {Kind.WORD} if usual in (Kind.NUMBER, Kind.DATE) else set()
    if usual in (Kind.WORD, Kind.DATE) or rises_like_index(numbers_in(labels)):
        odd.add(Kind.EMPTY)
    count = len(list(takewhile(odd.__contains__, reversed(kinds))))
    above = kinds[: len(kinds) - count]
    return count if len(above) > 1 and Kind.EMPTY not in above else 0


def _labelled_apart(labels: list[str]) -> int:
    """Count the last rows whose words break a pattern, as "Mean" does below "site 1", "site 2"."""
    if not all(kind_of(label) is Kind.WORD for label in labels):
        return 0
    patterns = [re.sub(r"\d+", "0", label) for label in labels]
    above = len(list(takewhile(patterns[0].__eq__, patterns)))
    footer = patterns[above:]
    # A label that comes twice, or has a number in it, more likely starts another group of rows.
    are_own_words = len(set(footer)) == len(footer) and not any("0" in each for each in footer)
    is_short = len(footer) <= min(_LONGEST_FOOTER, above - 1)
    has_ended = patterns[0] not in footer
    return len(footer) if above >= _FEWEST_ABOVE and is_short and are_own_words and has_ended else 0


def _from_total(values: Floats, most: int) -> int:
    """Count the rows from a total to the end of the table, or return 0 if there is no total.

    A total is the sum of all rows above it, and in some column is much larger than each of them. It
    is looked for among the last `most` rows.
    """
    for count in range(min(most, len(values) - _FEWEST_ABOVE), 0, -1):
        row, above = values[-count], values[:-count]
        with np.errstate(all="ignore"):  # A sum may overflow, and then it matches nothing.
            is_sum = np.allclose(above.sum(axis=0), row, _ROUNDING, atol=1e-9 * abs(row).max())
        if is_sum and (abs(row) / _STANDS_OUT > np.maximum(above.max(0), -above.min(0))).any():
            return count
    return 0
