"""How good can any decoder be? Δ₁ and MAP at finite N, beside two limits from state evolution."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from sparselimits.compressibility.decoders import relative_error, reweighted_l1_decoder
from sparselimits.compressibility.l1 import basis_pursuit_sweep
from sparselimits.compressibility.priors import Laplace, PowerTail, SymmetricPrior
from sparselimits.compressibility.state_evolution import l1_limit, posterior_mean_limit
from sparselimits.experiments.paper.fig1 import draw_problem, theory_rows
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.numerics.montecarlo import Case, Moments, each_trial
from sparselimits.settings.priors import prior_label
from sparselimits.storage.tables import Rows

_RATES = np.array([0.02, *np.arange(1, 20) / 20, 0.98])


@dataclass
class Simulation:
    N: int
    step: int
    s: float
    trials: int

    @property
    def priors(self) -> dict[str, SymmetricPrior]:
        heavy = prior_label({"name": "power_tail", "tau": 1, "s": self.s})
        return {"Laplace": Laplace(), heavy: PowerTail(1, self.s)}

    @property
    def rows(self) -> Integers:
        return np.arange(self.step, self.N, self.step)

    def cases(self) -> list[Case]:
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

    def table(self, moments: dict[str, Moments]) -> Rows:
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
