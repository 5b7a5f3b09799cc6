"""Blank lines and empty rows that may be missing values.

Passing over a missing value joins two pieces of a signal that do not belong together, so the
readers do it only with `skip_blank_lines: true`.
"""

from itertools import islice, pairwise
from typing import TextIO

from sparselimits.readers.clocks import rises_evenly
from sparselimits.readers.tables.cells import Kind, kind_of, numbers_in
from sparselimits.readers.tables.layout import Layout
from sparselimits.readers.tables.text import BLANK


def check_for_gaps(file: TextIO, layout: Layout, rows: int, last_line: int) -> None:
    """Refuse an empty line among the rows of values, because it may be a missing value.

    `rows` is the number of rows that were read, and `last_line` is the line number of the last.

    Three kinds of empty line are allowed. The first is the blank line between double-spaced rows.
    The second is a line without delimiters in a table of several columns. The third is an empty row
    among labelled rows, since a row that lost its values would have kept its label.
    """
    first_line, delimiter = layout.rows[0].number, layout.head.delimiter
    distances = [below.number - above.number for above, below in pairwise(layout.rows)]
    spacing = 2 if len(distances) > 1 and min(distances) == 2 else 1
    has_no_empty_lines = last_line - first_line == spacing * (rows - 1)
    if has_no_empty_lines or _has_labels(layout):
        return
    empty_in_a_row = 0
    file.seek(0)
    for number, text in islice(enumerate(file, 1), first_line, last_line):
        if text.strip(BLANK + '"'):
            empty_in_a_row = 0
            continue
        empty_in_a_row += 1
        has_empty_cells = delimiter != " " and delimiter in text
        if empty_in_a_row >= spacing and (layout.is_one_column or has_empty_cells):
            raise ValueError(
                f"line {number} has nothing in it, and may be a missing value; "
                "fill it in, or set `skip_blank_lines: true` to pass over such gaps"
            )


def _has_labels(layout: Layout) -> bool:
    """Whether each row starts with a word, a date, or the next number of an unbroken count."""
    labels = [row.cell(layout.first) for row in layout.rows]
    are_words_or_dates = all(kind_of(label) in (Kind.WORD, Kind.DATE) for label in labels)
    return not layout.is_one_column and (are_words_or_dates or rises_evenly(numbers_in(labels)))
