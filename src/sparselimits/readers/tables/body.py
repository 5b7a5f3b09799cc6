"""Parsing the values in a table's rows, one block of text at a time.

There are two ways to parse a block. pandas does it quickly, but says little about what went wrong.
So any block in which pandas finds a flaw is parsed again cell by cell. That slower way defines what
is allowed, and gives each error its line number.
"""

import io
import math
from array import array
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn, TextIO
from warnings import catch_warnings

import numpy as np

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.arrays import check_size
from sparselimits.readers.columns import Choice, choose_columns, named_columns
from sparselimits.readers.tables.cells import as_number, is_number, remedy_for
from sparselimits.readers.tables.layout import Layout
from sparselimits.readers.tables.marks import find_decimal, without_grouping
from sparselimits.readers.tables.text import BLANK, Line, first_cells, lines_from, split

if TYPE_CHECKING:
    import pandas as pd

_BLOCK = 1_000_000  # characters
# pandas spends time and memory on each column of each block. So wide tables get longer blocks, and
# tables of more than _WIDE columns, such as signals saved as rows, are parsed without pandas.
_BLOCK_PER_COLUMN = 1_000
_WIDE = 20_000
_LAST_LINES = 50  # A footer is looked for in these.
_LINES_IN_CELL = 1_000  # A quote that stays open for longer is taken to be stray, as in 5" disk.
MEND_OR_SKIP = "mend it or, if it is not part of the table, set `skip_lines` or `skip_footer`"


class Body:
    """A parser of the columns that `column` asks for, which are given by their indices, from 0.

    `can_choose` is whether an error may advise the user to choose other columns.
    """

    def __init__(self, file: TextIO, layout: Layout, column: Choice, can_choose: bool) -> None:
        self.file, self.layout, self.keys, self.can_choose = file, layout, layout.keys, can_choose
        self.start, self.width = layout.rows[0].number, layout.width
        self.delimiter = layout.head.delimiter
        cells = [cell for row in layout.rows for cell in row.cells]
        self.decimal = self.keys.decimal or find_decimal(cells, self.delimiter)
        self.chosen = choose_columns(column, layout.numeric, layout.width, layout.headings)
        # Unless the user lists the columns, one that starts without numbers is passed over, so that
        # a number further down would be lost, or else it is chosen as missing data.
        unlisted = set() if named_columns(column) else set(layout.candidates)
        self.passed_over = sorted(unlisted - set(self.chosen))
        taken = unlisted & set(self.chosen)
        self.empty = {i for i in taken if not any(row.cell(i) for row in layout.rows)}

    def read(self) -> tuple[Floats, list[Line]]:
        """Return the values as rows × chosen columns, and the last lines, which may be a footer."""
        values, last_lines, start = array("d"), deque[Line](maxlen=_LAST_LINES), self.start
        for block in _blocks(self.file, start, max(_BLOCK, _BLOCK_PER_COLUMN * self.width)):
            if self.width <= _WIDE and (flawless := self._at_once(block)) is not None:
                values.frombytes(flawless.tobytes())
            else:
                values.extend(self._cell_by_cell(block, start))
            check_size(len(values))
            start += block.count("\n")
            last_lines.extend(self._last_lines(block, start))
        return np.asarray(values).reshape(-1, len(self.chosen)), list(last_lines)

    def rows(self) -> Iterator[Line]:
        """Split every row into cells, or the start of a long one. This is slower than `read`."""
        texts = lines_from(self.file, self.start, clip=self.layout.head.is_clipped)
        texts = map(first_cells, texts) if self.layout.head.is_clipped else texts
        return split(texts, self.start, self.delimiter)

    def _last_lines(self, block: str, end: int) -> Iterator[Line]:
        """Split the last non-empty lines of a block into cells. The block ends in line `end`."""
        filled = block.rstrip(BLANK)
        texts = filled.rsplit("\n", _LAST_LINES)[-_LAST_LINES:]
        last = end - block.count("\n", len(filled))
        return split(texts, last + 1 - len(texts), self.delimiter)

    def _at_once(self, block: str) -> Floats | None:
        """Parse a block with pandas, or return None if it has any flaw."""
        longest = max(self.width, *(len(row.cells) for row in self.layout.rows))
        if (frame := self.frame(block, longest, self.chosen)) is None:
            return None
        has_long_row = frame.iloc[:, self.width :].notna().to_numpy().any()
        has_short_row = self.delimiter == " " and frame[self.width - 1].isna().any()
        last_cells = (cell for i in self.passed_over for cell in frame[i].dropna().tail(1))
        has_late_number = any(is_number(str(cell)) for cell in last_cells)
        is_flawed = has_long_row or has_short_row or has_late_number
        return None if is_flawed else frame[self.chosen].to_numpy()

    def frame(self, block: str, longest: int, numeric: list[int]) -> "pd.DataFrame | None":
        """Parse rows of up to `longest` cells, unless a `numeric` column lacks a finite number."""
        import pandas as pd  # It is slow to import, and binary files do without it.

        # pandas refuses a row that is longer than the first, so a dummy row of the greatest length
        # is put first, and dropped from the result.
        ruler = self.delimiter.join("0" * longest)
        # Without `round_trip`, pandas 3.0 loses digits after many zeros. Later versions warn that
        # the option is no longer needed.
        with suppress(ValueError), catch_warnings(action="ignore", category=DeprecationWarning):
            frame = pd.read_csv(
                io.BytesIO(f"{ruler}\n{block}".encode()),
                sep=r"\s+" if self.delimiter == " " else self.delimiter,
                decimal=self.decimal,
                header=None,
                dtype=dict.fromkeys(numeric, float),
                skipinitialspace=True,
                keep_default_na=False,
                na_values=[""],
                float_precision="round_trip",
                low_memory=False,
            )[1:]
            # pandas ends a cell at a zero byte, without a word.
            if "\0" not in block and np.isfinite(frame[numeric].to_numpy()).all():
                return frame
        return None

    def _cell_by_cell(self, block: str, start: int) -> Iterator[float]:
        for line in split(block.split("\n"), start, self.delimiter, strict=True):
            if self.keys.skip_blank_lines and not any(line.cells):
                continue
            self._check_shape(line)
            yield from (self.value(line, column, line.cell(column)) for column in self.chosen)

    def _check_shape(self, line: Line) -> None:
        if line.reach > self.width:
            refuse(line.number, f"has more than {self.width} cells", MEND_OR_SKIP)
        # Without delimiters to keep its place, a missing cell shifts those after it.
        if self.delimiter == " " and len(line.cells) < self.width:
            refuse(line.number, f"has fewer than {self.width} cells", MEND_OR_SKIP)
        for column in self.passed_over:
            if is_number(line.cell(column)):
                problem = f"has a number in {self.name(column)}, which starts without any"
                refuse(line.number, problem, "set `column` to one column")

    def value(self, line: Line, column: int, cell: str) -> float:
        """Parse one cell, or refuse it with its place."""
        advice = MEND_OR_SKIP
        # Grouping marks are removed only if the user has said which mark is the decimal one.
        if self.keys.decimal:
            cell = without_grouping(cell, self.decimal)
        has_other_mark = ("." if self.decimal == "," else ",") in cell
        if not has_other_mark and is_number(cell) and math.isfinite(value := as_number(cell)):
            return value
        if without_grouping(cell, self.decimal) != cell:
            advice = f'if its thousands are grouped, say so with `decimal: "{self.decimal}"`'
        elif has_other_mark and is_number(cell):
            advice = f"the decimal mark was taken to be {self.decimal!r}, which `decimal` sets"
        elif remedy := remedy_for(cell):
            advice = remedy
        elif not any(line.cells) or (not cell and column in self.empty):
            advice = "fill it in, or set `skip_blank_lines: true` to pass over such gaps"
        elif self.can_choose and len(self.chosen) > 1:
            advice += ", or set `column` to those that have no gaps"
        found = repr(cell) if cell else "nothing (NaN)"
        refuse(line.number, f"has {found} in {self.name(column)}, not a finite real number", advice)

    def name(self, column: int) -> str:
        """Describe a column for a message, such as "column 2 (volts)"."""
        heading = self.layout.names.get(column)
        return f"column {column + 1} ({heading})" if heading else f"column {column + 1}"


def refuse(line: int, problem: str, advice: str) -> NoReturn:
    raise ValueError(f"line {line} {problem}; {advice}")


def _blocks(file: TextIO, start: int, size: int) -> Iterator[str]:
    """Yield the text from line `start` on, in blocks of about `size` characters.

    A block ends at the end of a row, even if a quoted cell in that row spans several lines.
    """
    lines_from(file, start, clip=False)
    while block := file.read(size) + file.readline():
        parts, quotes = [block], block.count('"') if '"' in block else 0
        while quotes % 2 and len(parts) < _LINES_IN_CELL and (line := file.readline()):
            parts.append(line)
            quotes += line.count('"')
        yield "".join(parts)
