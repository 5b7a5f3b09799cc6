"""figures/studies/NAME/index.html: the answer in plain words, then the figures."""

import json
from pathlib import Path

from sparselimits.report.html import figures_among, fill
from sparselimits.studies.answer import measurements
from sparselimits.studies.verdict import WORTHWHILE


def render(
    folder: Path,
    files: list[Path],
    settings: dict[str, object],
    provenance: list[list[str]],
    home: str,
) -> str:
    (summary,) = (path for path in files if path.suffix == ".json")
    found = json.loads(summary.read_bytes())
    return fill(
        f"studies/{found['kind']}.html",
        name=folder.name,
        home=home,
        settings=settings,
        summary=found,
        summary_file=summary,
        figures=figures_among(files, folder.parents[1]),
        provenance=provenance,
        measurements_at=measurements,
        worthwhile=WORTHWHILE,
    )
