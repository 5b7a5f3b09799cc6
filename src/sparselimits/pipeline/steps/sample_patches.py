"""Make Figure 2's table from random patches of photographs."""

from pathlib import Path

from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.tables import marked_if_draft, write_table
from sparselimits.readers.image_files import image_paths
from sparselimits.replication.experiments.paper import fig2


def main(experiment: fig2.Experiment, seed: int, effort: float, table: Path) -> None:
    with publishing([table], read=lambda: image_paths(experiment.images)) as (draft,):
        write_table(draft, marked_if_draft(experiment.table(seed), effort))
