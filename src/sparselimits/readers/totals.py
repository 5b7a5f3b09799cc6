"""Totals and means among a table's values, found by arithmetic and so in any language.

A row is taken for a summary if it agrees with one to its last digit, and chance is unlikely to
have done that. A lower chance is asked for where summaries are rarer.
"""

from collections.abc import Iterable, Iterator
from itertools import takewhile

import numpy as np

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.cells import Kind, kind_of, numbers_in
from sparselimits.readers.counting import is_clock

_FOOTER_ROWS = 6  # the most rows of totals, means, extremes and the like that are looked for
_LIKELY_PLACE = 0.2  # the last row, with a label of its own
_COMMON_PLACE = 0.01  # the last row
_RARE_PLACE = 0.0005
_RECENT = 200  # values that show a column's spread and decimals
_MOST_COLUMNS = 20  # no chance makes so many agree
_ROUNDING = 1e-12
_NORMAL_WIDTH = 2.5  # √(2π): one over the normal density at its peak
_MEANS_ARE_RARER = 20  # and do less harm
_CERTAIN = 1e-4
_STANDS_OUT = 1.5  # times the largest other value


def footer_rows(values: Floats, labels: list[str]) -> int:
    """How many rows at the end are a footer. `labels` are the first column's last cells."""
    is_own = (kind_of(label) is Kind.WORD and labels.count(label) == 1 for label in labels[::-1])
    labelled = min(_leading(is_own), _FOOTER_ROWS)
    return max(_set_apart(labels), _summing(values[:, :_MOST_COLUMNS], labelled))


def _set_apart(labels: list[str]) -> int:
    """The last rows that have a word among numbers or dates, or no label where all others do."""
    kinds = [kind_of(label) for label in labels]
    usual = kinds[0]
    odd = {Kind.WORD} if usual in (Kind.NUMBER, Kind.DATE) else set()
    if usual in (Kind.WORD, Kind.DATE) or is_clock(numbers_in(labels)):
        odd.add(Kind.EMPTY)
    count = _leading(kind in odd for kind in reversed(kinds))
    above = kinds[: len(kinds) - count]
    return count if len(above) > 1 and Kind.EMPTY not in above else 0


def _leading(conditions: Iterable[bool]) -> int:
    return sum(takewhile(bool, conditions))


def _summing(values: Floats, labelled: int) -> int:
    """The last rows of which one sums or averages those above. `labelled` have their own labels."""
    most = min(max(labelled, 2), len(values) // 2, len(values) - 2)
    for count in range(most, 0, -1):
        body, footer = values[:-count], values[-count:]
        last_place = _LIKELY_PLACE if labelled else _COMMON_PLACE
        allowed = last_place if count == 1 else _RARE_PLACE
        if any(_chance(row, body) < allowed for row in (footer if labelled else footer[:1])):
            return count
    return 0


def starts_with_total(values: Floats) -> bool:
    values = values[:, :_MOST_COLUMNS]
    return len(values) > 2 and _chance(values[0], values[1:]) < _RARE_PLACE


def ends_with_total_column(values: Floats) -> bool:
    across = values[:_MOST_COLUMNS].T
    return len(across) > 2 and _chance(across[-1], across[:-1]) < _RARE_PLACE


def _chance(row: Floats, body: Floats) -> float:
    """Roughly, how often a row of values would agree so well with the sums or means of `body`."""
    chance = 1.0
    for value, column in zip(row, body.T, strict=True):
        with np.errstate(all="ignore"):  # a sum may overflow, and then agrees with nothing
            chances = list(_agreements(value, column))
        if not chances:
            return 1.0
        chance *= min(*chances, 1.0)
    return chance


def _agreements(value: float, column: Floats) -> Iterator[float]:
    """For the column's sum and mean, if the value agrees with it, the chance of that."""
    count, total, recent = len(column), column.sum(), column[-_RECENT:]
    step, own_step = _last_digit(recent), _last_digit(np.array([value]))
    spread = max(recent.std(), step)
    noise = _ROUNDING * max(spread, abs(value))
    if abs(value) <= noise:  # zeros are common, and so are sums of zero
        if abs(total) <= step / 2 + noise:
            yield 1.0
        return
    of_sum = step / (_NORMAL_WIDTH * spread * count**0.5)
    if abs(value) > _STANDS_OUT * max(column.max(), -column.min()):
        # A total may be of the values before they were rounded, and subtotals double the sum.
        slack = min(own_step, 1) + step * count**0.5 if step < 1 else 0
        miss = min(abs(value - total), abs(value - total / 2) if count > 3 else np.inf)
        if miss <= slack / 2 + noise:
            yield of_sum * max(2 * miss / step, 1) / count  # one value in `count` is the largest
    elif abs(value - total) <= noise:
        yield of_sum
    if abs(value - total / count) <= own_step / 2 + noise:
        has_more_decimals = own_step < step
        yield _CERTAIN if has_more_decimals else _MEANS_ARE_RARER * own_step / spread


def _last_digit(values: Floats) -> float:
    """The unit of the last decimal place that the values need, such as 0.01."""
    places = (len(np.format_float_positional(value).partition(".")[2]) for value in values)
    return 10.0 ** -min(max(places), 300)
