"""Merge a simulation's shards into its table."""

from pathlib import Path

from sparselimits.experiments.protocol import Simulation
from sparselimits.numerics.montecarlo import combine
from sparselimits.steps import publishing
from sparselimits.storage.archives import read_arrays
from sparselimits.storage.tables import marked_if_draft, write_table


def main(
    experiment: Simulation, effort: float, data: list[Path], shards: list[Path], table: Path
) -> None:
    moments = combine(read_arrays([shard]) for shard in shards)
    rows = experiment.table(read_arrays(data), moments)
    with publishing([table]) as (draft,):
        write_table(draft, marked_if_draft(rows, effort))
