"""The cells of the paper's Table 1, also as Markdown and as LaTeX, without matplotlib or pandas."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_COLUMNS = (1, 2, 3)
# The third heading is the condition of Theorem 1.
_FIXED = {
    "Moments": ["EX² = ∞", "EX² < ∞, EX⁴ = ∞", "EX⁴ < ∞"],
    "Result": [
        "Theorem 2: the error of the ℓ¹ decoder tends to 0 at every δ",
        "None in general: it depends on more than the tail",
        "Theorem 1: least squares beats the oracle for δ < δ₀",
    ],
    "Verdict": ["compressible", "either", "incompressible"],
}
_MATHS = {
    "EX² < ∞, EX⁴ = ∞": r"$\mathrm{E}X^2 < \infty,\ \mathrm{E}X^4 = \infty$",
    "EX² = ∞": r"$\mathrm{E}X^2 = \infty$",
    "EX⁴ < ∞": r"$\mathrm{E}X^4 < \infty$",
    "ℓ¹": r"$\ell^1$",
    "δ₀": r"$\delta_0$",
    "p₀": "$p_0$",
    "δ": r"$\delta$",
    "τ": r"$\tau$",
    "λ": r"$\lambda$",
    "→": r"$\rightarrow$",
}
_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "_%&#${}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"|": r"\textbar{}"}
)


class Example(NamedTuple):
    """A row of table1.csv."""

    column: int
    example: str
    outcome: str


class Row(NamedTuple):
    heading: str  # empty where the row goes on under the last heading
    cells: list[list[str]]  # for each of the three regimes: no line, or one and perhaps its outcome


def rows(table: Sequence[Example]) -> list[Row]:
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


def markdown(table: Sequence[Example]) -> str:
    lines = [
        "| " + " | ".join([heading, *(": ".join(c).replace("|", r"\|") for c in cells)]) + " |"
        for heading, cells in rows(table)
    ]
    return "\n".join([lines[0], "|---|---|---|---|", *lines[1:]]) + "\n"


def latex(table: Sequence[Example]) -> str:
    """A plain tabular, which needs no package."""
    lines = [r"\begin{tabular}{l*{3}{p{0.26\linewidth}}}"]
    for heading, cells in rows(table):
        texts = [r"\newline ".join(_latex(line) for line in cell) for cell in cells]
        if heading:
            lines.append(r"\hline")
        lines.append(" & ".join([heading, *texts]) + r" \\")
    return "\n".join([*lines, r"\hline", r"\end{tabular}"]) + "\n"


def typeset(text: str) -> str:
    """Put the signs in a cell between dollars, as both LaTeX and mathtext read them."""
    for plain, maths in _MATHS.items():
        text = text.replace(plain, maths)
    return re.sub(r"\bs = ", "$s$ = ", text)


def _latex(text: str) -> str:
    pieces = re.split(r"(?<!\\)\$", typeset(text.translate(_LATEX)))
    pieces[::2] = [
        piece.replace("<", r"\textless{}").replace(">", r"\textgreater{}") for piece in pieces[::2]
    ]
    return "$".join(pieces)
