"""How good can any decoder be? Δ₁ and MAP at finite N, beside two limits from state evolution."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated

import numpy as np
from pydantic import Field

from sparselimits.compressibility.decoders import relative_error, reweighted_l1_decoder
from sparselimits.compressibility.l1 import basis_pursuit_sweep
from sparselimits.compressibility.priors import Laplace, PowerTail, SymmetricPrior
from sparselimits.compressibility.state_evolution import l1_limit, posterior_mean_limit
from sparselimits.experiments.protocol import Data
from sparselimits.experiments.recovery import Sweep, draw_problem, theory_rows
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.montecarlo import Case, Moments, each_trial
from sparselimits.settings.fields import Real
from sparselimits.settings.priors import prior_label
from sparselimits.storage.tables import Rows

_RATES = np.array([0.02, *np.arange(1, 20) / 20, 0.98])


class Experiment(Sweep):
    s: Annotated[Real, Field(ge=3.2, lt=5)]

    @property
    def priors(self) -> dict[str, SymmetricPrior]:
        heavy = prior_label({"name": "power_tail", "tau": 1, "s": self.s})
        return {"Laplace": Laplace(), heavy: PowerTail(1, self.s)}

    def most_shards(self) -> float:
        return self.trials / 100

    def cases(self, data: Data, seed: int) -> list[Case]:
        return [
            Case(f"decoders {label}", self.trials, 25, each_trial(partial(self.trial, prior)))
            for label, prior in self.priors.items()
        ]

    def trial(self, prior: SymmetricPrior, rng: np.random.Generator) -> Floats:
        Phi, x = draw_problem(rng, prior, self.rows[-1], self.N)
        y = Phi @ x
        l1 = most_probable = basis_pursuit_sweep(Phi, y, self.rows)
        if prior != Laplace():  # for which Δ₁ is the MAP decoder
            most_probable = np.array([reweighted_l1_decoder(Phi[:m], y[:m]) for m in self.rows])
        return relative_error(np.array([l1, most_probable]), x)

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        rows: Rows = []
        for label, prior in self.priors.items():
            rates, simulated = self.rows / self.N, moments[f"decoders {label}"]
            limits = {
                "l1_limit": l1_limit(prior, _RATES),
                "posterior_mean": posterior_mean_limit(prior, _RATES),
            }
            found = theory_rows(prior, rates)
            found += [
                {"decoder": decoder, "delta": rate, "error": error}
                for decoder, errors in limits.items()
                for rate, error in zip(_RATES, errors, strict=True)
            ]
            found += [
                {"decoder": decoder, "delta": rate, **simulated.cells("error", (d, i)), "N": self.N}
                for d, decoder in enumerate(("l1", "map"))
                for i, rate in enumerate(rates)
            ]
            rows += [{"prior": label, **row} for row in found]
        return rows
