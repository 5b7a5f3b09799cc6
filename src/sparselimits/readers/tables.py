"""The values of a text table or a sheet. A cell that is no number is an error, with its line."""

from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import numpy as np

from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.limits import MAX_SAMPLES
from sparselimits.readers import totals
from sparselimits.readers.cells import Kind, find_decimal, is_quantity, kind_of, numbers_in
from sparselimits.readers.columns import Table, choose_columns, column_names, named_column
from sparselimits.readers.counting import looks_like_index
from sparselimits.readers.keys import FileKeys
from sparselimits.readers.layout import find_layout
from sparselimits.readers.text import MEND_OR_SKIP, Text, open_text

if TYPE_CHECKING:
    import pandas as pd

_LAST_LABELS = 50  # how many of the first column's last cells are kept, to tell a footer by


def read_text_table(path: Path, column: str | None, keys: FileKeys) -> Table:
    with open_text(path, keys) as text:
        return _Reading(text, column, keys).table()


class _Reading:
    """The chosen columns of an open table."""

    def __init__(self, text: Text, column: str | None, keys: FileKeys) -> None:
        self.text, self.keys = text, keys
        self.layout = layout = find_layout(text.lines, text.delimiter, column, keys.get("header"))
        self.rows = [row.cells for row in layout.rows]
        cells = [cell for row in self.rows for cell in row]
        self.decimal = keys.get("decimal") or find_decimal(cells, text.delimiter)
        headings = [line.cells for line in layout.headings]
        self.names = dict(enumerate(column_names(headings)))
        after_labels = range(self._label_columns(), layout.width)
        quantities = {i for row in self.rows for i, cell in enumerate(row) if is_quantity(cell)}
        numeric = [i for i in after_labels if i in quantities]
        column = "all" if column is None and len(self.rows) == 1 else column
        self.columns = choose_columns(column, numeric, layout.width, headings)
        self.is_pooled = named_column(column, headings, layout.width) is None
        # Columns that the first lines show no numbers in must not turn out to hold any.
        self.passed_over = [i for i in after_labels if i not in quantities and self.is_pooled]

    def table(self) -> Table:
        import pandas as pd

        room = max(self.layout.width, *map(len, self.rows)) + 1  # one more shows a long row
        pieces, count, labels = [], 0, pd.Series(dtype=object)
        for chunk in self.text.chunks(self.layout.rows[0].number, room, self.decimal):
            chunk = self._whole_rows(chunk)
            pieces.append(self._values(chunk))
            last = chunk[self.layout.form.first].tail(_LAST_LABELS).astype(object)
            labels = pd.concat([labels, last]).tail(_LAST_LABELS)
            if (count := count + pieces[-1].size) > MAX_SAMPLES:
                raise ValueError(f"it has more than the limit of {MAX_SAMPLES:,} values")
        values = np.concatenate(pieces)
        if self.keys.get("skip_footer") is None:
            self._check_totals(values, labels)
        if self.keys.get("row_labels") is None:
            self._check_index(values)
        names = [self.names.get(i) or f"column {i + 1}" for i in self.columns]
        return Table(values, names, self.text.sheet and f"sheet {self.text.sheet}")

    def _label_columns(self) -> int:
        """The index of the first column that is not labels."""
        first = self.layout.form.first
        if (count := self.keys.get("row_labels")) is not None:
            return first + count if count else 0
        # An unnamed first column is the index that pandas and R write.
        is_unnamed = self.names.get(first) == ""
        return first + 1 if is_unnamed and self.layout.form.reach > first + 1 else 0

    def _whole_rows(self, chunk: "pd.DataFrame") -> "pd.DataFrame":
        width, filled = self.layout.width, chunk.notna().to_numpy()
        # Spreadsheets write an empty row as bare delimiters. In one column, "" is a missing value.
        kept = filled.any(axis=1) | (width == 1)
        chunk, filled = chunk[kept], filled[kept]
        advice = MEND_OR_SKIP
        if (long := filled[:, width:].any(axis=1)).any():
            self._refuse(chunk.index[long.argmax()], f"has more than {width} cells", advice)
        # Without delimiters to keep its place, a missing cell shifts those after it.
        if self.text.delimiter == " " and (short := ~filled[:, width - 1]).any():
            self._refuse(chunk.index[short.argmax()], f"has fewer than {width} cells", advice)
        for column in self.passed_over:
            for row, cell in chunk[column].dropna().tail(1).items():
                if numbers_in([str(cell)]):
                    problem = f"has a number in {self._name(column)}, which starts without any"
                    self._refuse(row, problem, "set `column` to one column")
        return chunk

    def _values(self, chunk: "pd.DataFrame") -> Floats:
        chosen = chunk[self.columns]
        values = _numbers(chosen, self.decimal)
        if (finite := np.isfinite(values)).all():
            return values
        row, index = np.unravel_index(finite.argmin(), finite.shape)
        cell = chosen.iloc[[row], index].dropna()
        found = repr(str(cell.iloc[0])) if len(cell) else "nothing (NaN)"
        advice = ""
        if numbers_in([found[1:-1]]):
            advice = f"the decimal mark was taken to be {self.decimal!r}, which `decimal` sets"
        elif row > 0 and not finite[row + 1 :, index].any():
            advice = "if a footer starts here, set `skip_footer`"
        elif len(cell) and (chunk.index[row] == 0 or kind_of(found[1:-1]) is Kind.WORD):
            advice = "if the values start below it, set `header` or `skip_lines`"
        elif self.is_pooled and len(self.columns) > 1:
            advice = "mend it, or set `column` to one that has no gaps"
        problem = f"has {found} in {self._name(self.columns[index])}, not a finite real number"
        self._refuse(chunk.index[row], problem, advice)

    def _check_totals(self, values: Floats, last: "pd.Series") -> None:
        """`last` is the first column's last cells."""
        labels = ["" if cell != cell else str(cell).strip() for cell in last]  # NaN is empty
        if count := totals.footer_rows(values, labels):
            advice = f"set `skip_footer` to {count} to leave it out, or to 0 to keep it"
            self._refuse(last.index[-count], "starts a footer, such as a total", advice)
        advice = "delete it, or set `skip_footer` to 0 to keep it"
        if totals.starts_with_total(values):
            self._refuse(0, "is the total of the rows below it", advice)
        if self.names and totals.ends_with_total_column(values):
            raise ValueError(f"{self._name(self.columns[-1])} sums or averages the rest; {advice}")

    def _check_index(self, values: Floats) -> None:
        column = self.columns[0]
        if looks_like_index(values, [row[column:] or [""] for row in self.rows[:2]]):
            before = column - self.layout.form.first
            leave, keep = (before + 1, before) if before > 0 else ("true", "false")
            raise ValueError(
                f"{self._name(column)} counts or times the rows; "
                f"set `row_labels` to {leave} to leave it out, or to {keep} to keep it"
            )

    def _name(self, column: int) -> str:
        heading = self.names.get(column)
        return f"column {column + 1} ({heading})" if heading else f"column {column + 1}"

    def _refuse(self, row: int, problem: str, advice: str = "") -> NoReturn:
        line = self.text.place(self.layout.rows[0].number, row)
        raise ValueError(f"{line} {problem}; {advice}".removesuffix("; "))


def _numbers(cells: "pd.DataFrame", decimal: str) -> Floats:
    """NaN for each cell that is no number."""
    import pandas as pd

    is_parsed = np.array([dtype.kind in "fiu" for dtype in cells.dtypes])
    if is_parsed.all():
        return cells.to_numpy(dtype=float)
    text = pd.Series(cells.loc[:, ~is_parsed].to_numpy(dtype=object).ravel()).astype(str)
    text = text.str.strip().str.replace("−", "-")
    if decimal == ",":
        text = text.str.replace(".", "?").str.replace(",", ".")
    numbers = text.where(pd.to_numeric(text, errors="coerce").notna()).to_numpy(dtype=float)
    values = np.empty(cells.shape)
    values[:, is_parsed] = cells.loc[:, is_parsed].to_numpy(dtype=float)
    values[:, ~is_parsed] = numbers.reshape(len(cells), np.count_nonzero(~is_parsed))
    return values
