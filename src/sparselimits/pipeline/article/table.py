"""figures/claims.tex, the ledger as a table for a LaTeX manuscript.

A tabular cannot break across pages, and longtable is a package that fails in two columns. So each
row is a box of its own, and the rows flow like paragraphs.
"""

from collections.abc import Sequence
from itertools import groupby

from sparselimits.pipeline.article.latex import literal, shielded, typeset
from sparselimits.pipeline.article.values import draft_warning
from sparselimits.pipeline.ledger.judging import judgement
from sparselimits.pipeline.ledger.rounding import in_words, number, with_error
from sparselimits.pipeline.page.findings import Finding
from sparselimits.pipeline.page.run import RunDescription

# On a wide line the four cells stand beside the words, and on a narrow one above them.
_LAYOUT = r"""% Written by sparselimits. Do not edit. Input it outside any float.
\par\footnotesize\parindent0pt \parskip0pt
\ifdim\linewidth<50em
  \edef\cellswidth{\the\linewidth}%
  \def\arrange#1#2{#2\par\smallskip#1}%
\else
  \edef\cellswidth{\the\dimexpr28em}%
  \def\arrange#1#2{\parbox[t]{\dimexpr\linewidth-29em}{\raggedright#1}\hfill#2}%
\fi
\def\cell#1#2{\parbox[t]{#1\dimexpr\cellswidth}{\raggedright#2\strut}}%
\def\row#1#2#3#4#5{\par\nobreak\smallskip\leavevmode\parbox[t]{\linewidth}{\raggedright
  \arrange{#1}{\mbox{\cell{.2}{#2}\cell{.28}{#3}\cell{.28}{#4}\cell{.235}{#5}}}}%
  \par\nobreak\smallskip\hrule}%"""
_DAGGER = r"\ensuremath{{}^\dagger}"


def claims_tex(run: RunDescription, findings: Sequence[Finding]) -> str:
    """Write a table for each document, with every check's published and computed value."""
    lines = [*draft_warning(run, "claims.tex"), _LAYOUT]
    if run.is_draft:
        lines.append(rf"\textbf{{This is a draft, with effort {run.effort:g}.}}\par")
    if changed := [name for name, figure in run.figures.items() if figure.published_changes]:
        lines.append(literal(f"This run changed published settings of {in_words(changed)}."))
    lines.append(typeset("A computed value has ± one standard error."))
    lines.append(f"A {_DAGGER} marks an allowed range that we chose.")
    if of_documents := [dict(finding) for finding in findings if not finding.is_users]:
        lines.append(typeset(judgement(of_documents)))
    for document, its_findings in groupby(findings, lambda finding: finding.document):
        lines.append(rf"\par\bigskip\textbf{{{literal(document[:1].upper() + document[1:])}}}")
        lines.append(r"\row{}{Published}{Allowed}{Computed}{Verdict}")
        lines += map(_row, its_findings)
    return shielded([*lines, r"\par"])


def _row(claim: Finding) -> str:
    measure = f"{claim.quantity}. {claim.correction} {claim.note}".strip()
    allowed = {
        "≤": f"≤ {number(claim.high)}",
        "≥": f"≥ {number(claim.low)}",
        "≈": f"{number((claim.low + claim.high) / 2)} ± {number(claim.tolerance)}",
    }[claim.relation]
    cells = [
        rf"\textbf{{{typeset(claim.where)}.}} {typeset(claim.statement)} "
        rf"\emph{{Computed:}} {typeset(measure)}\strut",
        "--" if claim.published is None else literal(in_words(claim.published)),
        literal(allowed) + (_DAGGER if claim.limit == "ours" else ""),
        "--" if claim.computed is None else literal(with_error(claim.computed, claim.stderr)),
        claim.verdict if claim.verdict == "reproduced" else rf"\emph{{{claim.verdict}}}",
    ]
    return r"\row" + "".join(f"{{{cell}}}" for cell in cells) + r"\penalty0 "
