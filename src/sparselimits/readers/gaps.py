"""Blank lines, empty rows and empty columns that may be missing values.

Passing over a missing value joins two pieces of a signal that do not belong together, so the
readers do it only with `skip_blank_lines: true`. Sheets need more care than text. The library that
reads them gives an error such as #N/A as an empty cell, so any empty cell may be one.
"""

from itertools import islice, pairwise
from typing import NoReturn, TextIO

from sparselimits.readers.cells import Kind, kind_of, numbers_in
from sparselimits.readers.clocks import rises_evenly
from sparselimits.readers.layout import Layout
from sparselimits.readers.text import BLANK, Head
from sparselimits.readers.workbooks import Sheet

_IN_SHEETS = " (an error such as #N/A or #DIV/0! is read as an empty cell)"


def check_between_rows(
    file: TextIO, head: Head, layout: Layout, sheet: Sheet | None, rows: int, last_line: int
) -> None:
    """Refuse an empty line among the `rows` rows that were read, which end in `last_line`.

    Three kinds of empty line are not missing values. One is double spacing. Another is a line
    without delimiters in a text table of several columns. The third is an empty row among
    labelled ones, since a row that lost its values would have kept its label.
    """
    first_line = layout.rows[0].number
    spacing = _spacing(layout, sheet)
    has_no_empty_lines = last_line - first_line == spacing * (rows - 1)
    if has_no_empty_lines or _has_labels(layout):
        return
    counts_blank_lines = sheet is not None or layout.is_one_column
    empty_in_a_row = 0
    file.seek(0)
    for number, text in islice(enumerate(file, 1), first_line, last_line):
        if text.strip(BLANK + '"'):
            empty_in_a_row = 0
            continue
        empty_in_a_row += 1
        has_empty_cells = head.delimiter != " " and head.delimiter in text
        if empty_in_a_row >= spacing and (counts_blank_lines or has_empty_cells):
            _refuse(f"line {number}", sheet)


def check_ends_of_sheet(head: Head, layout: Layout, sheet: Sheet, last_line: int | None) -> None:
    """Refuse an empty row just above or below the values, where an error may be hiding.

    `last_line` is the last row with values, or None if a footer was cut off below it.
    """
    if _has_labels(layout):
        return
    first_line = layout.rows[0].number
    above = [line.number for line in head.comments + head.lines if line.number < first_line]
    if layout.headings and first_line - above[-1] > _spacing(layout, sheet):
        _refuse(f"line {first_line - 1}", sheet)
    # A sheet's used range ends at cells that hold something, even if they seem to be empty.
    if not above and head.first_line <= sheet.rows.start < first_line:
        _refuse(f"line {sheet.rows.start}", sheet)
    if last_line is not None and last_line < sheet.rows[-1]:
        _refuse(f"line {sheet.rows[-1]}", sheet)


def check_columns_of_sheet(
    head: Head, layout: Layout, sheet: Sheet, names: dict[int, str], passed_over: list[int]
) -> None:
    """Refuse an empty column in a sheet's used range, unless the headings leave it out too."""
    for index in passed_over:
        is_empty = not any(row.cell(index) for row in layout.rows)
        is_spacer = bool(layout.headings) and not names.get(index)
        is_under_title = index < layout.first and any(line.cell(index) for line in head.lines)
        is_margin = index + 1 not in sheet.columns or (is_under_title and not layout.headings)
        if is_empty and not is_spacer and not is_margin:
            _refuse(f"column {index + 1}", sheet)


def _spacing(layout: Layout, sheet: Sheet | None) -> int:
    """2 if the first rows are double-spaced, and otherwise 1."""
    if sheet and layout.is_one_column:  # Every other cell may be an error.
        return 1
    distances = [below.number - above.number for above, below in pairwise(layout.rows)]
    return 2 if len(distances) > 1 and min(distances) == 2 else 1


def _has_labels(layout: Layout) -> bool:
    """Whether each row starts with a word, a date, or the next number of an unbroken count."""
    labels = [row.cell(layout.first) for row in layout.rows]
    are_words_or_dates = all(kind_of(label) in (Kind.WORD, Kind.DATE) for label in labels)
    return not layout.is_one_column and (are_words_or_dates or rises_evenly(numbers_in(labels)))


def _refuse(place: str, sheet: Sheet | None) -> NoReturn:
    raise ValueError(
        f"{place} has nothing in it, and may be a missing value{_IN_SHEETS if sheet else ''}; "
        "fill it in, or set `skip_blank_lines: true` to pass over such gaps"
    )
