"""figures/index.html: the verdicts first, then each figure with its claims."""

import csv
from collections import Counter
from pathlib import Path

from sparselimits.report.html import figures_among, fill


def render(
    folder: Path,
    files: list[Path],
    sections: dict[str, object],
    studies: list[str],
    provenance: list[list[str]],
) -> str:
    named = {path.name: path for path in files}
    claims = list(csv.DictReader(named["claims.csv"].read_text(encoding="utf-8").splitlines()))
    return fill(
        "index.html",
        claims=claims,
        counts=Counter(claim["verdict"] for claim in claims),
        figures=figures_among(files, folder),
        studies=studies,
        sections=sections,
        ledgers=[named["claims.csv"], named["checks.csv"]],
        provenance=provenance,
    )
