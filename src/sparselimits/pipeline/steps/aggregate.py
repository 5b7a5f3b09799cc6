"""Merge a simulation's shards into its table."""

from pathlib import Path

from sparselimits.pipeline.experiment import Simulation
from sparselimits.pipeline.montecarlo import combine
from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.archives import read_arrays
from sparselimits.pipeline.storage.tables import marked_if_draft, write_table


def main(
    experiment: Simulation, effort: float, data: list[Path], shards: list[Path], table: Path
) -> None:
    moments = combine(read_arrays([shard]) for shard in shards)
    rows = experiment.table(read_arrays(data), moments)
    with publishing([table]) as (draft,):
        write_table(draft, marked_if_draft(rows, effort))
