"""Run one shard of a simulation."""

from pathlib import Path

from sparselimits.experiments.protocol import Simulation
from sparselimits.numerics.montecarlo import simulate
from sparselimits.steps import publishing
from sparselimits.storage.archives import read_arrays, write_arrays


def main(
    experiment: Simulation, seed: int, number: int, total: int, data: list[Path], shard: Path
) -> None:
    """Shard `number` of `total`, counted from 1."""
    blocks = simulate(experiment.cases(read_arrays(data), seed), seed, number - 1, total)
    with publishing([shard], read=experiment.files()) as (draft,):
        write_arrays(draft, blocks)
