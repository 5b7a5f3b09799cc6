"""Reading signals or a matrix from a text table, or from a sheet of a workbook.

Reading has three steps. The table's layout is learnt from its first lines, then the chosen columns
are parsed, and last the values are checked for anything that may not belong among them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TextIO

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.clocks import count_index_columns, rises_like_index
from sparselimits.readers.columns import (
    OR_WRAPPED,
    SET_TRANSPOSE,
    Table,
    check_orientation,
    choose_columns,
    named_columns,
)
from sparselimits.readers.keys import FileFormat, SampleKeys
from sparselimits.readers.tables.along import read_along
from sparselimits.readers.tables.body import Body, refuse
from sparselimits.readers.tables.cells import Kind, is_number, kind_of, numbers_in
from sparselimits.readers.tables.gaps import check_for_gaps
from sparselimits.readers.tables.layout import Layout
from sparselimits.readers.tables.marks import check_points, may_cross_a_thousand
from sparselimits.readers.tables.text import BLANK, Head, lines_from, open_text, read_head
from sparselimits.readers.tables.top_rows import is_time_stamp, last_outlying_row
from sparselimits.readers.tables.totals import count_footer_rows

# If a table has more columns than this and all its headings are numbers, the headings may count the
# samples of signals that are saved as rows.
_MOST_NUMBERED_SIGNALS = 20


def table_signals(path: Path, keys: SampleKeys) -> Table:
    """Read the columns that `keys.column` asks for or, with `transpose`, the rows."""
    with _opened(path, keys) as (file, layout, sheet):
        if keys.wrapped and not layout.is_one_column:
            chosen = choose_columns(keys.column, [0], 1)
            values = _all_columns(Body(file, layout, "all", can_choose=False), is_wrapped=True)
            table = Table(values, chosen, [""], "signal")
        elif layout.has_signals_in_rows:
            table = _signals_in_rows(Body(file, layout, "all", can_choose=False), keys)
        else:
            table = _signals_in_columns(file, layout, keys)
    return table._replace(part=f"sheet {sheet}") if sheet else table


def table_matrix(path: Path, keys: FileFormat) -> Floats:
    """Read every column of numbers, into an array of shape (rows, columns)."""
    with _opened(path, keys) as (file, layout, _):
        return _all_columns(Body(file, layout, "all", can_choose=False))


@contextmanager
def _opened(path: Path, keys: FileFormat) -> Iterator[tuple[TextIO, Layout, str | None]]:
    """Give a table's text, its layout and its sheet, and offer `wrapped` where that may help."""
    with open_text(path, keys) as (file, sheet):
        head = read_head(file, keys.model_copy(update={"delimiter": "tab"}) if sheet else keys)
        try:
            yield file, Layout(head, keys), sheet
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


def _checked_values(body: Body, may_have_footer: bool = True) -> Floats:
    """Parse the chosen columns, and refuse grouped thousands, a footer and gaps."""
    layout, keys = body.layout, body.keys
    values, last_lines = body.read()
    # The first rows nearly always show that "." is the decimal mark. Checking the text of every row
    # is slow, so it is done only if the values could have been written as 980 and 1.014.
    if keys.decimal is None and body.decimal == ".":
        are_decimal_marks = check_points((row.cells for row in layout.rows), body.chosen)
        if not are_decimal_marks and may_cross_a_thousand(values):
            check_points((row.cells for row in body.rows()), body.chosen)
    is_doubted = may_have_footer and keys.skip_footer is None
    if is_doubted and (count := count_footer_rows(values, last_lines, layout.first)):
        advice = f"set `skip_footer` to {count} to leave it out, or to 0 to keep it"
        refuse(last_lines[-count].number, "starts a footer, such as a total", advice)
    if not keys.skip_blank_lines:
        check_for_gaps(body.file, layout, len(values), last_lines[-1].number)
    return values


def _all_columns(body: Body, is_wrapped: bool = False, may_have_footer: bool = True) -> Floats:
    """Read every column of numbers, as a matrix or, if they are wrapped, as one column."""
    layout, keys = body.layout, body.keys
    if is_wrapped or layout.head.is_clipped:
        if keys.decimal is None and body.decimal == ".":
            check_points(([cell] for row in layout.rows for cell in row.cells), [0])
        values, width = read_along(body)
        matrix = values[: len(values) // width * width].reshape(-1, width)
    else:
        values = matrix = _checked_values(body, may_have_footer)
    if keys.row_labels is None and (count := count_index_columns(matrix)):
        before = body.chosen[0] - layout.first
        leave = body.chosen[:count][-1] + 1 - layout.first
        raise ValueError(
            f"{body.name(body.chosen[0])} counts or times the rows; set `row_labels` to "
            f"{leave} to leave it out, or to {max(before, 0)} to keep it"
        )
    return values[:, None] if is_wrapped else matrix


def _signals_in_columns(file: TextIO, layout: Layout, keys: SampleKeys) -> Table:
    if layout.head.is_clipped:
        raise ValueError(f"its lines are very long, so its signals may be rows; {SET_TRANSPOSE}")
    width, start = len(layout.numeric), layout.rows[0].number
    headings = [layout.names[i] for i in layout.numeric if layout.names.get(i)]
    counts_samples = width > _MOST_NUMBERED_SIGNALS and all(map(is_number, headings))
    if keys.transpose is None and (not headings or counts_samples):
        filled = (line for line in lines_from(file, start, clip=False) if line.strip(BLANK))
        check_orientation(sum(1 for _ in islice(filled, width)), width)
    column = "all" if len(layout.rows) == 1 and keys.column is None else keys.column
    values = _checked_values(body := Body(file, layout, column, can_choose=True))
    # A user who has set `skip_lines` or `header: false` has looked at the top of the file.
    if keys.skip_lines is None and keys.header is not False:
        advice = "`skip_lines` to the number of lines above"
        if (index := last_outlying_row(values)) is not None:
            raise _start_time(f"line {layout.rows[index].number}", values, advice)
        if any(x.number == start - 1 and is_time_stamp(x.cells) for x in layout.head.lines):
            raise _start_time(f"line {start - 1}", values, advice)
    return Table(values, body.chosen, [layout.names.get(i, "") for i in body.chosen])


def _signals_in_rows(body: Body, keys: SampleKeys) -> Table:
    """Read the table as a matrix, and choose among its rows by their labels or numbers."""
    # A footer does no harm if the rows are chosen one by one.
    matrix = _all_columns(body, may_have_footer=not named_columns(keys.column))
    first = body.layout.first
    has_labels = kind_of(body.layout.rows[0].cell(first)) is Kind.WORD
    labels = [row.cell(first) for row in body.rows()] if has_labels else [""] * len(matrix)
    chosen = choose_columns(keys.column, list(range(len(matrix))), len(matrix), [labels])
    signals = (matrix if keys.column == "all" else matrix[chosen]).T
    if keys.row_labels is None and last_outlying_row(signals) is not None:
        raise _start_time("a row", signals, "`row_labels` to the number of columns before")
    return Table(signals, chosen, [labels[i] for i in chosen], noun="row")


def _start_time(place: str, signals: Floats, advice: str) -> ValueError:
    """The error shows the first numbers, as a sample rate may follow and pass for a sample."""
    first_values = ", ".join(f"{value:.12g}" for value in signals[:5, 0])
    return ValueError(
        f"{place} may hold a start time, and the numbers begin {first_values}; set {advice} "
        "the samples, counting a sample rate too, or to 0 to keep every number"
    )
