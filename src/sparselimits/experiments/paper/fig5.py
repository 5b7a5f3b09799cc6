"""Paper, Figure 5: G₁ for Laplace, against the most that instance optimality can guarantee."""

from sparselimits.compressibility.priors.families import Laplace
from sparselimits.experiments.k_term import k_term_rows
from sparselimits.experiments.protocol import Computation, Data
from sparselimits.settings.fields import Fraction
from sparselimits.storage.tables import Rows


class Experiment(Computation):
    kappa0: Fraction

    def table(self, data: Data) -> Rows:
        return k_term_rows(Laplace(), [1], self.kappa0)
