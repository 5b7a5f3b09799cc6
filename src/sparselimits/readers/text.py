"""The values of a text table, read by pandas in pieces. A cell that is no number is an error."""

import warnings
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import numpy as np

from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.limits import MAX_SAMPLES
from sparselimits.readers.layout import Layout

if TYPE_CHECKING:
    import pandas as pd

_CELLS_AT_ONCE = 1_000_000
_SUMMARY = r"(grand )?(total|sum|mean|average):?"


def read_columns(path: Path, layout: Layout, columns: list[int]) -> Floats:
    import pandas as pd  # slow to import, and binary files do without it

    pieces, count = [], 0
    with (
        path.open(encoding=layout.encoding, errors="replace") as file,
        # Without `round_trip`, pandas 3.0 loses digits after many zeros; 3.1 calls it needless.
        warnings.catch_warnings(action="ignore", category=DeprecationWarning),
    ):
        for _ in range(layout.skipped):
            file.readline()
        # One column more than expected shows a row that is too long.
        room = max(layout.width + 1, len(file.readline().split(layout.delimiter)))
        file.seek(0)
        chunks = pd.read_csv(
            file,
            sep=r"\s+" if layout.delimiter == " " else layout.delimiter,
            decimal=layout.decimal,
            skiprows=layout.skipped,
            header=None,
            names=range(room),
            skipinitialspace=True,
            keep_default_na=False,
            na_values=[""],
            float_precision="round_trip",
            chunksize=max(_CELLS_AT_ONCE // room, 1),
            low_memory=False,
        )
        for chunk in chunks:
            pieces.append(_values(path, layout, chunk, columns))
            if (count := count + pieces[-1].size) > MAX_SAMPLES:
                raise ValueError(f"it has more than the limit of {MAX_SAMPLES:,} values")
    return np.concatenate(pieces)


def _values(path: Path, layout: Layout, chunk: "pd.DataFrame", columns: list[int]) -> Floats:
    filled = chunk.notna().to_numpy()
    # A spreadsheet writes an empty row as bare delimiters. In one column, "" is a missing value.
    rows = filled.any(axis=1) | (layout.width == 1)
    chunk, filled = chunk[rows], filled[rows]
    if (long := filled[:, layout.width :].any(axis=1)).any():
        _refuse(path, layout, chunk.index[long.argmax()], f"has more than {layout.width} cells")
    # Without delimiters to keep its place, a missing cell shifts those after it.
    if layout.delimiter == " " and (short := ~filled[:, layout.width - 1]).any():
        _refuse(path, layout, chunk.index[short.argmax()], f"has fewer than {layout.width} cells")
    if len(chunk) and chunk.iloc[-1].astype(str).str.fullmatch(_SUMMARY, case=False).any():
        _refuse(path, layout, chunk.index[-1], "is a total or an average, not a value; delete it")
    values = np.column_stack([_numbers(chunk[column], layout.decimal) for column in columns])
    if not (finite := np.isfinite(values)).all():
        row, index = np.unravel_index(finite.argmin(), finite.shape)
        column = columns[index]
        name = f" ({layout.header[column]})" if column < len(layout.header) else ""
        found = repr(str(chunk[column].iloc[row])) if filled[row, column] else "nothing (NaN)"
        hint = "; if this line is a heading or title, set `header` or `skip_lines`"
        if "," in found or (layout.decimal == "," and "." in found):
            hint = f"; the decimal mark was taken to be {layout.decimal!r}, which `decimal` sets"
        elif chunk.index[row] > 0:
            hint = ""
        problem = f"has {found} in column {column + 1}{name}, not a finite real number{hint}"
        _refuse(path, layout, chunk.index[row], problem)
    return values


def _numbers(cells: "pd.Series", decimal: str) -> Floats:
    """NaN for each cell that is no number."""
    import pandas as pd

    if cells.dtype.kind in "fiu":
        return cells.to_numpy(dtype=float)
    text = cells.astype(str).str.strip().str.replace("−", "-")
    if decimal == ",":
        text = text.str.replace(".", "?").str.replace(",", ".")
    return text.where(pd.to_numeric(text, errors="coerce").notna()).to_numpy(dtype=float)


def _refuse(path: Path, layout: Layout, row: int, problem: str) -> NoReturn:
    """pandas counts rows without the blank lines, and the user needs the line."""
    blank = " \n" if layout.delimiter == "\t" else " \t\n"
    with path.open(encoding=layout.encoding, errors="replace") as file:
        lines = islice(enumerate(file, 1), layout.skipped, None)
        number = next(islice((n for n, line in lines if line.strip(blank)), row, None))
    raise ValueError(f"line {number} {problem}")
