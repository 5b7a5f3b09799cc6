"""Compute those of a study's tables that need no simulation."""

from pathlib import Path

from sparselimits.experiments.protocol import Computation
from sparselimits.steps import publishing
from sparselimits.storage.archives import read_arrays
from sparselimits.storage.tables import write_table


def main(experiments: list[Computation], data: list[Path], tables: list[Path]) -> None:
    with publishing(tables) as drafts:
        arrays = read_arrays(data)
        for experiment, draft in zip(experiments, drafts, strict=True):
            write_table(draft, experiment.table(arrays))
