"""A study of signals whose entries are independent draws from a named prior."""

from sparselimits.compressibility.curves import oracle_rate
from sparselimits.pipeline.experiment import Data, Figure
from sparselimits.pipeline.settings.fields import Nullable
from sparselimits.replication.fields import Length, NamedPrior
from sparselimits.replication.priors import make_prior, prior_label
from sparselimits.studies.answers.answer import answer, by_target
from sparselimits.studies.kinds.protocol import Shared, Summary, Tables
from sparselimits.studies.kinds.sensing import SensingStudy, finite, limit_summary
from sparselimits.studies.recovery.conditions import Conditions, error_at
from sparselimits.studies.tables import compressibility, decoders

_USUAL_TRIALS = 1000


class PriorStudy(SensingStudy):
    """Asks whether compressed sensing is worth it for signals drawn from a prior.

    The only linear rival is least squares, because independent entries leave nothing to learn.
    """

    kind = "prior"

    prior: NamedPrior
    N: Nullable[Length] = None

    @property
    def conditions(self) -> Conditions:
        return self.conditions_for((self.length(self.N),))

    def figures(self, shared: Shared) -> dict[str, Figure]:
        return {
            "decoders": decoders.OfPrior(
                conditions=self.conditions,
                trials=self.trials_at(self.conditions.N, _USUAL_TRIALS, shared.effort),
                decoders=self.decoders,
                prior=self.prior,
            ),
            "compressibility": compressibility.Experiment(kappa0=shared.kappa0, prior=self.prior),
        }

    def findings(self, data: Data, tables: Tables) -> Summary:
        prior = make_prior(self.prior)
        return {
            **answer(tables["decoders"], self.conditions, self.decoders, self.trials),
            **self.about_encoder(),
            "prior": prior_label(self.prior),
            "tail_exponent": finite(prior.tail_exponent),
            **limit_summary(prior, prior.regime),
            "oracle_rates_in_the_limit": by_target(
                self.conditions, lambda decibels: oracle_rate(prior, error_at(decibels))
            ),
        }
