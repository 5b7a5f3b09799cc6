"""Solve some of Figure 1's problems with cvxpy too, and fail if the two solvers disagree."""

from pathlib import Path

from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.tables import write_table
from sparselimits.replication.experiments.paper import fig1


def main(figure: fig1.Experiment, seed: int, count: int, table: Path) -> None:
    with publishing([table]) as (draft,):
        write_table(draft, figure.cross_check(seed, count))
