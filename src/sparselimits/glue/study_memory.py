"""The memory, in megabytes, that the jobs of a study declare."""

from pathlib import Path

from sparselimits.experiments.protocol import Figure
from sparselimits.glue.sizes import (
    JOB_MEGABYTES,
    megabytes_for_file,
    megabytes_for_images,
    megabytes_holding,
    numbers_in_search,
    numbers_in_shards,
)
from sparselimits.studies.dictionary import DictionaryStudy
from sparselimits.studies.images import ImagesStudy
from sparselimits.studies.protocol import Study
from sparselimits.studies.samples import SamplesStudy
from sparselimits.studies.tables import bounds, denoising


def reading_megabytes(study: Study) -> int:
    """For the job that reads the study's files."""
    match study:
        case SamplesStudy():
            return megabytes_for_file(Path(str(study.samples)))
        case ImagesStudy():
            return megabytes_for_images(study.image_sizes.tolist())
        case DictionaryStudy() if study.signals is not None:
            return megabytes_for_file(Path(str(study.signals.file)))
    return JOB_MEGABYTES


def study_megabytes(figure: Figure) -> int | None:
    """For a job that makes the table of one of a study's figures, if its size can call for more."""
    match figure:
        case denoising.Experiment():
            levels = len(figure.sigma.points)
            curves = 2 + len(figure.denoisers)  # with the dictionary and the random frame
            search = numbers_in_search(figure.N, figure.M, figure.K, signals=levels)
            return megabytes_holding(search, numbers_in_shards(curves * levels))
        case bounds.Experiment():
            return megabytes_holding(numbers_in_search(figure.N, figure.M, figure.K))
    return None
