"""Read a figure's source into the arrays that its other jobs work from."""

from pathlib import Path

from sparselimits.pipeline.experiment import Source
from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.archives import write_arrays


def main(source: Source, seed: int, effort: float, data: Path) -> None:
    with publishing([data], listed=source.files) as (draft,):
        write_arrays(draft, source.read(seed, effort))
