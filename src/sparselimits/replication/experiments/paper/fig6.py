"""Paper, Figure 6: the critical rate δ₀ against the generalized Gaussian's shape τ.

With fewer than δ₀ measurements for each entry, least squares beats even the best oracle.
"""

from sparselimits.compressibility.curves import critical_undersampling
from sparselimits.compressibility.priors.families import GeneralizedGaussian
from sparselimits.pipeline.experiment import Computation, Data
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.fields import TauGrid


class Experiment(Computation):
    tau: TauGrid

    def table(self, data: Data) -> Rows:
        return [
            {"tau": shape, "delta0": critical_undersampling(GeneralizedGaussian(shape))}
            for shape in self.tau.points
        ]
