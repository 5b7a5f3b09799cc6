"""A sheet of a workbook, written out between tabs so that one set of rules reads every table."""

import csv
import warnings
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import TextIO

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def write_sheet(path: Path, sheet: str | int | None, file: TextIO) -> str:
    """Write that sheet, or else the only visible one with numbers, and return its name."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with (
        warnings.catch_warnings(action="ignore", category=DeprecationWarning),  # of merged cells
        CalamineWorkbook.from_path(path) as book,
    ):
        names = book.sheet_names
        if sheet is None:
            found = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            if len(found) > 1:
                found = [n for n in found if _has_numbers(book.get_sheet_by_name(n).to_python())]
        else:
            numbered = [name for number, name in enumerate(names, 1) if str(number) == str(sheet)]
            found = [name for name in names if name.casefold() == str(sheet).casefold()] or numbered
        if len(found) != 1:
            raise ValueError(f"set `sheet` to one of its sheets: {', '.join(map(repr, names))}")
        chosen = book.get_sheet_by_name(found[0])
        rows = chosen.to_python(skip_empty_area=False)
    # Cells with errors come as empty ones. So in a single column, only an empty row above the
    # headings is a blank line, and any other is a missing value.
    top = takewhile(lambda row: not _has_numbers([row]), rows)
    headings = [index for index, row in enumerate(top) if any(row)]
    blank_until = max(headings, default=chosen.start[0] if chosen.start else 0)
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    for index, row in enumerate(rows):
        writer.writerow([] if index < blank_until and not any(row) else map(_text, row))
    return found[0]


def _has_numbers(rows: Sequence[Sequence[object]]) -> bool:
    return any(type(cell) in (int, float) for row in rows for cell in row)


def _text(cell: object) -> str:
    """Each cell is on one line, so that lines are numbered as rows are."""
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else " ".join(str(cell).split())
