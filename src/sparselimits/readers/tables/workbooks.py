"""A sheet of a workbook, written out as text so that one set of rules reads every table."""

import csv
from pathlib import Path
from typing import Any, TextIO

from sparselimits.readers.columns import index_of
from sparselimits.readers.tables.cells import UNCOMPUTED, is_placeholder
from sparselimits.readers.tables.formulas import uncomputed_cells
from sparselimits.readers.tables.marks import may_be_grouped

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def write_sheet(path: Path, sheet: str | None, file: TextIO) -> str:
    """Write a sheet to `file`, with tabs between cells, and return the sheet's name.

    `sheet` is a name or a number from 1. None asks for the only visible sheet that has numbers.
    """
    from python_calamine import CalamineWorkbook, CellError, SheetVisibleEnum

    with CalamineWorkbook.from_path(path) as book:

        def cells_of(name: str) -> list[list[object]]:
            # Without `preserve_errors`, an error such as #N/A would pass for an empty cell.
            stored = book.get_sheet_by_name(name, load_merged_cells=False)
            rows: list[Any] = stored.to_python(skip_empty_area=False, preserve_errors=True)
            if path.suffix.lower() in (".xlsx", ".xlsm"):
                for row, column in uncomputed_cells(path, name):
                    rows += [[] for _ in range(row + 1 - len(rows))]
                    rows[row] += [""] * (column + 1 - len(rows[row]))
                    rows[row][column] = UNCOMPUTED
            return rows

        names = book.sheet_names
        if sheet is None:
            found = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            if len(found) > 1:
                found = [name for name in found if _has_values(cells_of(name))]
        else:
            index = index_of(sheet, [names], len(names))
            found = [] if index is None else [names[index]]
        if len(found) != 1:
            raise ValueError(f"set `sheet` to one of its sheets: {', '.join(map(repr, names))}")
        rows = cells_of(found[0])
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    for row in rows:
        cells = [_error_text(c.value) if isinstance(c, CellError) else _text(c) for c in row]
        # A lone empty cell would be written as "", which is a missing value and not a blank line.
        writer.writerow([] if cells == [""] else cells)
    return found[0]


def _has_values(rows: list[list[object]]) -> bool:
    return any(type(cell) in (int, float) or cell == UNCOMPUTED for row in rows for cell in row)


def _error_text(error: str) -> str:
    """Spell a cell's error as the sheet does, or as #ERROR! if that could pass for a heading."""
    return error if is_placeholder(error) else "#ERROR!"


def _text(cell: object) -> str:
    """Write a cell on one line, so that the text's lines are numbered as the sheet's rows are."""
    if not isinstance(cell, float):
        return " ".join(str(cell).split())
    number = repr(cell).removesuffix(".0")
    # A workbook's numbers are never ambiguous, but the text 1.014 could be taken for 1014. Writing
    # it as 1.0140 rules that out.
    return f"{number}0" if may_be_grouped(number) else number
