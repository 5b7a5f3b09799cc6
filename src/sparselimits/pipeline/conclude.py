"""The actions that draw conclusions from tables: the claims, a study's summary, and the pages."""

import json
from typing import Any

from sparselimits.pipeline.job import Job
from sparselimits.storage.tables import read_table, write_table

_STUDY_FIGURES = {"decoders", "compressibility", "magnitudes", "denoising", "bounds"}


def claims(job: Job) -> None:
    write_table(job.outputs[0], job.module.ledger(_tables(job), **job.settings))


def summary(job: Job) -> None:
    tables = _tables(job)
    found = job.module.summarise(tables=tables, **job.arguments())
    text = json.dumps(found, indent=2, ensure_ascii=False, allow_nan=False)
    job.outputs[0].write_text(text + "\n", encoding="utf-8")
    # A study that has changed its kind must not keep the figures of the old one.
    for stem in _STUDY_FIGURES - set(tables):
        for suffix in ("csv", "pdf", "png"):
            job.outputs[0].with_name(f"{stem}.{suffix}").unlink(missing_ok=True)


def page(job: Job) -> None:
    job.outputs[0].write_text(job.module.render(job.inputs, **job.settings), encoding="utf-8")


def _tables(job: Job) -> dict[str, Any]:
    return {path.stem: read_table(path) for path in job.input(".csv")}
