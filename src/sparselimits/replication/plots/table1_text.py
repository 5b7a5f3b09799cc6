"""The cells of the paper's Table 1, and the table as Markdown, HTML and LaTeX.

The table has a column for each of three regimes, which a prior's moments decide. This module
imports neither matplotlib nor pandas, so that the job which writes the text starts quickly.
"""

import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from sparselimits.pipeline.article.latex import literal
from sparselimits.replication.plots import formulas


class ExamplePrior(NamedTuple):
    """A row of table1.csv."""

    column: int
    example: str
    outcome: str


class Row(NamedTuple):
    """A row of the table as it is printed.

    A row without a heading continues the one above. There is a cell for each regime, and a cell is
    a list of paragraphs: none, a statement, or a statement followed by a detail.
    """

    heading: str
    cells: list[list[str]]


_COLUMNS = (1, 2, 3)
_PUBLISHED = [
    # The paper prints the third heading as EX⁴ = ∞. As we read it that is a misprint, because the
    # column is about Theorem 1, which needs EX⁴ < ∞.
    Row("Moments", [["EX² = ∞"], ["EX² < ∞, EX⁴ = ∞"], ["EX⁴ < ∞"]]),
    Row(
        "Result",
        [
            ["Theorem 2: the error of ℓ¹ tends to 0 at every δ"],
            ["None in general: it depends on more than the tail"],
            ["Theorem 1: least squares beats the oracle for δ < δ₀"],
        ],
    ),
    Row("Verdict", [["compressible"], ["either"], ["incompressible"]]),
    Row(
        "Families",
        [
            [
                "Power tail, 1 < s ≤ 3",
                f"in Example 4, {formulas.POWER_TAIL}; Pareto if τ = 1, Student if τ = 2",
            ],
            ["Power tail, 3 < s < 5", "in Example 4, the oracle beats least squares at small δ"],
            ["Power tail, s > 5", "in Example 4"],
        ],
    ),
    Row(
        "",
        [
            [],
            ["Break-even", f"in Proposition 4, {formulas.BREAK_EVEN}"],
            ["Generalized Gaussian, 0 < τ < ∞", f"in Section 5.2, {formulas.GENERALIZED_GAUSSIAN}"],
        ],
    ),
]
# TeX lets an assignment go without its =, which Turkish babel makes active.
_HANGING = r"\raggedright\leftskip1em\hspace*{-1em}"
_CSS = """<style>
.table1 { display: grid; grid-template-columns: repeat(auto-fit, minmax(13em, 1fr)); gap: 0 1.5em; }
.table1 dl { display: grid; grid-template-rows: subgrid; margin: 0 0 1em; border-top: 2px solid; }
.table1 dt { margin-top: .5em; font-weight: bold; }
.table1 dd { margin: 0; overflow-wrap: anywhere; }
.table1 dd div + div { margin: 0 0 .3em 1em; opacity: .75; }
.table1 span { white-space: nowrap; }
.table1 :is(sub, sup) { line-height: 0; }
</style>"""


def rows(table: Sequence[ExamplePrior]) -> list[Row]:
    """The table as it is laid out, in plain text."""
    if any(row.column not in _COLUMNS for row in table):
        raise ValueError("Each row's column must be 1, 2 or 3.")
    laid_out = list(_PUBLISHED)
    examples = [
        [[row.example, row.outcome] for row in table if row.column == column] for column in _COLUMNS
    ]
    for index in range(max(map(len, examples))):
        cells = [each[index] if index < len(each) else [] for each in examples]
        laid_out.append(Row("" if index else "Examples", cells))
    return laid_out


def stacked(side_by_side: Sequence[Row]) -> list[Row]:
    """The same table for a narrow page, with the three regimes one above the other."""
    return [
        Row(heading, [cells[regime]])
        for regime in range(len(_COLUMNS))
        for heading, cells in side_by_side
        if cells[regime]
    ]


def markdown(table: Sequence[ExamplePrior]) -> str:
    """The table in GitHub's Markdown, with the regimes side by side."""
    lines = [
        "| " + " | ".join([heading, *(": ".join(c).replace("|", r"\|") for c in cells)]) + " |"
        for heading, cells in rows(table)
    ]
    return "\n".join([lines[0], "|---|---|---|---|", *lines[1:]]) + "\n"


def html(table: Sequence[ExamplePrior]) -> str:
    """The table as a fragment of HTML with its own CSS. A narrow screen stacks the regimes."""
    lines = [_CSS, '<div class="table1">']
    for regime in range(len(_COLUMNS)):
        items = []
        for heading, cells in rows(table):
            if heading:
                items.append(f"<dt>{heading}</dt>")
            items.append(f"<dd>{''.join(map(_html_paragraph, cells[regime]))}</dd>")
        lines += [f'<dl style="grid-row: span {len(items)}">', *items, "</dl>"]
    return "\n".join([*lines, "</div>"]) + "\n"


def _html_paragraph(text: str) -> str:
    pieces = [escape(piece) for piece in formulas.split(text)]
    pieces[1::2] = [f"<span>{formula}</span>" for formula in pieces[1::2]]
    lowered = re.sub("_(τ,s|τ)", r"<sub>\1</sub>", "".join(pieces))
    raised = re.sub(r"\^(?:(τ)|\((.*?)\))", r"<sup>\1\2</sup>", lowered)
    return f"<div>{raised}</div>"


def latex(table: Sequence[ExamplePrior]) -> str:
    r"""The table as a tabular of width \linewidth, in ASCII, that needs no package.

    LaTeX chooses the layout: the regimes stand side by side on a wide line, and are stacked on a
    narrow one, such as a column of a two-column paper. Under 23 em the type is made smaller too,
    or the stack would be taller than a page.
    """
    side_by_side = rows(table)
    lines = [
        r"\ifdim\linewidth<40em\relax",
        r"\ifdim\linewidth<23em\relax\footnotesize\fi",
        *_tabular(stacked(side_by_side)),
        r"\else",
        *_tabular(side_by_side),
        r"\fi",
    ]
    return "\n".join(lines) + "\n"


def _tabular(laid_out: Sequence[Row]) -> list[str]:
    regimes, headings = len(laid_out[0].cells), "4.5em"
    width = rf"\dimexpr(\linewidth-{headings})/{regimes}-2\tabcolsep-1sp\relax"
    lines = [
        rf"\noindent\begin{{tabular}}{{@{{}}p{{{headings}}}*{{{regimes}}}{{p{{{width}}}}}@{{}}}}"
    ]
    # A detail is indented under its statement. In a stack it runs on, so that the page holds it.
    separator = r"\newline " if regimes > 1 else ": "
    for heading, cells in laid_out:
        starts_regime = heading == laid_out[0].heading
        if starts_regime or (heading and regimes > 1):
            lines.append(r"\noalign{\smallskip}\hline\noalign{\smallskip}")
        texts = [_HANGING + separator.join(map(_escaped, cell)) for cell in cells]
        # \raggedright takes over \\, so a row must end with \tabularnewline.
        lines.append(" & ".join([heading, *texts]) + r" \tabularnewline")
    return [*lines, r"\noalign{\smallskip}\hline", r"\end{tabular}%"]


def _escaped(text: str) -> str:
    """Plain text as LaTeX, with each formula in a box so that no line breaks inside it."""
    pieces = formulas.split(text)
    pieces[1::2] = [rf"\mbox{{${formulas.as_tex(formula)}$}}" for formula in pieces[1::2]]
    # What is left of a relation, such as "df = 4", stays in the text but must not break either.
    tied = "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}"
    pieces[::2] = [literal(re.sub(" ([=<>→]) ", tied, words)) for words in pieces[::2]]
    return "".join(pieces)
