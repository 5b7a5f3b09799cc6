"""A study of signals whose entries are independent draws from a named prior."""

from sparselimits.experiments.protocol import Data, Figure
from sparselimits.settings.fields import NamedPrior
from sparselimits.settings.priors import make_prior, prior_label
from sparselimits.studies.protocol import Shared, Summary, Tables
from sparselimits.studies.recovery import Recovery, finite, recovery_summary


class PriorStudy(Recovery):
    kind = "prior"

    prior: NamedPrior

    def figures(self, shared: Shared) -> dict[str, Figure]:
        return self.recovery_figures(shared, self.prior)

    def summary(self, data: Data, tables: Tables) -> Summary:
        prior = make_prior(self.prior)
        return {
            "prior": prior_label(self.prior),
            "tail_exponent": finite(prior.tail_exponent),
            **recovery_summary(prior, prior.regime, tables),
        }
