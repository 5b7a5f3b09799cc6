"""Copy the default run's PNGs and tables to where the repository keeps them."""

import shutil
from pathlib import Path

from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.verification.record import RECORD_FILE, Record, committed_record


def main(
    record: Record, is_whole: bool, tables: list[Path], pictures: list[Path], gallery: Path
) -> None:
    """`tables` are in the order of `record`. Unless that `is_whole`, the other tables stay."""
    folder = gallery / "tables"
    copies = [folder / f"{name}.csv" for name in record.tables]
    copies += [gallery / path.name for path in pictures]
    if len(set(copies)) < len(copies):
        raise ValueError("two groups have a figure of the same name, and the gallery is one folder")
    stored = folder / RECORD_FILE
    known = committed_record(folder) or record
    if not is_whole:
        record = known.updated_by(record)
    with publishing([stored, *copies]) as (record_draft, *drafts):
        text = record.model_dump_json(indent=1, exclude_defaults=True)
        record_draft.write_text(text + "\n", encoding="utf-8")
        for source, draft in zip([*tables, *pictures], drafts, strict=True):
            shutil.copyfile(source, draft)
    # A figure that config.yaml no longer lists leaves the gallery too.
    for name in known.tables.keys() - record.tables.keys():
        (folder / f"{name}.csv").unlink(missing_ok=True)
        if (picture := gallery / f"{Path(name).name}.png") not in copies:
            picture.unlink(missing_ok=True)
