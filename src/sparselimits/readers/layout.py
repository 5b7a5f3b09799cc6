"""Where a table's values start, and which lines above them are headings.

The values start below the last line of words. A line of words with a number in it, and a first
row that is unlike the others, may be either, and are refused until a key settles them.
"""

import re
from typing import NamedTuple, NoReturn

from sparselimits.readers.cells import as_number, is_number
from sparselimits.readers.counting import looks_like_headings
from sparselimits.readers.form import Form
from sparselimits.readers.text import Head, Line

_STARTS_OR_ENDS_IN_NUMBER = re.compile(r"^[-+]?\d(?!/)|\s[-+]?\d[\d.,]*$")  # but not 1/s or m2
_ENDS_IN_FRACTION = re.compile(r"\s[-+]?\d+[.,]\d+$")  # about 1.5


class Layout(NamedTuple):
    headings: list[list[str]]  # such as names, then units
    rows: list[Line]
    width: int
    first: int  # the index of the first column that is not empty


def find_layout(head: Head, column: str | None, header: bool | None) -> Layout:
    form, lines, start = Form(head), head.lines, 0
    if header is None and column and is_number(column) and as_number(column) > form.longest:
        header = True  # it can only be a heading, such as a year
    if header is not False:
        start = _below_words(lines, 0, form, header)
        if _row_is_headings(head, start, form, header):
            start = _below_words(lines, start + 1, form, header)
    if start == len(lines):
        raise ValueError("it holds no numbers below its headings")
    headings = [line.cells for line in form.headings(head.comments + lines[:start])]
    if start and not headings:
        _check_is_title(lines[start - 1], lines[start], form)
    width = len(headings[-1]) if headings else form.width
    return Layout(headings, lines[start:], width, form.first)


def _below_words(lines: list[Line], earliest: int, form: Form, header: bool | None) -> int:
    """The index of the first whole row or, so that none is lost, of rows with gaps above it."""
    whole = next((i for i in range(earliest, len(lines)) if form.is_row(lines[i])), len(lines))
    for index in reversed(range(earliest, whole)):
        line, above = lines[index], lines[:index]
        is_title = line.reach and not any(form.over_values(line)) and not form.headings(above)
        if is_title or form.words(line):
            _check_is_no_row(line, above, form, header)
            return index + 1
    return earliest


def _check_is_no_row(line: Line, above: list[Line], form: Form, header: bool | None) -> None:
    """A number in the last line of words shows that it may be a spoiled row, or a setting."""
    cells = form.over_values(line)
    is_under_names = any(names.number + 1 == line.number for names in form.names([*above, line]))
    if is_under_names and any(map(_STARTS_OR_ENDS_IN_NUMBER.search, cells)):
        _refuse(line, "mend it, or set `skip_lines`")
    has_values = form.has_number(line) or all(map(_ENDS_IN_FRACTION.search, cells))
    if header is None and has_values and form.headings([line]):
        _refuse(line)


def _row_is_headings(head: Head, start: int, form: Form, header: bool | None) -> bool:
    """Whether the first row is headings after all, such as years."""
    above, rows = head.lines[:start], head.lines[start:]
    if len(rows) < 2 or _has_names(above, rows, form):
        return False
    top, second = rows[:2]
    lacks_corner = _lacks_corner(rows, form)
    looks_so = looks_like_headings([row.cells[form.first :] or [""] for row in rows])
    is_over_units = len(form.words(second)) > 1 and not form.has_number(second)
    if looks_so and (lacks_corner or is_over_units):
        return True
    is_odd = looks_so or lacks_corner or bool(form.words(top)) or len(top.cells) < form.reach
    if is_odd and header is None and not _has_names(head.comments, rows, form):
        _refuse(top)
    may_have_others = above or form.headings(head.comments)
    return bool(header) and (is_odd or not may_have_others)


def _has_names(above: list[Line], rows: list[Line], form: Form) -> bool:
    """Whether the columns are named above `rows`, so that the first row need not name them."""
    names = form.names(above)
    if form.longest == 1:  # any title fits one column, but only a heading stands right above it
        return any(line.number + 1 == rows[0].number for line in names)
    return any(not _lacks_corner(rows, form) or line.cell(form.first) for line in names)


def _lacks_corner(rows: list[Line], form: Form) -> bool:
    """pandas and R leave the cell above their index empty, in each line of headings."""
    return not rows[0].cell(form.first) and all(row.cell(form.first) for row in rows[1:])


def _check_is_title(line: Line, row: Line, form: Form) -> None:
    """A line that is too short may be the headings of numbers that were split at their commas."""
    is_short = 1 < line.reach < form.reach or (line.reach, form.reach) == (1, 2)
    if is_short and line.number + 1 == row.number and not is_number(line.cells[0]):
        raise ValueError(
            f"line {line.number} has {line.reach} headings over rows of {form.reach} cells; "
            "mend it, or set `skip_lines`, `row_labels`, `delimiter` or `decimal`"
        )


def _refuse(line: Line, advice: str = "set `header: true` or `header: false`") -> NoReturn:
    cells = ", ".join(map(repr, line.cells[:4]))
    raise ValueError(f"line {line.number} ({cells}) may be headings or values; {advice}")
