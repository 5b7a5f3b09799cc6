"""The memory, in megabytes, that the jobs of a study declare."""

from pathlib import Path

from sparselimits.pipeline.experiment import Figure
from sparselimits.pipeline.glue.sizes import (
    JOB_MEGABYTES,
    megabytes_for_file,
    megabytes_for_images,
    megabytes_holding,
    numbers_in_search,
    numbers_in_shards,
)
from sparselimits.studies.kinds.dictionary import DictionaryStudy
from sparselimits.studies.kinds.images import ImagesStudy
from sparselimits.studies.kinds.protocol import Study
from sparselimits.studies.kinds.samples import SamplesStudy
from sparselimits.studies.kinds.windowed import WindowedStudy
from sparselimits.studies.tables import bounds, denoising

# The survey holds a few dozen arrays as long as a window, for its bases and their errors.
_BYTES_PER_VALUE_OF_A_WINDOW = 400
_NEGLIGIBLE = 100  # Up to this many megabytes are covered by the estimate for the file.


def reading_megabytes(study: Study) -> int:
    """The memory of the job that reads the study's files and surveys their windows."""
    match study:
        case SamplesStudy():
            return megabytes_for_file(Path(str(study.samples))) + _for_windows(study)
        case ImagesStudy():
            return megabytes_for_images(study.image_sizes.tolist()) + _for_windows(study)
        case DictionaryStudy() if study.signals is not None:
            return megabytes_for_file(Path(str(study.signals.file)))
    return JOB_MEGABYTES


def _for_windows(study: WindowedStudy) -> int:
    megabytes = _BYTES_PER_VALUE_OF_A_WINDOW * study.conditions.N // 10**6
    return megabytes if megabytes > _NEGLIGIBLE else 0


def study_megabytes(figure: Figure) -> int | None:
    """The memory of a job that makes one of a study's tables, or None if the usual will do."""
    match figure:
        case denoising.Experiment():
            levels = len(figure.sigma.points)
            curves = 2 + len(figure.denoisers)  # with the dictionary and the random frame
            search = numbers_in_search(figure.N, figure.M, figure.K, signals=levels)
            return megabytes_holding(search, numbers_in_shards(curves * levels))
        case bounds.Experiment():
            return megabytes_holding(numbers_in_search(figure.N, figure.M, figure.K))
    return None
