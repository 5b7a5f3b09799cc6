"""Tidy tables: what an experiment returns, and how it is stored."""

import csv
import io
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, SupportsFloat, TextIO

if TYPE_CHECKING:
    import pandas as pd

Cell = str | SupportsFloat | None  # a number may be Python's or NumPy's
Row = dict[str, Cell]
Rows = list[Row]

DRAFT_COLUMN = "effort"  # Only a draft's table has this column.


def marked_if_draft(rows: Rows, effort: float) -> Rows:
    """The rows with their `effort` if that is below 1, so that a draft is drawn as one anywhere."""
    return [row | {DRAFT_COLUMN: effort} for row in rows] if effort < 1 else rows


def write_table(path: Path, rows: Rows) -> None:
    """Write the rows as CSV. Columns are in order of first use, and a cell may be left empty."""
    with path.open("w", encoding="utf-8", newline="") as file:
        _write(file, rows)


def read_table(source: Path | TextIO) -> "pd.DataFrame":
    """Read what `write_table` wrote. Only an empty cell is missing, and "NA" stays text."""
    import pandas as pd  # It is slow to import, and the steps that only write do not need it.

    return pd.read_csv(source, keep_default_na=False, na_values=[""])


def as_table(rows: Rows) -> "pd.DataFrame":
    """The rows as they would be read back from a file, to the last digit."""
    text = io.StringIO()
    _write(text, rows)
    text.seek(0)
    return read_table(text)


def _write(file: TextIO, rows: Rows) -> None:
    columns = list(dict.fromkeys(chain.from_iterable(rows)))
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(
        [f"{cell:.12g}" if isinstance(cell, float) else cell for cell in map(row.get, columns)]
        for row in rows
    )
