"""Write a study's summary.json, and print its answer."""

import json
from pathlib import Path

from sparselimits.report.captions import study_figures
from sparselimits.steps import publishing
from sparselimits.storage.archives import read_arrays
from sparselimits.storage.tables import read_table
from sparselimits.studies.protocol import Study


def main(
    study: Study, data: list[Path], tables: list[Path], figures: list[str], summary: Path
) -> None:
    """`figures` names all of the study's figures, of which the summary needs only some tables."""
    by_name = {path.stem: read_table(path) for path in tables}
    found = study.summary(read_arrays(data), by_name)
    with publishing([summary]) as (draft,):
        text = json.dumps(found, indent=2, ensure_ascii=False, allow_nan=False)
        draft.write_text(text + "\n", encoding="utf-8")
    print(f"{summary.parent.name}: {found['headline']}", flush=True)
    # A study that has changed its kind must not keep the figures of the old one.
    for name in study_figures() - set(figures):
        for suffix in ("csv", "pdf", "png", "svg", "eps"):
            summary.with_name(f"{name}.{suffix}").unlink(missing_ok=True)
