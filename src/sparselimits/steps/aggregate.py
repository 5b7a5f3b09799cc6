"""Merge a simulation's shards into its table."""

from pathlib import Path

from sparselimits.experiments.protocol import Simulation
from sparselimits.numerics.montecarlo import combine
from sparselimits.steps import publishing
from sparselimits.storage.archives import read_arrays
from sparselimits.storage.tables import write_table


def main(experiment: Simulation, data: list[Path], shards: list[Path], table: Path) -> None:
    moments = combine(read_arrays([shard]) for shard in shards)
    with publishing([table]) as (draft,):
        write_table(draft, experiment.table(read_arrays(data), moments))
