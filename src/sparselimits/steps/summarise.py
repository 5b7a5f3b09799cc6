"""Write a study's summary.json."""

import json
from pathlib import Path

from sparselimits.report.captions import study_figures
from sparselimits.steps import publishing
from sparselimits.storage.archives import read_arrays
from sparselimits.storage.tables import read_table
from sparselimits.studies.protocol import Study


def main(study: Study, data: list[Path], tables: list[Path], summary: Path) -> None:
    by_name = {path.stem: read_table(path) for path in tables}
    found = {"kind": study.kind, **study.summary(read_arrays(data), by_name)}
    with publishing([summary]) as (draft,):
        text = json.dumps(found, indent=2, ensure_ascii=False, allow_nan=False)
        draft.write_text(text + "\n", encoding="utf-8")
    # A study that has changed its kind must not keep the figures of the old one.
    for name in study_figures() - by_name.keys():
        for suffix in ("csv", "pdf", "png", "svg", "eps"):
            summary.with_name(f"{name}.{suffix}").unlink(missing_ok=True)
