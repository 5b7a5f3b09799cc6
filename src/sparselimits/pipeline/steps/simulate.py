"""Run one shard of a simulation."""

from pathlib import Path

from sparselimits.pipeline.experiment import Simulation
from sparselimits.pipeline.montecarlo import simulate
from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.archives import read_arrays, write_arrays


def main(
    figure: Simulation, seed: int, number: int, total: int, data: list[Path], shard: Path
) -> None:
    """Write shard `number` of `total`, counted from 1."""
    with publishing([shard]) as (draft,):
        cases = figure.cases(read_arrays(data), seed)
        write_arrays(draft, simulate(cases, seed, number - 1, total))
