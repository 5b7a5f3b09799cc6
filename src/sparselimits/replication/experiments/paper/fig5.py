"""Paper, Figure 5: G₁ for Laplace, against the most that instance optimality can guarantee."""

from sparselimits.compressibility.priors.families import Laplace
from sparselimits.pipeline.experiment import Computation, Data
from sparselimits.pipeline.settings.fields import Fraction
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.experiments.k_term import k_term_rows


class Experiment(Computation):
    kappa0: Fraction

    def table(self, data: Data) -> Rows:
        return k_term_rows(Laplace(), [1], self.kappa0)
