"""The paper's Figure 5, for a named prior or for the magnitudes that a study pooled."""

from sparselimits.compressibility.priors.empirical import Empirical
from sparselimits.experiments.k_term import k_term_rows
from sparselimits.experiments.protocol import Computation, Data
from sparselimits.settings.fields import Fraction, NamedPrior
from sparselimits.settings.priors import make_prior
from sparselimits.storage.tables import Rows
from sparselimits.studies.survey import Survey


class Experiment(Computation):
    plot = "paper.fig5"

    kappa0: Fraction
    prior: NamedPrior | None = None

    def table(self, data: Data) -> Rows:
        prior = (
            make_prior(self.prior) if self.prior else Empirical(Survey.from_data(data).magnitudes)
        )
        return k_term_rows(prior, [1, 2], self.kappa0)
