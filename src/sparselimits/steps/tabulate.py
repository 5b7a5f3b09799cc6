"""Compute a table that needs no simulation."""

from pathlib import Path

from sparselimits.experiments.protocol import Computation
from sparselimits.steps import publishing
from sparselimits.storage.archives import read_arrays
from sparselimits.storage.tables import marked_if_draft, write_table


def main(experiment: Computation, effort: float, data: list[Path], table: Path) -> None:
    with publishing([table]) as (draft,):
        write_table(draft, marked_if_draft(experiment.table(read_arrays(data)), effort))
