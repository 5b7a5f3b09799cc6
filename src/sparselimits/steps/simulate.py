"""Run one shard of a simulation."""

from pathlib import Path

from sparselimits.experiments.protocol import Simulation
from sparselimits.numerics.montecarlo import simulate
from sparselimits.steps import publishing
from sparselimits.storage.archives import read_arrays, write_arrays


def main(
    experiment: Simulation, seed: int, number: int, total: int, data: list[Path], shard: Path
) -> None:
    """Write shard `number` of `total`, counted from 1."""
    with publishing([shard], read=experiment.files) as (draft,):
        cases = experiment.cases(read_arrays(data), seed)
        write_arrays(draft, simulate(cases, seed, number - 1, total))
