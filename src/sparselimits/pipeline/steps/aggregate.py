"""Make a figure's table, from its shards if it is simulated."""

from pathlib import Path

from sparselimits.pipeline.experiment import Figure, rows_of
from sparselimits.pipeline.montecarlo import combine
from sparselimits.pipeline.steps import PICTURES, publishing, remove_outdated
from sparselimits.pipeline.storage.archives import read_arrays
from sparselimits.pipeline.storage.tables import write_table


def main(figure: Figure, effort: float, data: list[Path], shards: list[Path], table: Path) -> None:
    with publishing([table]) as (draft,):
        moments = combine(read_arrays([shard]) for shard in shards)
        write_table(draft, rows_of(figure, read_arrays(data), moments, effort))
        remove_outdated(table, [*PICTURES, *figure.texts])
