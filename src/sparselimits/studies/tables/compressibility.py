"""The paper's Figure 5, for a named prior or for the magnitudes that a study pooled."""

from sparselimits.compressibility.priors.empirical import Empirical
from sparselimits.pipeline.experiment import Computation, Data
from sparselimits.pipeline.settings.fields import Fraction
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.experiments.k_term import k_term_rows
from sparselimits.replication.fields import NamedPrior
from sparselimits.replication.priors import make_prior
from sparselimits.studies.reading.survey import Survey


class Experiment(Computation):
    plot = "sparselimits.replication.plots.paper.fig5"

    kappa0: Fraction
    prior: NamedPrior | None = None

    def table(self, data: Data) -> Rows:
        prior = (
            make_prior(self.prior) if self.prior else Empirical(Survey.from_data(data).magnitudes)
        )
        return k_term_rows(prior, [1, 2], self.kappa0)
