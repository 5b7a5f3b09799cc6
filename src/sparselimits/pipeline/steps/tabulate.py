"""Compute a table that needs no simulation."""

from pathlib import Path

from sparselimits.pipeline.experiment import Computation
from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.archives import read_arrays
from sparselimits.pipeline.storage.tables import marked_if_draft, write_table


def main(experiment: Computation, effort: float, data: list[Path], table: Path) -> None:
    with publishing([table]) as (draft,):
        write_table(draft, marked_if_draft(experiment.table(read_arrays(data)), effort))
