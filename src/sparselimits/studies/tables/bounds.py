"""How well a dictionary and a random frame approximate Gaussian noise, beside Theorems 1 and 2."""

from collections.abc import Mapping

from sparselimits.denoising.bounds import approximation_bound
from sparselimits.pipeline.experiment import Data, Simulation
from sparselimits.pipeline.montecarlo import Case, Moments
from sparselimits.pipeline.settings.fields import Count
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.experiments.entropy import ENTROPY, ERROR, entropy_case
from sparselimits.studies.reading.frames import Frames


class Experiment(Simulation):
    """For each frame: the measured error, and the two lower bounds on it."""

    plot = "sparselimits.studies.plots.bounds"

    N: Count
    M: Count
    K: Count
    trials: Count

    def most_shards(self) -> float:
        return 1

    def cases(self, data: Data, seed: int) -> list[Case]:
        return [
            entropy_case(f"bounds {name}", frame, self.K, self.trials, seed)
            for name, frame in Frames.from_data(data).by_name().items()
        ]

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        N, M = self.N, self.M
        rows: Rows = []
        for name in Frames.from_data(data).by_name():
            found = moments[f"bounds {name}"]
            bits, spread = found.mean[ENTROPY], found.stderr[ENTROPY]
            tight, loose = (
                approximation_bound(N, M, self.K, zero_mean=True, entropy=entropy)
                for entropy in (bits, bits + spread)
            )
            curves = {
                "measured": found.cells("error", ERROR),
                "theorem2": {"error": tight, "stderr": tight - loose, "trials": found.trials},
                "theorem1": {"error": approximation_bound(N, M, self.K, zero_mean=True)},
            }
            labels = {"frame": name, "N": N, "M": M, "K": self.K, "entropy_bits": bits}
            rows += [{**labels, "curve": curve, **cells} for curve, cells in curves.items()]
        return rows
