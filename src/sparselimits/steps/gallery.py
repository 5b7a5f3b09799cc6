"""Copy the default run's PNGs and tables to where the repository keeps them."""

import shutil
from pathlib import Path

from sparselimits.steps import publishing
from sparselimits.verification.record import RECORD_FILE, Record


def main(record: Record, tables: list[Path], pictures: list[Path], gallery: Path) -> None:
    """`tables` are in the order of `record`."""
    folder = gallery / "tables"
    copies = [folder / f"{name}.csv" for name in record.tables]
    copies += [gallery / path.name for path in pictures]
    with publishing([folder / RECORD_FILE, *copies]) as (record_draft, *drafts):
        record_draft.write_text(record.model_dump_json(indent=1) + "\n", encoding="utf-8")
        for source, draft in zip([*tables, *pictures], drafts, strict=True):
            shutil.copyfile(source, draft)
