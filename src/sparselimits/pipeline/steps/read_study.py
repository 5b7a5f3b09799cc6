"""Read a study's files into the arrays that its experiments work from."""

from pathlib import Path

from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.archives import write_arrays
from sparselimits.studies.kinds.protocol import Study


def main(study: Study, seed: int, effort: float, data: Path) -> None:
    with publishing([data], read=study.files) as (draft,):
        write_arrays(draft, study.read(seed, effort))
