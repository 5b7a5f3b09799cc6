"""Where a table's values start, and which lines above them are headings.

docs/files.md states these rules. What they leave in doubt is refused, with the key that settles it.
"""

import re
from typing import NamedTuple, NoReturn

from sparselimits.readers.cells import folded, numbers_in
from sparselimits.readers.counting import looks_like_headings
from sparselimits.readers.form import Form, Line

_STARTS_OR_ENDS_IN_NUMBER = re.compile(r"^[-+]?\d(?!/)|\s[-+]?\d[\d.,]*$")  # but not 1/s or m2
_ENDS_IN_FRACTION = re.compile(r"\s[-+]?\d+[.,]\d+$")  # about 1.5


class Layout(NamedTuple):
    headings: list[Line]  # each line above the values that fits them, such as names and units
    rows: list[Line]
    form: Form

    @property
    def width(self) -> int:
        return len(self.headings[-1].cells) if self.headings else self.form.width


def find_layout(
    lines: list[Line], delimiter: str, column: str | None, header: bool | None
) -> Layout:
    """The layout of a table that starts with `lines`."""
    form = Form(lines, delimiter)
    if header is False:
        start = sum(line.is_comment for line in lines)
    else:
        start = _checked_start(lines, form, _below_heading(lines, form, column), header)
        if _numbers_are_headings(lines[:start], lines[start:], form, header):
            start = _checked_start(lines, form, start + 1, header)
    above, rows = lines[:start], lines[start:]
    if not rows:
        raise ValueError("it holds no numbers below its headings")
    headings = _headings(above, form)
    if above and not headings and above[-1].number + 1 == rows[0].number:
        _check_title(above[-1], form)
    return Layout(headings, rows, form)


def _below_heading(lines: list[Line], form: Form, column: str | None) -> int:
    """Values cannot start before this: the line after the heading that `column` names, or 0."""
    if not column or column == "all" or (column.isdecimal() and int(column) <= form.longest):
        return 0
    if numbers_in([column]):  # further down, the same number would be a value
        lines = lines[: _first_row(lines, form, 0) + 1]
    names = (map(folded, form.over_values(line)) for line in lines)
    return next((below for below, found in enumerate(names, 1) if folded(column) in found), 0)


def _first_row(lines: list[Line], form: Form, earliest: int) -> int:
    """The first whole row or, so that none is lost, the rows with gaps just above it."""
    start = next((i for i in range(earliest, len(lines)) if form.is_row(lines[i])), len(lines))
    while start > earliest:
        line, above = lines[start - 1], lines[: start - 1]
        is_title = line.reach and not any(form.over_values(line)) and not _headings(above, form)
        if line.is_comment or form.words(line) or is_title:
            break
        start -= 1
    return start


def _checked_start(lines: list[Line], form: Form, earliest: int, header: bool | None) -> int:
    """The first row, unless a number in the line above shows that it may be a spoiled row."""
    start = _first_row(lines, form, earliest)
    if start == earliest or (last := lines[start - 1]).is_comment:
        return start
    cells, names = form.over_values(last), _names(lines[:start], form)
    is_second = any(line.number == last.number - 1 and not line.is_comment for line in names)
    if is_second and any(map(_STARTS_OR_ENDS_IN_NUMBER.search, cells)):
        _refuse(last, "mend it, name its heading in `column`, or pass over it with `skip_lines`")
    has_values = numbers_in(cells) or all(map(_ENDS_IN_FRACTION.search, cells))
    if header is None and has_values and form.fits(last):
        _refuse(last)
    return start


def _numbers_are_headings(
    above: list[Line], rows: list[Line], form: Form, header: bool | None
) -> bool:
    """Whether the first of `rows` is headings after all."""
    if len(rows) < 2:
        return False
    headings, table = _headings(above, form), [row.cells[form.first :] or [""] for row in rows]
    # pandas and R leave the cell above their index empty, in each line of headings.
    lacks_corner = not table[0][0] and all(row[0] for row in table[1:])
    if lacks_corner and headings and not headings[-1].cells[form.first]:
        return True
    is_over_units = len(form.words(rows[1])) > 1 and not numbers_in(rows[1].cells)
    looks_so = looks_like_headings(table)
    if looks_so and not headings and (lacks_corner or is_over_units):
        return True
    names = _names(above, form)
    if form.longest == 1:  # any title fits one column, but only a heading stands right above it
        names = [line for line in names if line.number + 1 == rows[0].number]
    if any(not line.is_comment for line in names):
        return False
    is_odd = lacks_corner or form.words(rows[0]) or len(rows[0].cells) < form.reach
    if not (is_odd or looks_so):
        return bool(header) and not headings and all(line.is_comment for line in above)
    if header is None and not names:
        _refuse(rows[0])
    return bool(header)


def _headings(above: list[Line], form: Form) -> list[Line]:
    # An oscilloscope notes its time base to the right of the units, under headings of its own.
    notes = [cell for cell in above[-1].cells[form.reach :] if cell] if above[1:] else []
    if form.longest == 1 or (notes and len(numbers_in(notes)) == len(notes)):
        above = [line._replace(cells=line.cells[: form.reach]) for line in above]
    return [line for line in above if form.fits(line)]


def _names(above: list[Line], form: Form) -> list[Line]:
    """The headings that tell the columns apart, as units and names of groups do not."""
    headings = _headings(above, form)
    return [line for line in headings if len(set(line.cells) - {""}) == sum(map(bool, line.cells))]


def _check_title(line: Line, form: Form) -> None:
    """A line that is too short may be the headings of numbers that were split at their commas."""
    is_short = 1 < line.reach < form.reach or (line.reach, form.reach) == (1, 2)
    if is_short and not line.is_comment and not numbers_in(line.cells[:1]):
        raise ValueError(
            f"line {line.number} has {line.reach} headings over rows of {form.reach} cells; "
            "mend it, or set `skip_lines`, `row_labels`, `delimiter` or `decimal`"
        )


def _refuse(line: Line, advice: str = "set `header: true` or `header: false`") -> NoReturn:
    cells = ", ".join(map(repr, line.cells[:4]))
    raise ValueError(f"line {line.number} ({cells}) may be headings or values; {advice}")
