"""figures/index.html: the conclusion, what fails, and then each figure with its claims."""

import csv
from collections import Counter
from pathlib import Path

from sparselimits.claims.verdicts import FEWEST_TRIALS, STANDARD_ERRORS
from sparselimits.report.html import figures_among, fill
from sparselimits.report.run import Run

_NUMBERS = ("published", "computed", "stderr", "low", "high", "tolerance", "trials", "corrected")


def render(
    folder: Path,
    files: list[Path],
    sections: dict[str, dict[str, object]],
    studies: list[str],
    provenance: list[list[str]],
) -> str:
    """`sections` holds the `settings` and the `sources` of each figure, by its name."""
    versions = dict(provenance)
    seed, effort = versions.pop("seed"), versions.pop("effort")
    config = () if (seed, effort) == ("0", "1") else (f"seed={seed}", f"effort={effort}")
    shown = {name: {**section, "config": config} for name, section in sections.items()}
    run = Run.model_validate(
        {"seed": seed, "effort": effort, "versions": versions, "figures": shown}
    )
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
        figures=figures_among(files, folder, run),
        table1=_regimes(named["table1.md"]),
        studies=studies,
        sections=sections,
        ledgers=[named["claims.csv"], named["checks.csv"]],
        run=run,
    )


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def _regimes(table1: Path) -> list[tuple[str, str, str, list[str]]]:
    """Each column of Table 1's Markdown: its moments, result, verdict and examples."""
    heading, _rule, *body = _lines(table1)
    rows = [line[2:-2].split(" | ")[1:] for line in (heading, *body)]
    return [
        (moments, result, verdict, [example for example in examples if example])
        for moments, result, verdict, *examples in zip(*rows, strict=True)
    ]
