"""Where a table's values start, and which of the lines above them are headings.

A table may start with titles, which are ignored, and with headings, which have a cell for each
column. The values start below the last line that has words where the rows have numbers.

Two kinds of line could be either headings or values. One mixes words and numbers. The other is a
first row of numbers that is unlike the rows below it, such as a row of years. For both, an error
asks the user to set the option `header` or `skip_lines`.
"""

import re
from itertools import takewhile
from typing import NoReturn

from sparselimits.readers.columns import column_names, is_position, named_columns
from sparselimits.readers.keys import FileFormat, SampleKeys
from sparselimits.readers.tables.cells import is_number, is_quantity
from sparselimits.readers.tables.form import Form
from sparselimits.readers.tables.text import Head, Line
from sparselimits.readers.tables.top_rows import looks_like_headings

# Matches "7 V" and "about 7", but not the units "1/s" and "m2".
_STARTS_OR_ENDS_IN_NUMBER = re.compile(r"^[-+]?\d(?!/)|\s[-+]?\d[\d.,]*$")
# Matches "about 1.5", but not the heading "Channel 1".
_ENDS_IN_FRACTION = re.compile(r"\s[-+]?\d+[.,]\d+$")
_HEADER_OR_SKIP = (
    "set `header: true` or `header: false`, or set `skip_lines` if the next lines are not values "
    "either"
)


class Layout:
    """What a table's first lines show about all of it. Columns are given by their indices, from 0.

    Attributes
    ----------
    headings
        The cells of each line of headings, such as names and then units.
    rows
        The rows of values, but only those among the first lines.
    first
        The first column that is not empty.
    names
        Each column's heading.
    candidates
        The columns after any row labels.
    numeric
        The candidates that hold values, or are missing data.
    """

    def __init__(self, head: Head, keys: FileFormat) -> None:
        form = Form(head)
        start = _start_of_values(head, form, keys)
        self.headings = [line.cells for line in form.headings(head.comments + head.lines[:start])]
        self.rows = head.lines[start:]
        if start and not self.headings:
            _check_is_title(head.lines[start - 1], self.rows[0], form)
        self.head, self.keys, self.first = head, keys, form.first
        self.width = len(self.headings[-1]) if self.headings else form.width
        self.names = dict(enumerate(column_names(self.headings)))
        self.is_one_column = all(row.reach <= self.first + 1 for row in self.rows)
        labels = keys.row_labels
        if labels is None:  # pandas and R give their index a column without a heading.
            labels = self.names.get(self.first) == "" and not self.is_one_column
        self.candidates = range(self.first + labels if labels else 0, self.width)
        self.numeric = self._columns_of_values()

    @property
    def has_signals_in_rows(self) -> bool:
        """Unless `transpose` is set, only a lone row is a signal."""
        is_one_row = len(self.rows) == 1 and not self.headings
        are_rows = is_one_row if self.keys.transpose is None else self.keys.transpose
        return are_rows and isinstance(self.keys, SampleKeys)

    def _columns_of_values(self) -> list[int]:
        """List the candidates that hold values in the first rows, or are missing data.

        In a signal that is a row, any column between two columns of values is missing data.
        Otherwise an empty column is if it has a heading. Among signals it must also lie between two
        columns of values, because loggers often end each row with an empty "Comment".
        """
        rows, is_matrix = self.rows, not isinstance(self.keys, SampleKeys)
        filled = {i for i in self.candidates if any(is_quantity(row.cell(i)) for row in rows)}
        between = range(min(filled, default=0), max(filled, default=0))

        def lacks_values(index: int) -> bool:
            is_empty = not any(row.cell(index) for row in rows)
            if is_empty and self.keys.skip_blank_lines:
                return False
            if self.has_signals_in_rows:
                return index in between
            return is_empty and bool(self.names.get(index)) and (is_matrix or index in between)

        return [index for index in self.candidates if index in filled or lacks_values(index)]


def _start_of_values(head: Head, form: Form, keys: FileFormat) -> int:
    """The index in `head.lines` of the first row of values, below any titles and headings."""
    lines, header = head.lines, keys.header
    if header is False:
        return 0
    # `read_head` drops a wrapped signal's titles. If it had any, `header` referred to those.
    if keys.wrapped and lines[0].number > 1 + (keys.skip_lines or 0):
        header = None
    # A number that cannot be a column's position, such as 2024 or 010, must be a heading.
    column = keys.column if isinstance(keys, SampleKeys) and not keys.transpose else None
    numbers = filter(is_number, named_columns(column))
    if any(not is_position(number) or int(number) > form.longest for number in numbers):
        header = True
    start = _first_line_of_values(lines, _end_of_margin_notes(lines, form), form, header)
    if _first_row_is_headings(head, start, form, header):
        start = _first_line_of_values(lines, start + 1, form, header)
    if start == len(lines):
        raise ValueError("it holds no numbers below its headings")
    return start


def _end_of_margin_notes(lines: list[Line], form: Form) -> int:
    """Return the index of the line from which to search for values, skipping notes in the margin.

    LabVIEW leaves the first cell of each row of values empty. Above the values it uses that first
    column to name settings, as in "Channels, 2". Such a note has its number in a value column, so
    it would pass for a row.

    The notes are taken to be the lines at the top that have a cell to the left of the values. The
    result is the index of the last of these lines that has a word in every value column, which is
    the line of headings. If there is no such line, the result is 0.
    """
    notes = takewhile(lambda line: any(line.cells[: form.first]), lines)
    words = (len(form.word_columns(line)) for line in notes)
    return max((i for i, count in enumerate(words) if count == len(form.value_kinds)), default=0)


def _first_line_of_values(lines: list[Line], earliest: int, form: Form, header: bool | None) -> int:
    """The index of the first row of values, searching from `lines[earliest]` on.

    The search goes down to the first complete row, and then back up to the nearest title or
    headings. So an earlier row that lacks a value still counts as a row, and its missing value is
    reported later.
    """
    complete = next((i for i in range(earliest, len(lines)) if form.is_row(lines[i])), len(lines))
    for index in reversed(range(earliest, complete)):
        line, above = lines[index], lines[:index]
        has_only_other_cells = line.reach > 0 and not any(form.value_cells(line))
        # A line with nothing in the value columns is a title, unless it stands below headings.
        # There it is a row whose values are missing.
        is_title = has_only_other_cells and not form.headings(above)
        if is_title or form.word_columns(line):
            _check_is_not_a_row(line, above, form, header)
            return index + 1
    return earliest


def _check_is_not_a_row(line: Line, above: list[Line], form: Form, header: bool | None) -> None:
    """Refuse a supposed line of headings that may be a damaged first row, such as "1.5, n.d.".

    `line` is the last line with words above the values, and `above` holds the lines before it.
    """
    cells = form.value_cells(line)
    is_under_names = any(names.number + 1 == line.number for names in form.names([*above, line]))
    if is_under_names and any(map(_STARTS_OR_ENDS_IN_NUMBER.search, cells)):
        _refuse(line, "mend it, or set `skip_lines`")
    has_values = form.has_number(line) or all(map(_ENDS_IN_FRACTION.search, cells))
    if header is None and has_values and form.headings([line]):
        _refuse(line, _HEADER_OR_SKIP)


def _first_row_is_headings(head: Head, start: int, form: Form, header: bool | None) -> bool:
    """Whether `head.lines[start]` is a line of headings although it holds numbers, such as years.

    If the line is unlike the rows below it, but the file does not settle the matter, an error asks
    the user to set `header`.
    """
    above, rows = head.lines[:start], head.lines[start:]
    if len(rows) < 2 or _names_the_columns(above, rows, form):
        return False
    top, second = rows[:2]
    has_empty_corner = _has_empty_corner(rows, form)
    has_odd_numbers = looks_like_headings([row.cells[form.first :] or [""] for row in rows])
    is_over_units = len(form.word_columns(second)) > 1 and not form.has_number(second)
    if has_odd_numbers and (has_empty_corner or is_over_units):
        return True  # Two signs agree, so there is no need to ask.

    has_words, is_short = bool(form.word_columns(top)), len(top.cells) < form.reach
    is_unlike_a_row = has_odd_numbers or has_empty_corner or has_words or is_short
    if header is None:
        if is_unlike_a_row and not _names_the_columns(head.comments, rows, form):
            _refuse(top, _HEADER_OR_SKIP)
        return False
    # The user says that there are headings. If this line looks like any other row and there is a
    # line above it, the user is taken to mean the line above.
    has_other_candidates = bool(above or form.headings(head.comments))
    return is_unlike_a_row or not has_other_candidates


def _names_the_columns(above: list[Line], rows: list[Line], form: Form) -> bool:
    """Whether a line in `above` already names the columns, so that `rows[0]` must be values."""
    names = form.names(above)
    if form.longest == 1:  # Any title fits one column, but only a heading stands right above it.
        return any(line.number + 1 == rows[0].number for line in names)
    # A first row without a first cell may be one more line of headings, unless a line above has
    # already named the first column.
    if _has_empty_corner(rows, form):
        return any(line.cell(form.first) for line in names)
    return bool(names)


def _has_empty_corner(rows: list[Line], form: Form) -> bool:
    """Whether only the first row lacks a first cell, as the headings of pandas and R do."""
    return not rows[0].cell(form.first) and all(row.cell(form.first) for row in rows[1:])


def _check_is_title(line: Line, row: Line, form: Form) -> None:
    """Refuse a supposed title that may be headings with too few cells.

    The line "t,v" over the row "1,2,5" is an example: the comma in 2,5 may be a decimal mark.
    """
    has_too_few_cells = 1 < line.reach < form.reach or (line.reach, form.reach) == (1, 2)
    is_right_above = line.number + 1 == row.number
    if has_too_few_cells and is_right_above and not is_number(line.cells[0]):
        raise ValueError(
            f"line {line.number} has {line.reach} headings over rows of {form.reach} cells; "
            "mend it, or set `skip_lines`, `row_labels`, `delimiter` or `decimal`"
        )


def _refuse(line: Line, advice: str) -> NoReturn:
    cells = ", ".join(map(repr, line.cells[:4]))
    raise ValueError(f"line {line.number} ({cells}) may be headings or values; {advice}")
