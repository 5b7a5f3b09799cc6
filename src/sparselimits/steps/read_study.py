"""Read a study's files into the arrays that its experiments work from."""

from pathlib import Path

from sparselimits.steps import publishing
from sparselimits.storage.archives import write_arrays
from sparselimits.studies.protocol import Study


def main(study: Study, seed: int, effort: float, data: Path) -> None:
    with publishing([data], read=study.files) as (draft,):
        write_arrays(draft, study.read(seed, effort))
