"""A study of signals whose entries are independent draws from a named prior."""

from sparselimits.compressibility.curves import oracle_rate
from sparselimits.experiments.protocol import Data, Figure
from sparselimits.experiments.studies import compressibility
from sparselimits.experiments.studies.decoders import OfPrior
from sparselimits.experiments.studies.sweep import TARGETS
from sparselimits.settings.fields import Length, NamedPrior, Nullable
from sparselimits.settings.priors import make_prior, prior_label
from sparselimits.studies.answer import answer
from sparselimits.studies.protocol import Shared, Summary, Tables
from sparselimits.studies.recovery import Recovery, finite, limit_summary

_USUAL_TRIALS = 1000


class PriorStudy(Recovery):
    kind = "prior"

    prior: NamedPrior
    N: Nullable[Length] = None

    def figures(self, shared: Shared) -> dict[str, Figure]:
        N = self.length(self.N)
        return {
            "decoders": OfPrior(
                shape=(N,),
                trials=self.trials_at(N, _USUAL_TRIALS, shared.effort),
                encoder=self.encoder_name,
                decoders=self.decoders,
                prior=self.prior,
            ),
            "compressibility": compressibility.Experiment(kappa0=shared.kappa0, prior=self.prior),
        }

    def summary(self, data: Data, tables: Tables) -> Summary:
        prior = make_prior(self.prior)
        return {
            **answer(tables["decoders"]),
            **self.about_encoder(),
            "prior": prior_label(self.prior),
            "tail_exponent": finite(prior.tail_exponent),
            **limit_summary(prior, prior.regime),
            "oracle_rates_in_the_limit": {
                name: oracle_rate(prior, error) for name, error in TARGETS.items()
            },
        }
