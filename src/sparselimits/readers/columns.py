"""What a reader returns, and which columns the keys `column` and `transpose` ask for."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.clocks import clock_columns, flag_columns, runs_along_rows
from sparselimits.readers.keys import SampleKeys
from sparselimits.readers.tables.cells import as_number, is_number

# The key `column`: None, "all", or one or several headings and numbers.
Choice = str | list[str] | None

OR_WRAPPED = "one signal runs along each line and on into the next, set `wrapped: true`"
SET_TRANSPOSE = "set `transpose: true` if they are, or `transpose: false` if they are columns"
_NAMES_SHOWN = 12


class Table(NamedTuple):
    """The signals that were read, and where in the file they were."""

    values: Floats  # values × signals
    indices: list[int]  # the signals' places in the file, counted from 0
    headings: list[str]  # one for each signal, empty if the file has none
    noun: str = "column"  # or "row" or "channel"
    part: str = ""  # such as "variable rig.signal" or "sheet Run 2"

    @property
    def names(self) -> list[str]:
        """Each signal's heading, or else its place, such as "column 2"."""
        places = zip(self.headings, self.indices, strict=True)
        return [heading or f"{self.noun} {index + 1}" for heading, index in places]


def named_columns(column: Choice) -> list[str]:
    """The headings and numbers that `column` gives. There are none if it is None or "all"."""
    if isinstance(column, list):
        return column
    return [] if column in (None, "all") else [str(column)]


def choose_columns(
    column: Choice, numeric: list[int], width: int, headings: Sequence[list[str]] = ()
) -> list[int]:
    """The indices of the columns that `column` asks for.

    The table has `width` columns, and `numeric` lists those that hold numbers. "all" chooses every
    numeric column. None chooses the only numeric column, and is refused if there are several.
    `headings` holds the cells of each line of headings.
    """
    chosen = []
    for name in named_columns(column):
        if (index := index_of(name, headings, width)) is None:
            problem = f"it has no column {name!r}"
            if not any(column_names(headings)) and not is_position(name):
                problem += ", nor a line with one heading for each column"
                problem += " (see `header` and `skip_lines`)"
            raise ValueError(f"{problem}; {_options(headings, width)}")
        if index in chosen:
            raise ValueError(f"`column` lists column {index + 1} twice")
        chosen.append(index)
    if chosen:
        return chosen
    if not numeric or (column is None and len(numeric) > 1):
        raise ValueError(f"it has {len(numeric)} columns of numbers; {_options(headings, width)}")
    return numeric


def is_position(name: str) -> bool:
    """Whether a name may be meant as a place. 8, 0 and -1 may, but 08, 8.0 and 1_1 may not."""
    return bool(re.fullmatch("0|-?[1-9][0-9]*", name))


def index_of(name: str, headings: Sequence[list[str]], width: int) -> int | None:
    """The index of the column or sheet that has this name or else, counting from 1, this number."""
    place = int(name) - 1 if is_position(name) and 1 <= int(name) <= width else None
    # Above the last line of headings, a number is more likely an instrument's setting than a
    # column's name. So a name that could be a position is looked for in the last line only.
    for line in reversed(headings if place is None else headings[-1:]):
        exact = [index for index, heading in enumerate(line) if heading == name]
        matches = exact or [i for i, heading in enumerate(line) if folded(heading) == folded(name)]
        if len(matches) > 1:
            raise ValueError(f"{len(matches)} columns are named {name}; set `column` to a number")
        if matches:
            return matches[0]
    names = column_names(headings)
    for index, other in enumerate(names if place is not None else []):
        is_respelt = other != name and is_number(other) and as_number(other) == int(name)
        if is_respelt and index != place:
            raise ValueError(
                f"{name} may count from 1, or may mean the name {other!r}, which is in place "
                f"{index + 1}; write the name as the file spells it, in quotes"
            )
    return place


def folded(name: str) -> str:
    """Normalise a name for comparison: lower case, and one spelling of each accent and space."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _options(headings: Sequence[list[str]], width: int) -> str:
    """Write the part of an error message that lists what `column` may be set to."""
    names = ", ".join(repr(name) for name in column_names(headings)[:_NAMES_SHOWN] if name)
    by_name = f"one of {names}, " if names else ""
    options = f"set `column` to {by_name}a number from 1 to {width}, a list of them, or all"
    if any("\N{REPLACEMENT CHARACTER}" in heading for line in headings for heading in line):
        options += ". Some headings could not be decoded, so set `encoding`, such as to latin-1"
    return options


def column_names(headings: Sequence[list[str]]) -> list[str]:
    """Choose the line of headings that names the columns.

    Of the last two lines of headings, this is the line with more distinct cells. The other line
    gives units, or names groups of columns.
    """
    return max(headings[-2:], key=lambda names: len(set(names) - {""}), default=[])


def check_orientation(rows: int, columns: int) -> None:
    """Refuse a table of several rows and even more columns, since its signals may be the rows."""
    if 1 < rows < columns:
        raise ValueError(
            f"it has {rows:,} rows and {columns:,} columns, so its signals may be rows; "
            + SET_TRANSPOSE
        )


def check_are_signals(table: Table, keys: SampleKeys) -> None:
    """Refuse `column: all` if it would take in a clock or a flag, or cut up a wrapped signal."""
    if keys.column != "all" or len(table.indices) < 2:
        return
    if keys.wrapped is None and table.noun == "column" and runs_along_rows(table.values):
        raise ValueError(
            f"each row seems to continue the one above. If {OR_WRAPPED}; if its columns are "
            "signals, set `wrapped: false`"
        )
    if keys.row_labels == 0 and not keys.transpose:  # The user says that every column is a signal.
        return
    if odd := sorted({*clock_columns(table.values), *flag_columns(table.values)}):
        names = table.names
        raise ValueError(
            "`column: all` would take in what looks like a clock, a counter or a flag "
            f"({', '.join(names[i] for i in odd[:_NAMES_SHOWN])}); set `column` to a list of the "
            "signals, which are then all kept, or `row_labels` to leave out the first columns"
        )
