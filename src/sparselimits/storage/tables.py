"""Tidy tables: what an experiment returns, and how it is stored."""

import csv
from pathlib import Path
from typing import TYPE_CHECKING, SupportsFloat

if TYPE_CHECKING:
    import pandas as pd

Cell = str | SupportsFloat | None  # a number may be Python's or NumPy's
Row = dict[str, Cell]
Rows = list[Row]


def write_table(path: Path, rows: Rows) -> None:
    """Columns are in order of first use, and a cell that a row lacks is empty."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, lineterminator="\n")
        writer.writeheader()
        for row in rows:
            writer.writerow({k: f"{v:.12g}" if isinstance(v, float) else v for k, v in row.items()})


def read_table(path: Path) -> "pd.DataFrame":
    import pandas as pd  # slow to import, and only readers need it

    return pd.read_csv(path, keep_default_na=False, na_values=[""])
