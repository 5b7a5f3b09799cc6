"""What a reader returns, and which columns the key `column` asks for."""

from collections.abc import Sequence
from typing import NamedTuple

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.cells import folded

_NAMES_SHOWN = 12


class Table(NamedTuple):
    """What was read, and from where in the file."""

    values: Floats  # values × columns
    names: list[str]  # of each column: its heading, or else "column 2"
    part: str = ""  # such as "variable rig.signal" or "sheet Run 2", in a file that has parts


def named_column(column: str | None, headings: Sequence[list[str]], width: int) -> int | None:
    """The index of the column that has this heading or, counting from 1, this number."""
    if column is None or column == "all":
        return None
    is_position = column.isdecimal() and 1 <= int(column) <= width
    for names in reversed(headings[-1:] if is_position else headings):
        matches = [index for index, name in enumerate(names) if name == column] or [
            index for index, name in enumerate(names) if folded(name) == folded(column)
        ]
        if len(matches) > 1:
            raise ValueError(f"{len(matches)} columns are named {column}; set `column` to a number")
        if matches:
            return matches[0]
    return int(column) - 1 if is_position else None


def choose_columns(
    column: str | None, numeric: list[int], width: int, headings: Sequence[list[str]] = ()
) -> list[int]:
    """One column by name or number, all that are `numeric`, or the only one that is."""
    if (index := named_column(column, headings, width)) is not None:
        return [index]
    if numeric and (column == "all" or (column is None and len(numeric) == 1)):
        return numeric
    if column in (None, "all"):
        problem = f"it has {len(numeric)} columns of numbers"
    else:
        problem = f"it has no column {column!r}"
    names = ", ".join(repr(name) for name in column_names(headings)[:_NAMES_SHOWN] if name)
    if not names and column not in (None, "all"):
        problem += ", nor a line with one heading for each column (see `header` and `skip_lines`)"
    options = f"one of {names}, " if names else ""
    raise ValueError(f"{problem}; set `column` to {options}a number from 1 to {width}, or all")


def column_names(headings: Sequence[list[str]]) -> list[str]:
    """Of the last two lines of headings, the one with more names: not groups, and not units."""
    return max(headings[-2:], key=lambda names: len(set(names) - {""}), default=[])
