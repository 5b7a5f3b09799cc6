"""A text table or a sheet: find its layout, read the chosen columns, and doubt what is no value."""

from pathlib import Path

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.body import Body, refuse
from sparselimits.readers.cells import is_quantity
from sparselimits.readers.columns import Table, choose_columns, column_names, named_column
from sparselimits.readers.counting import looks_like_index
from sparselimits.readers.keys import FileFormat
from sparselimits.readers.layout import Layout, find_layout
from sparselimits.readers.marks import find_decimal
from sparselimits.readers.text import Line, open_text, read_head
from sparselimits.readers.totals import is_summary, set_apart, summing_up


def read_text_table(path: Path, column: str | None, keys: FileFormat) -> Table:
    with open_text(path, keys) as (file, sheet):
        head = read_head(file, keys.model_copy(update={"delimiter": "tab"}) if sheet else keys)
        layout = find_layout(head, column, keys.header)
        body = _plan(layout, head.delimiter, column, keys)
        values, last_lines = body.read(file, layout.rows[0].number)
    if keys.skip_footer is None:
        _check_totals(values, last_lines, layout, body)
    if keys.row_labels is None:
        _check_index(values, layout, body)
    names = [body.names.get(i) or f"column {i + 1}" for i in body.chosen]
    return Table(values, names, sheet and f"sheet {sheet}")


def _plan(layout: Layout, delimiter: str, column: str | None, keys: FileFormat) -> Body:
    """Which columns to read, and how."""
    headings, rows, width, _ = layout
    cells = [cell for row in rows for cell in row.cells]
    decimal = keys.decimal or find_decimal(cells, delimiter)
    names = dict(enumerate(column_names(headings)))
    candidates = range(_after_labels(layout, names, keys.row_labels), width)
    numeric = [i for i in candidates if any(is_quantity(row.cell(i)) for row in rows)]
    column = "all" if column is None and len(rows) == 1 else column
    chosen = choose_columns(column, numeric, width, headings)
    is_named = named_column(column, headings, width) is not None
    passed_over = [] if is_named else sorted(set(candidates) - set(numeric))
    room = max(width, *(len(row.cells) for row in rows))
    return Body(delimiter, decimal, width, room, names, chosen, passed_over)


def _after_labels(layout: Layout, names: dict[int, str], row_labels: int | None) -> int:
    """By default, only a first column without a name is labels: the index of pandas and R."""
    if row_labels is None:
        has_others = any(row.reach > layout.first + 1 for row in layout.rows)
        row_labels = names.get(layout.first) == "" and has_others
    return layout.first + row_labels if row_labels else 0


def _check_totals(values: Floats, last_lines: list[Line], layout: Layout, body: Body) -> None:
    labels = [line.cell(layout.first) for line in last_lines]
    if count := max(set_apart(labels), summing_up(values, labels)):
        advice = f"set `skip_footer` to {count} to leave it out, or to 0 to keep it"
        refuse(last_lines[-count], "starts a footer, such as a total", advice)
    advice = "delete it, or set `skip_footer` to 0 to keep it"
    if is_summary(values[0], values[1:]):
        refuse(layout.rows[0], "is the total of the rows below it", advice)
    if layout.headings and is_summary(values.T[-1], values.T[:-1]):
        raise ValueError(f"{body.name(body.chosen[-1])} sums or averages the rest; {advice}")


def _check_index(values: Floats, layout: Layout, body: Body) -> None:
    if looks_like_index(values):
        before = body.chosen[0] - layout.first
        leave, keep = (before + 1, before) if before > 0 else ("true", "false")
        raise ValueError(
            f"{body.name(body.chosen[0])} counts or times the rows; "
            f"set `row_labels` to {leave} to leave it out, or to {keep} to keep it"
        )
