"""A sheet of a workbook, written out as text so that one set of rules reads every table."""

import csv
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TextIO

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


class Sheet(NamedTuple):
    """A sheet's name and its used range: the rows and columns, from 1, that hold anything."""

    name: str
    rows: range
    columns: range


def write_sheet(path: Path, sheet: str | None, file: TextIO) -> Sheet:
    """Write the given sheet, or else the only visible one with numbers, with tabs between cells."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with (
        # The library warns that it will stop loading merged cells, which we do not use.
        warnings.catch_warnings(action="ignore", category=DeprecationWarning),
        CalamineWorkbook.from_path(path) as book,
    ):
        names = book.sheet_names
        if sheet is None:
            found = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            if len(found) > 1:
                found = [n for n in found if _has_numbers(book.get_sheet_by_name(n).to_python())]
        else:
            numbered = [name for number, name in enumerate(names, 1) if str(number) == sheet]
            found = [name for name in names if name.casefold() == sheet.casefold()] or numbered
        if len(found) != 1:
            raise ValueError(f"set `sheet` to one of its sheets: {', '.join(map(repr, names))}")
        chosen = book.get_sheet_by_name(found[0])
        rows = chosen.to_python(skip_empty_area=False)
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    for row in rows:
        cells = list(map(_text, row))
        writer.writerow(cells if any(cells) else [])
    (top, left), (bottom, right) = chosen.start or (0, 0), chosen.end or (0, 0)
    return Sheet(found[0], range(top + 1, bottom + 2), range(left + 1, right + 2))


def _has_numbers(rows: Sequence[Sequence[object]]) -> bool:
    return any(type(cell) in (int, float) for row in rows for cell in row)


def _text(cell: object) -> str:
    """Write a cell on one line, so that the text's lines are numbered as the sheet's rows are."""
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else " ".join(str(cell).split())
