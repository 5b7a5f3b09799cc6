"""figures/index.html: the conclusion, what fails, and then each figure with its claims."""

import csv
from collections import Counter
from pathlib import Path

from sparselimits.claims.verdicts import FEWEST_TRIALS, STANDARD_ERRORS
from sparselimits.report.html import figures_among, fill

_NUMBERS = ("published", "computed", "stderr", "low", "high", "tolerance", "trials", "corrected")


def render(
    folder: Path,
    files: list[Path],
    sections: dict[str, dict[str, object]],
    studies: list[str],
    provenance: list[list[str]],
) -> str:
    """`sections` holds the `settings` and the `sources` of each figure, by its name."""
    named = {path.name: path for path in files}
    claims = [
        {**row, **{column: float(row[column]) if row[column] else None for column in _NUMBERS}}
        for row in csv.DictReader(_lines(named["claims.csv"]))
    ]
    return fill(
        "index.html",
        claims=claims,
        by_id={claim["id"]: claim for claim in claims},
        verdicts=Counter(claim["verdict"] for claim in claims),
        bases=Counter(claim["basis"] for claim in claims),
        standard_errors=STANDARD_ERRORS,
        fewest_trials=FEWEST_TRIALS,
        figures=figures_among(files, folder),
        table1=_columns_of(named["table1.md"]),
        studies=studies,
        sections=sections,
        ledgers=[named["claims.csv"], named["checks.csv"]],
        provenance=provenance,
    )


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def _columns_of(markdown: Path) -> list[tuple[str, ...]]:
    """The columns of Table 1, after the one of headings. The page has a row for each."""
    heading, _rule, *body = _lines(markdown)
    rows = [[cell.strip() for cell in line[1:-1].split("|")] for line in (heading, *body)]
    return list(zip(*rows, strict=True))[1:]
