"""Paper, Table 1, as a picture. On a narrow page, the three regimes stand one above the other."""

from typing import NamedTuple

import pandas as pd
from matplotlib.figure import Figure

from sparselimits.pipeline.plots import layout, style
from sparselimits.pipeline.plots.style import Look
from sparselimits.pipeline.plots.text import wrap
from sparselimits.replication.plots import formulas, table1_text
from sparselimits.replication.plots.table1_text import ExamplePrior, Row

COLUMNS = ("column", "example", "outcome")
# These lengths are multiples of the size of the type.
_HEADINGS = 5.5  # The width of the column of headings.
_GUTTER = 1.2  # The gap between columns.
_LEADING = 1.3  # The distance from one line to the next.
_PADDING = 0.4  # The gap above and below a row.


class _Line(NamedTuple):
    left: float  # Where the line starts, as a share of the table's width.
    depth: float  # How far below the top it stands, as a multiple of the size of the type.
    text: str
    colour: style.Role


def plot(table: pd.DataFrame) -> Figure:
    table = table.drop_duplicates(list(COLUMNS))
    words = table[["example", "outcome"]].fillna("").map(str)
    rows = table1_text.rows(list(map(ExamplePrior, table.column, words.example, words.outcome)))
    if layout.is_narrow():
        rows = table1_text.stacked(rows)
    size = style.type_size()
    while True:  # A slide cannot grow, so there the type shrinks until a long table fits.
        lines, rules = _set(rows, size)
        height = (max(rules) + 1) * size / 72
        if height <= layout.tallest_page() - 2 * style.em():
            break
        size *= 0.93
    figure, axes = layout.diagram(height)
    axes.set(xlim=(0, 1), ylim=(max(rules), 0))
    for depth, weight in rules.items():
        axes.axhline(depth, clip_on=False, **Look(weight=weight).options())
    for left, depth, text, colour in lines:
        axes.text(
            left,
            depth,
            text,
            color=style.colour(colour),
            size=size,
            weight="normal" if left else "bold",
            in_layout=False,
        )
    return figure


def _set(rows: list[Row], size: float) -> tuple[list[_Line], dict[float, float]]:
    """Lay out the table in type of `size` points.

    Return the lines of text, and the weight of each horizontal rule by its depth below the top.
    """
    width = layout.page_width() * 72 / size - 1
    cell_width = (width - _HEADINGS) / len(rows[0].cells)
    text_inches = (cell_width - _GUTTER) * size / 72
    lines, rules, depth = [], {}, 0.0
    for heading, cells in rows:
        if heading:
            rules[depth] = 0.7 if heading == rows[0].heading else 0.25
            depth += _PADDING
            lines.append(_Line(0, depth + 0.9, heading, "ink"))
        longest = 1
        for column, cell in enumerate(cells):
            parts: list[tuple[str, style.Role]] = [
                (part, "muted" if is_detail else "ink")
                for is_detail, text in enumerate(cell)
                for part in wrap(formulas.typeset(text), text_inches, size).splitlines()
            ]
            left = (_HEADINGS + column * cell_width) / width
            for place, (part, colour) in enumerate(parts):
                lines.append(_Line(left, depth + 0.9 + place * _LEADING, part, colour))
            longest = max(longest, len(parts))
        depth += longest * _LEADING + _PADDING
    return lines, rules | {depth: 0.7}
