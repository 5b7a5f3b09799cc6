"""Make a study's tables and its summary."""

import json
from pathlib import Path

from sparselimits.pipeline.experiment import Figure
from sparselimits.pipeline.montecarlo import combine
from sparselimits.pipeline.steps import PICTURES, publishing, remove_outdated
from sparselimits.pipeline.storage.archives import read_arrays
from sparselimits.pipeline.storage.tables import write_table
from sparselimits.studies.answers.evidence import Evidence
from sparselimits.studies.kinds.protocol import FIGURES, Study


def main(
    study: Study,
    figures: dict[str, Figure],
    seed: int,
    effort: float,
    data: list[Path],
    shards: list[Path],
    answer: Path,
    published: Path,
) -> None:
    """Write to the folder `answer`, and clear the earlier answer out of the folder `published`."""
    files = [answer / name for name in ("summary.json", "headline.txt")]
    with publishing([*files, *(answer / f"{name}.csv" for name in figures)]) as drafts:
        # A shard lies in the folder FIGURE/DIGEST.
        moments = {
            name: combine(read_arrays([it]) for it in shards if it.parents[1].name == name)
            for name in figures
        }
        evidence = Evidence(figures, read_arrays(data), moments, seed, effort)
        summary, headline, *tables = drafts
        for name, table in zip(figures, tables, strict=True):
            write_table(table, evidence.rows(name))
        found = study.summary(evidence.data, evidence)
        text = json.dumps(found, indent=2, ensure_ascii=False, allow_nan=False)
        summary.write_text(text + "\n", encoding="utf-8")
        headline.write_text(f"{published.name}: {found['headline']}\n", encoding="utf-8")
        for name in FIGURES:  # The study may have been of another kind, with other figures.
            remove_outdated(published / name, ["csv", *PICTURES])
        for name in ("summary.json", "index.html"):
            (published / name).unlink(missing_ok=True)
