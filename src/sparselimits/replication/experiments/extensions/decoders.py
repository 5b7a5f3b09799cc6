"""How good can any decoder be? ℓ¹ and MAP at finite N, beside two limits from state evolution.

MAP is the most probable signal under the prior, which reweighted ℓ¹ finds as a local optimum.
"""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from sparselimits.compressibility.decoders import relative_error
from sparselimits.compressibility.l1 import basis_pursuit_sweep
from sparselimits.compressibility.priors.families import Laplace, PowerTail, SymmetricPrior
from sparselimits.compressibility.reweighted import reweighted_l1_decoder
from sparselimits.compressibility.state_evolution import l1_limit, posterior_mean_limit
from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.experiment import Data
from sparselimits.pipeline.montecarlo import Case, Moments, each_trial
from sparselimits.pipeline.settings.fields import Real, Several
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.experiments.recovery import Sweep, draw_problem, theory_rows
from sparselimits.replication.priors import prior_label

_RATES = np.array([0.02, *np.arange(1, 20) / 20, 0.98])


class Experiment(Sweep):
    """The priors are Laplace, and a generalized Pareto prior for each tail exponent in `s`."""

    s: Annotated[Several[Annotated[Real, Field(ge=1.5, le=100)]], Field(max_length=7)]

    @property
    def priors(self) -> dict[str, SymmetricPrior]:
        heavy = {prior_label({"name": "power_tail", "tau": 1, "s": s}): s for s in self.s}
        return {"Laplace": Laplace()} | {label: PowerTail(1, s) for label, s in heavy.items()}

    @model_validator(mode="after")
    def _has_a_label_for_each(self) -> Self:
        if len(self.priors) <= len(self.s):
            raise ValueError("the values of s must differ in their first three digits")
        return self

    def most_shards(self) -> float:
        return self.trials * len(self.s) / 500

    def cases(self, data: Data, seed: int) -> list[Case]:
        return [
            Case(f"decoders {label}", self.trials, 25, each_trial(partial(self.trial, prior)))
            for label, prior in self.priors.items()
        ]

    def trial(self, prior: SymmetricPrior, rng: np.random.Generator) -> Floats:
        """Return the errors on one signal, of shape (3, rates).

        The rows are the error of ℓ¹, the error of MAP, and the second minus the first.
        """
        Phi, x = draw_problem(rng, prior, self.rows[-1], self.N)
        y = Phi @ x
        l1 = most_probable = basis_pursuit_sweep(Phi, y, self.rows)
        if prior != Laplace():  # For Laplace, ℓ¹ is itself the MAP decoder.
            most_probable = np.array([reweighted_l1_decoder(Phi[:m], y[:m]) for m in self.rows])
        errors = relative_error(np.array([l1, most_probable]), x)
        return np.vstack([errors, errors[1] - errors[0]])

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        rows: Rows = []
        for label, prior in self.priors.items():
            rates, simulated = self.rows / self.N, moments[f"decoders {label}"]
            found = theory_rows(prior, rates) + _limit_rows(prior)
            for d, decoder in enumerate(("l1", "map")):
                for i, rate in enumerate(rates):
                    row = {"decoder": decoder, "delta": rate, **simulated.cells("error", (d, i))}
                    row["N"] = self.N
                    if decoder == "map":  # Both saw the same draws, so their difference is precise.
                        row["excess"] = simulated.mean[2, i]
                        row["excess_stderr"] = simulated.stderr[2, i]
                    found.append(row)
            rows += [{"prior": label, **row} for row in found]
        return rows


def _limit_rows(prior: SymmetricPrior) -> Rows:
    """The table's rows for the errors of ℓ¹ and of the posterior mean as N → ∞.

    A prior of infinite variance gets no rows, as Theorem 2 makes both errors 0.
    """
    limits = {"l1_limit": l1_limit, "posterior_mean": posterior_mean_limit}
    return [
        {"decoder": decoder, "delta": rate, "error": error}
        for decoder, limit in limits.items()
        if prior.has_moment(2)
        for rate, error in zip(_RATES, limit(prior, _RATES), strict=True)
    ]
