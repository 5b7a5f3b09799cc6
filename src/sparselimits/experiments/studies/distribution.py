"""The paper's Figures 1 and 5, for a named prior or for the magnitudes that a study read."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from sparselimits.compressibility.decoders import relative_error
from sparselimits.compressibility.empirical import Empirical
from sparselimits.compressibility.l1 import basis_pursuit_sweep
from sparselimits.compressibility.priors import Prior
from sparselimits.experiments.k_term import k_term_rows
from sparselimits.experiments.protocol import Computation, Data
from sparselimits.experiments.recovery import Sweep, draw_problem, theory_rows
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.montecarlo import Case, Moments, each_trial
from sparselimits.settings.fields import Fraction, NamedPrior
from sparselimits.settings.priors import PriorSpec, make_prior
from sparselimits.storage.tables import Rows

_CASE = "l1 sweep"


def prior_from(spec: PriorSpec | None, data: Data) -> Prior:
    return Empirical(data["magnitudes"]) if spec is None else make_prior(spec)


class Decoders(Sweep):
    plot = "paper.fig1"

    prior: NamedPrior | None

    def most_shards(self) -> float:
        return self.trials / 500

    def cases(self, data: Data, seed: int) -> list[Case]:
        trial = partial(self.trial, prior_from(self.prior, data))
        return [Case(_CASE, self.trials, 25, each_trial(trial))]

    def trial(self, prior: Prior, rng: np.random.Generator) -> Floats:
        Phi, x = draw_problem(rng, prior, self.rows[-1], self.N)
        return relative_error(basis_pursuit_sweep(Phi, Phi @ x, self.rows), x)

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        rates = self.rows / self.N
        return theory_rows(prior_from(self.prior, data), rates) + [
            {"decoder": "l1", "delta": rate, **moments[_CASE].cells("error", index), "N": self.N}
            for index, rate in enumerate(rates)
        ]


class Compressibility(Computation):
    plot = "paper.fig5"

    prior: NamedPrior | None
    kappa0: Fraction

    def table(self, data: Data) -> Rows:
        return k_term_rows(prior_from(self.prior, data), [1, 2], self.kappa0)
