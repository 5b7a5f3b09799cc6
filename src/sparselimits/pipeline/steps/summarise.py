"""Write a study's summary.json and the tables of its pooled values, and print its answer."""

import json
from pathlib import Path

from sparselimits.pipeline.experiment import Computation
from sparselimits.pipeline.page.captions import study_figures
from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.archives import read_arrays
from sparselimits.pipeline.storage.tables import read_table, write_table
from sparselimits.studies.kinds.protocol import Study


def main(
    study: Study,
    data: list[Path],
    tables: list[Path],
    figures: list[str],
    experiments: list[Computation],
    pooled: list[Path],
    summary: Path,
) -> None:
    """The summary reads the finished `tables`, and the `pooled` ones that `experiments` make here.

    `figures` names all of the study's figures.
    """
    with publishing([summary, *pooled]) as (draft, *pooled_drafts):
        arrays, by_name = read_arrays(data), {path.stem: read_table(path) for path in tables}
        for experiment, path, table in zip(experiments, pooled, pooled_drafts, strict=True):
            write_table(table, experiment.table(arrays))
            by_name[path.stem] = read_table(table)
        found = study.summary(arrays, by_name)
        text = json.dumps(found, indent=2, ensure_ascii=False, allow_nan=False)
        draft.write_text(text + "\n", encoding="utf-8")
    print(f"{summary.parent.name}: {found['headline']}", flush=True)
    # A study that has changed its kind must not keep the figures of the old one.
    for name in study_figures() - set(figures):
        for suffix in ("csv", "pdf", "png", "svg", "eps"):
            summary.with_name(f"{name}.{suffix}").unlink(missing_ok=True)
