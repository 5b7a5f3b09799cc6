"""Totals and means among a table's values, found by arithmetic and so in any language.

A row is taken for a summary if it agrees with one to its last digit, and chance is unlikely to
have done that. A lower chance is asked for where summaries are rarer.
"""

import math
from itertools import takewhile

import numpy as np

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.cells import Kind, kind_of, numbers_in
from sparselimits.readers.counting import is_clock

_LAST_WITH_LABEL, _LAST, _ELSEWHERE = 0.2, 0.01, 0.0005  # the chance that is allowed in each place
_FOOTER_ROWS = 6  # the most rows of totals, means, extremes and the like that are looked for
_RECENT = 200  # values that show a column's spread and decimals
_MOST_COLUMNS = 20  # no chance makes so many agree
_STANDS_OUT = 1.5  # times the largest other value
_MEANS_ARE_RARER = 20  # than sums, and do less harm


def set_apart(labels: list[str]) -> int:
    """How many last rows have a word among numbers or dates, or no label where all others do."""
    usual, *_ = kinds = [kind_of(label) for label in labels]
    odd = {Kind.WORD} if usual in (Kind.NUMBER, Kind.DATE) else set()
    if usual in (Kind.WORD, Kind.DATE) or is_clock(numbers_in(labels)):
        odd.add(Kind.EMPTY)
    count = len(list(takewhile(odd.__contains__, reversed(kinds))))
    above = kinds[: len(kinds) - count]
    return count if len(above) > 1 and Kind.EMPTY not in above else 0


def summing_up(values: Floats, labels: list[str]) -> int:
    """How many last rows are a footer with a sum or a mean in it. `labels` are the last few."""
    are_own = (kind_of(label) is Kind.WORD and labels.count(label) == 1 for label in labels[::-1])
    labelled = min(sum(takewhile(bool, are_own)), _FOOTER_ROWS)
    for count in range(min(max(labelled, 2), len(values) // 2), 0, -1):
        body, footer = values[:-count], values[-count:]
        allowed = _ELSEWHERE if count > 1 else _LAST_WITH_LABEL if labelled else _LAST
        if any(is_summary(row, body, allowed) for row in (footer if labelled else footer[:1])):
            return count
    return 0


def is_summary(row: Floats, body: Floats, allowed: float = _ELSEWHERE) -> bool:
    """Whether `row` holds the sums or means of the columns of `body`."""
    if len(body) < 2:
        return False
    with np.errstate(all="ignore"):  # a sum may overflow, and then agrees with nothing
        return math.prod(map(_chance, row[:_MOST_COLUMNS], body.T)) < allowed


def _chance(value: float, column: Floats) -> float:
    """Roughly, how often a value agrees so well with the sum or mean. Infinite if it does not."""
    count, total, recent = len(column), float(column.sum()), column[-_RECENT:]
    digit, own_digit = _last_digit(recent), _last_digit(np.array([value]))
    spread = max(float(recent.std()), digit)
    noise = 1e-12 * max(spread, abs(value))
    if abs(value) <= noise:  # zeros are common, and so are sums of zero
        return 1 if abs(total) <= digit / 2 + noise else math.inf
    # A total may be of the values before they were rounded, and subtotals double the sum.
    slack = min(own_digit, 1) + digit * math.sqrt(count) if digit < 1 else 0
    is_near_sum = min(abs(value - total), abs(value - total / 2)) <= slack / 2 + noise
    if count > 3 and is_near_sum and abs(value) > _STANDS_OUT * max(column.max(), -column.min()):
        return 0
    if abs(value - total) <= noise:
        return digit / (spread * math.sqrt(2 * math.pi * count))  # by the normal density's peak
    if abs(value - total / count) <= own_digit / 2 + noise:
        return 0 if own_digit < digit else min(_MEANS_ARE_RARER * own_digit / spread, 1)
    return math.inf


def _last_digit(values: Floats) -> float:
    """The unit of the last decimal place that the values need, such as 0.01."""
    places = (len(np.format_float_positional(value).partition(".")[2]) for value in values)
    return 10.0 ** -min(max(places), 300)
