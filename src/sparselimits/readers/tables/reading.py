"""Reading signals or a matrix from a text table, or from a sheet of a workbook.

Reading has three steps. The table's layout is learnt from its first lines, then the chosen columns
are parsed, and last the values are checked for anything that may not belong among them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TextIO

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.clocks import count_index_columns, rises_like_index
from sparselimits.readers.columns import (
    OR_WRAPPED,
    SET_TRANSPOSE,
    Choice,
    Table,
    check_orientation,
    choose_columns,
    column_names,
    named_columns,
)
from sparselimits.readers.keys import FileFormat, SampleKeys
from sparselimits.readers.tables.along import read_along
from sparselimits.readers.tables.body import Body, refuse
from sparselimits.readers.tables.cells import Kind, is_number, is_quantity, kind_of, numbers_in
from sparselimits.readers.tables.gaps import check_for_gaps
from sparselimits.readers.tables.layout import Layout, find_layout
from sparselimits.readers.tables.marks import check_points, find_decimal, may_cross_a_thousand
from sparselimits.readers.tables.text import (
    BLANK,
    Head,
    Line,
    clipped,
    line_starts,
    open_text,
    read_head,
    split,
)
from sparselimits.readers.tables.top_rows import is_time_stamp, last_outlying_row
from sparselimits.readers.tables.totals import count_footer_rows

# If a table has more columns than this and all its headings are numbers, the headings may count the
# samples of signals that are saved as rows.
_MOST_NUMBERED_SIGNALS = 20


def table_signals(path: Path, keys: SampleKeys) -> Table:
    """Read the columns that `keys.column` asks for or, with `transpose`, the rows."""
    with _opened(path, keys, [] if keys.transpose else named_columns(keys.column)) as text:
        if keys.wrapped and not text.layout.is_one_column:
            chosen = choose_columns(keys.column, [0], 1)
            table = Table(text.along()[0][:, None], chosen, [""], "signal")
        elif text.has_signals_in_rows:
            table = _signals_in_rows(text, keys)
        else:
            table = _signals_in_columns(text, keys)
    return table._replace(part=f"sheet {text.sheet}") if text.sheet else table


def table_matrix(path: Path, keys: FileFormat) -> Floats:
    """Read every column of numbers, into an array of shape (rows, columns)."""
    with _opened(path, keys, []) as text:
        return text.matrix()


@dataclass
class _OpenTable:
    """A table whose first lines have been read, and whose layout is known.

    `names` maps each column's index to its heading. `candidates` holds the indices of the columns
    after any row labels, and `numeric` lists the candidates that hold values.
    """

    file: TextIO
    sheet: str | None
    head: Head
    layout: Layout
    keys: FileFormat

    def __post_init__(self) -> None:
        layout = self.layout
        self.names = dict(enumerate(column_names(layout.headings)))
        self.candidates = range(self._first_after_labels(), layout.width)
        self.numeric = self._columns_of_values()

    @property
    def has_signals_in_rows(self) -> bool:
        """Whether each signal is a row. Unless `transpose` is set, only a lone row is one."""
        is_one_row = len(self.layout.rows) == 1 and not self.layout.headings
        are_rows = is_one_row if self.keys.transpose is None else self.keys.transpose
        return are_rows and isinstance(self.keys, SampleKeys)

    def _columns_of_values(self) -> list[int]:
        """The indices of the columns that hold values in the first rows, or are missing data.

        If the signals are rows, any column between two columns of values counts. Otherwise an empty
        column counts if it has a heading. Among signals it must also lie between two columns of
        values, because loggers often end each row with an empty "Comment".
        """
        rows, is_matrix = self.layout.rows, not isinstance(self.keys, SampleKeys)
        filled = {i for i in self.candidates if any(is_quantity(row.cell(i)) for row in rows)}
        between = range(min(filled, default=0), max(filled, default=0))

        def lacks_values(index: int) -> bool:
            is_empty = not any(row.cell(index) for row in rows)
            if is_empty and self.keys.skip_blank_lines:
                return False
            if self.has_signals_in_rows:
                return index in between
            return is_empty and bool(self.names.get(index)) and (is_matrix or index in between)

        return [index for index in self.candidates if index in filled or lacks_values(index)]

    def _first_after_labels(self) -> int:
        """The index of the first column that may hold values."""
        count = self.keys.row_labels
        if count is None:  # pandas and R give their index a column without a heading.
            count = self.names.get(self.layout.first) == "" and not self.layout.is_one_column
        return self.layout.first + count if count else 0

    def texts(self) -> Iterator[str]:
        """The text of every line, or the start of a long one, from the first row on."""
        self.file.seek(0)
        lines = map(clipped, line_starts(self.file)) if self.head.is_clipped else self.file
        return islice(lines, self.layout.rows[0].number - 1, None)

    def rows(self) -> Iterator[Line]:
        """Every row, split into cells. This is slow, so it is for where values do not suffice."""
        return split(self.texts(), self.layout.rows[0].number, self.head.delimiter)

    def matrix(self) -> Floats:
        """Read every column of numbers."""
        if self.head.is_clipped:
            values, width = self.along()
            return values.reshape(-1, width)
        values, body = self.read("all", can_choose=False)
        self._check_for_index(values, body)
        return values

    def along(self) -> tuple[Floats, int]:
        """Read every value, line after line. Also return how many values a full line has."""
        body = self._parser("all", can_choose=False)
        if self.keys.decimal is None and body.decimal == ".":
            check_points(([cell] for row in self.layout.rows for cell in row.cells), [0])
        values, width = read_along(self.file, self.layout.rows[0].number, body)
        self._check_for_index(values[: len(values) // width * width].reshape(-1, width), body)
        return values, width

    def read(self, column: Choice, can_choose: bool = True) -> tuple[Floats, Body]:
        """Parse and check the columns that `column` asks for.

        The result is their values, as rows × columns, and the parser, which knows their indices and
        names. `can_choose` is whether an error may advise the user to choose another column.
        """
        layout, keys, body = self.layout, self.keys, self._parser(column, can_choose)
        values, last_lines = body.read(self.file, layout.rows[0].number)
        if keys.decimal is None and body.decimal == ".":
            self._check_points(values, body.chosen)
        if keys.skip_footer is None:
            self._check_footer(values, last_lines)
        if not keys.skip_blank_lines:
            check_for_gaps(self.file, body.delimiter, layout, len(values), last_lines[-1].number)
        return values, body

    def _parser(self, column: Choice, can_choose: bool) -> Body:
        layout, keys = self.layout, self.keys
        cells = [cell for row in layout.rows for cell in row.cells]
        passed_over = sorted(set(self.candidates) - set(self.numeric))
        empty = {i for i in self.numeric if not any(row.cell(i) for row in layout.rows)}
        return Body(
            delimiter=self.head.delimiter,
            decimal=keys.decimal or find_decimal(cells, self.head.delimiter),
            width=layout.width,
            most_cells=max(layout.width, *(len(row.cells) for row in layout.rows)),
            names=self.names,
            chosen=choose_columns(column, self.numeric, layout.width, layout.headings),
            passed_over=[] if named_columns(column) else passed_over,
            empty=set() if named_columns(column) else empty,
            keys=keys,
            can_choose=can_choose,
        )

    def _check_for_index(self, values: Floats, body: Body) -> None:
        if self.keys.row_labels is None and (count := count_index_columns(values)):
            before = body.chosen[0] - self.layout.first
            leave = body.chosen[:count][-1] + 1 - self.layout.first
            raise ValueError(
                f"{body.name(body.chosen[0])} counts or times the rows; set `row_labels` to "
                f"{leave} to leave it out, or to {max(before, 0)} to keep it"
            )

    def _check_points(self, values: Floats, chosen: list[int]) -> None:
        """Refuse a table in which "." may group thousands, as in a column with 980 and 1.014.

        The first rows nearly always show that "." is the decimal mark. If they do not, the text of
        every row is checked. That is slow, so it is done only if the parsed values include both a
        fraction below 10 and a whole number of 100 or more.
        """
        are_decimal_marks = check_points((row.cells for row in self.layout.rows), chosen)
        if not are_decimal_marks and may_cross_a_thousand(values):
            check_points((row.cells for row in self.rows()), chosen)

    def _check_footer(self, values: Floats, last_lines: list[Line]) -> None:
        if count := min(count_footer_rows(values, last_lines, self.layout.first), len(last_lines)):
            advice = f"set `skip_footer` to {count} to leave it out, or to 0 to keep it"
            refuse(last_lines[-count], "starts a footer, such as a total", advice)


@contextmanager
def _opened(path: Path, keys: FileFormat, columns: list[str]) -> Iterator[_OpenTable]:
    with open_text(path, keys) as (file, sheet):
        head = read_head(file, keys.model_copy(update={"delimiter": "tab"}) if sheet else keys)
        # If a wrapped signal had titles, those are the headings that the user meant.
        top = 1 + (keys.skip_lines or 0)
        had_titles = keys.wrapped and head.lines and head.lines[0].number > top
        header = None if keys.header and had_titles else keys.header
        try:
            yield _OpenTable(file, sheet, head, find_layout(head, columns, header), keys)
        except ValueError as error:
            if isinstance(keys, SampleKeys) and keys.wrapped is None and _may_be_wrapped(head):
                raise ValueError(f"{error}. Or, if {OR_WRAPPED}") from error
            raise


def _may_be_wrapped(head: Head) -> bool:
    """Whether the later lines are nothing but three or more numbers, and start with no clock."""
    later = [line.cells[: line.reach] for line in head.lines[len(head.lines) // 2 :]]
    are_numbers = bool(later) and all(is_number(cell) for cells in later for cell in cells)
    firsts = numbers_in(cells[0] for cells in later if cells)
    return are_numbers and len(later[0]) > 2 and not rises_like_index(firsts)


def _signals_in_columns(text: _OpenTable, keys: SampleKeys) -> Table:
    if text.head.is_clipped:
        raise ValueError(f"its lines are very long, so its signals may be rows; {SET_TRANSPOSE}")
    layout, width = text.layout, len(text.numeric)
    headings = [text.names[i] for i in text.numeric if text.names.get(i)]
    counts_samples = width > _MOST_NUMBERED_SIGNALS and all(map(is_number, headings))
    if keys.transpose is None and (not headings or counts_samples):
        filled = (line for line in text.texts() if line.strip(BLANK))
        check_orientation(sum(1 for _ in islice(filled, width)), width)
    is_one_row = len(layout.rows) == 1
    values, body = text.read("all" if is_one_row and keys.column is None else keys.column)
    # A user who has set `skip_lines` or `header: false` has looked at the top of the file.
    if keys.skip_lines is None and keys.header is not False:
        _check_for_start_time(values, text)
    headings = [text.names.get(i, "") for i in body.chosen]
    return Table(values, body.chosen, headings, margin=layout.first)


def _check_for_start_time(values: Floats, text: _OpenTable) -> None:
    """Refuse a table whose first rows may hold a recording's start time.

    A sample rate often follows the start time, and would pass for a sample.
    """
    rows = text.layout.rows
    above = [line for line in text.head.lines if line.number == rows[0].number - 1]
    if (index := last_outlying_row(values)) is not None:
        suspect = rows[index]
    elif above and is_time_stamp(above[0].cells):
        suspect = above[0]
    else:
        return
    refuse(
        suspect,
        f"may be a start time, and the numbers begin {_first_values(values[:, 0])}",
        "set `skip_lines` to the number of lines above the samples, counting a sample rate too, "
        "or to 0 to keep every number",
    )


def _signals_in_rows(text: _OpenTable, keys: SampleKeys) -> Table:
    """Read the table as a matrix, and choose among its rows by their labels or numbers."""
    if named_columns(keys.column):  # A footer does no harm if the rows are chosen one by one.
        text.keys = keys.model_copy(update={"skip_footer": 0})
    matrix, first = text.matrix(), text.layout.first
    has_labels = kind_of(text.layout.rows[0].cell(first)) is Kind.WORD
    labels = [row.cell(first) for row in text.rows()] if has_labels else [""] * len(matrix)
    chosen = choose_columns(keys.column, list(range(len(matrix))), len(matrix), [labels])
    signals = matrix if keys.column == "all" else matrix[chosen]
    if keys.row_labels is None and last_outlying_row(signals.T) is not None:
        raise ValueError(
            f"a row begins {_first_values(signals[0])}, which may hold a start time; set "
            "`row_labels` to the number of columns before the samples, or to 0 to keep every number"
        )
    return Table(signals.T, chosen, [labels[i] for i in chosen], noun="row")


def _first_values(signal: Floats) -> str:
    return ", ".join(f"{value:.12g}" for value in signal[:5])
