"""The cells of the paper's Table 1, and the table as Markdown, HTML and LaTeX.

The table has a column for each of three regimes, which a prior's moments decide. This module
imports neither matplotlib nor pandas, so that the job which writes the text starts quickly.
"""

import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from sparselimits.pipeline.plots.formulas import typeset

_COLUMNS = (1, 2, 3)
# The paper prints the third heading as EX⁴ = ∞. As we read it that is a misprint, because the
# column is about Theorem 1, which needs EX⁴ < ∞.
_FIXED = {
    "Moments": ["EX² = ∞", "EX² < ∞, EX⁴ = ∞", "EX⁴ < ∞"],
    "Result": [
        "Theorem 2: the error of the ℓ¹ decoder tends to 0 at every δ",
        "None in general: it depends on more than the tail",
        "Theorem 1: least squares beats the oracle for δ < δ₀",
    ],
    "Verdict": ["compressible", "either", "incompressible"],
}
_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "_%&#${}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"|": r"\textbar{}"}
)
_SIGNS = str.maketrans({"<": r"\textless{}", ">": r"\textgreater{}", "→": r"$\rightarrow$"})
_CSS = """<style>
.table1 { display: flex; flex-wrap: wrap; gap: 0 1.5em; overflow-wrap: anywhere; }
.table1 dl { flex: 1 1 13em; margin: 0 0 .8em; border-top: 2px solid; }
.table1 dt { margin-top: .5em; font-weight: bold; }
.table1 dd { margin: 0 0 .3em; }
.table1 dd div + div { padding-left: 1em; opacity: .75; }
</style>"""


class ExamplePrior(NamedTuple):
    """A row of table1.csv."""

    column: int
    example: str
    outcome: str


class Row(NamedTuple):
    """A row of the table as it is printed.

    The heading is empty for every example after the first. There is a cell for each regime, and a
    cell is a list of paragraphs: none, a statement, or an example followed by its outcome.
    """

    heading: str
    cells: list[list[str]]


def rows(table: Sequence[ExamplePrior]) -> list[Row]:
    """The table as it is laid out, in plain text."""
    if any(row.column not in _COLUMNS for row in table):
        raise ValueError("Each row's column must be 1, 2 or 3.")
    laid_out = [Row(heading, [[cell] for cell in cells]) for heading, cells in _FIXED.items()]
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
        lines.append("<dl>")
        for heading, cells in rows(table):
            if cell := "".join(f"<div>{escape(text)}</div>" for text in cells[regime]):
                lines.append((f"<dt>{heading}</dt>" if heading else "") + f"<dd>{cell}</dd>")
        lines.append("</dl>")
    return "\n".join([*lines, "</div>"]) + "\n"


def latex(table: Sequence[ExamplePrior]) -> str:
    r"""The table as a tabular of width \linewidth, in ASCII, that needs no package.

    LaTeX chooses the layout: the regimes stand side by side on a wide line, and are stacked on a
    narrow one, such as a column of a two-column paper.
    """
    side_by_side = rows(table)
    lines = [
        r"\ifdim\linewidth<40em\relax",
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
    for heading, cells in laid_out:
        starts_regime = heading == laid_out[0].heading
        if starts_regime or (heading and regimes > 1):
            lines.append(r"\hline\noalign{\smallskip}")
        texts = [_cell(paragraphs) for paragraphs in cells]
        # \raggedright takes over \\, so a row must end with \tabularnewline.
        lines.append(" & ".join([heading, *texts]) + r" \tabularnewline\noalign{\smallskip}")
    return [*lines, r"\hline", r"\end{tabular}%"]


def _cell(paragraphs: list[str]) -> str:
    """Write a cell as LaTeX, with an example's outcome indented under it."""
    return r"\raggedright " + r"\par\leftskip=1em ".join(map(_escaped, paragraphs))


def _escaped(text: str) -> str:
    """Plain text as LaTeX, with each formula in a box so that no line breaks inside it."""
    pieces = re.split(r"(?<!\\)\$", typeset(text.translate(_LATEX)))
    pieces[1::2] = [rf"\mbox{{${formula}$}}" for formula in pieces[1::2]]
    # What is left of a relation, such as "df = 4", stays in the text but must not break either.
    pieces[::2] = [re.sub(" ([=<>→]) ", r"~\1~", words).translate(_SIGNS) for words in pieces[::2]]
    return "".join(pieces)
