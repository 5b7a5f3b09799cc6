"""The memory, in megabytes, that a job declares when it makes a figure's table.

The estimates stand apart from the experiments, so that a change here reruns no simulation. An
experiment that is not named here declares the usual gigabyte.
"""

from math import ceil

from sparselimits.pipeline.experiment import Figure
from sparselimits.pipeline.glue.sizes import (
    JOB_MEGABYTES,
    megabytes_for_images,
    megabytes_holding,
    numbers_in_search,
    numbers_in_shards,
)
from sparselimits.pipeline.glue.study_memory import study_megabytes
from sparselimits.readers.images import image_shapes
from sparselimits.replication.experiments.extensions import beyond_one_atom, decoders, regimes
from sparselimits.replication.experiments.paper import fig2
from sparselimits.replication.experiments.thesis import fig1_2, fig1_3, fig3_1, fig4_1


def megabytes(figure: Figure) -> int:
    """An estimate that lies above the peak of any job which makes this figure's table."""
    match figure:
        case fig2.Experiment(images=str(folder)):
            return megabytes_for_images(image_shapes(folder))
        case fig1_2.Experiment() | fig1_3.Experiment():
            return megabytes_holding(numbers_in_shards(len(figure.M) * len(figure.sigma.points)))
        case fig3_1.Experiment():
            search = max(numbers_in_search(N, M, K) for N, K, M in figure.points)
            # A point has two cases. Each is a Python object, which takes four times the room.
            return megabytes_holding(search, numbers_in_shards(8 * len(figure.points)))
        case fig4_1.Experiment():
            points = len(figure.sizes) * 2 * len(figure.snr_db.points)
            return megabytes_holding(numbers_in_shards(points))
        case decoders.Experiment():
            return megabytes_holding(numbers_in_shards(len(figure.priors) * 3 * figure.rows.size))
        case regimes.Experiment():
            cases = len(figure.priors) * (len(figure.N) + len(figure.predicted_N or []))
            blocks = ceil(figure.trials / regimes.BATCH)
            return megabytes_holding(numbers_in_shards(cases * (regimes.LEVELS.size + 1), blocks))
        case beyond_one_atom.Experiment():
            points = len(figure.K) * len(beyond_one_atom.SOURCES) * 2 * len(figure.snr_db.points)
            search = numbers_in_search(figure.N, figure.M, max(figure.K))
            return megabytes_holding(search, numbers_in_shards(points))
    return study_megabytes(figure) or JOB_MEGABYTES
