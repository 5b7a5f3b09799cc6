"""Recover a study's typical window, with the number of measurements that its answer found."""

from pathlib import Path

from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.archives import read_arrays
from sparselimits.pipeline.storage.tables import read_table, write_table
from sparselimits.studies.tables.example import Example


def main(example: Example, seed: int, data: list[Path], decoders: Path, table: Path) -> None:
    with publishing([table]) as (draft,):
        write_table(draft, example.table(read_arrays(data), read_table(decoders), seed))
