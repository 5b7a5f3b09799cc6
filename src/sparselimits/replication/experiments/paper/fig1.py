"""Paper, Figure 1: the errors of least squares, the best oracle and Δ₁ against the rate δ."""

from collections.abc import Mapping
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from sparselimits.compressibility.decoders import relative_error
from sparselimits.compressibility.l1 import basis_pursuit_sweep
from sparselimits.compressibility.priors.families import Laplace
from sparselimits.compressibility.reference import reference_basis_pursuit
from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.experiment import Data
from sparselimits.pipeline.montecarlo import Case, Moments, stream
from sparselimits.pipeline.settings.fields import Whole
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.experiments.recovery import (
    Sweep,
    draw_problem,
    draw_problems,
    theory_rows,
)

_CASE = "l1 sweep"


class Experiment(Sweep):
    waits_for = ("results/paper/fig1/cross_check.csv",)

    solver: Literal["simplex", "cvxpy"]
    # This changes no result, so it is left out of the settings that would rerun the simulation.
    cross_checks: Annotated[Whole, Field(ge=1, le=1000, exclude=True)] = 1

    def most_shards(self) -> float:
        return self.trials / 500

    def cases(self, data: Data, seed: int) -> list[Case]:
        return [Case(_CASE, self.trials, 25, self.draw)]

    def draw(self, rng: np.random.Generator, count: int) -> Floats:
        """The relative error of Δ₁ in each of `count` trials and at each rate.

        Within a trial, every rate takes the leading rows of one Φ, so their errors are correlated.
        """
        problems = draw_problems(rng, Laplace(), self.rows[-1], self.N, count)
        return np.array([relative_error(self._decode(Phi, Phi @ x), x) for Phi, x in problems])

    def _decode(self, Phi: Floats, y: Floats) -> Floats:
        if self.solver == "simplex":
            return basis_pursuit_sweep(Phi, y, self.rows)
        return np.array([reference_basis_pursuit(Phi[:m], y[:m]) for m in self.rows])

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        rates = self.rows / self.N
        return theory_rows(Laplace(), rates) + [
            {"decoder": "l1", "delta": rate, **moments[_CASE].cells("error", index), "N": self.N}
            for index, rate in enumerate(rates)
        ]

    def cross_check(self, seed: int, count: int) -> Rows:
        """Solve `count` of the simulation's problems with both solvers, and compare the answers.

        Each problem is the first trial of a block, and each is solved at a different rate.
        """
        blocks = len(self.cases({}, seed)[0].block_sizes())
        found: Rows = []
        for check in range(count):
            rng = stream(seed, _CASE, check % blocks)
            Phi, x = draw_problem(rng, Laplace(), self.rows[-1], self.N)
            index = (2 * check + 1) * self.rows.size // (2 * count)
            m, y = self.rows[index], Phi @ x
            ours = basis_pursuit_sweep(Phi, y, self.rows)[index]
            reference = reference_basis_pursuit(Phi[:m], y[:m])
            # Where two solutions nearly tie, cvxpy finds the least norm far more precisely than it
            # finds x, so the two tolerances differ.
            gap = abs(np.abs(ours).sum() / np.abs(reference).sum() - 1)
            distance = np.linalg.norm(ours - reference) / np.linalg.norm(reference)
            if not (gap < 1e-6 and distance < 1e-2):
                raise ArithmeticError(
                    f"the simplex solver and cvxpy disagree at m = {m}: by {gap:.1e} in the "
                    f"ℓ¹ norm and {distance:.1e} in x"
                )
            found.append({"m": m, "norm_gap": gap, "distance": distance})
        return found
