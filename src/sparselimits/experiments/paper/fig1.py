"""Paper, Figure 1: the errors of least squares, the best oracle and Δ₁ against the rate δ."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sparselimits.compressibility.curves import oracle_error
from sparselimits.compressibility.decoders import reference_basis_pursuit, relative_error
from sparselimits.compressibility.l1 import basis_pursuit_sweep
from sparselimits.compressibility.priors import Prior
from sparselimits.experiments.sources import Data, prior_from
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.numerics.montecarlo import Case, Moments, each_trial, stream
from sparselimits.numerics.normals import standard_normal
from sparselimits.settings.priors import PriorSpec
from sparselimits.storage.tables import Rows

_NAME = "l1 sweep"


def draw_problem(rng: np.random.Generator, prior: Prior, m: int, N: int) -> tuple[Floats, Floats]:
    """A Gaussian encoder Φ and a signal x. Scaling Φ moves no decoder, so its variance is 1."""
    return standard_normal(rng, (m, N)), prior.sample(rng, N)


def theory_rows(prior: Prior, simulated_rates: Floats) -> Rows:
    """Least squares (24) and the oracle (32), on a fine grid that has the simulated rates."""
    delta = np.union1d(np.arange(1, 256) / 256, simulated_rates)
    curves = {"least_squares": 1 - delta, "oracle": oracle_error(prior, delta)}
    return [
        {"decoder": decoder, "delta": rate, "error": error}
        for decoder, errors in curves.items()
        for rate, error in zip(delta, errors, strict=True)
    ]


@dataclass
class Simulation:
    N: int
    step: int
    trials: int
    solver: str = "simplex"
    prior: PriorSpec | None = None
    data: Data | None = None

    @cached_property
    def source(self) -> Prior:
        return prior_from(self.prior, self.data)

    @property
    def rows(self) -> Integers:
        return np.arange(self.step, self.N, self.step)

    def cases(self) -> list[Case]:
        return [Case(_NAME, self.trials, 25, each_trial(self.trial))]

    def trial(self, rng: np.random.Generator) -> Floats:
        """Every rate takes the leading rows of one Φ, so their errors are correlated."""
        Phi, x = draw_problem(rng, self.source, self.rows[-1], self.N)
        y = Phi @ x
        if self.solver == "simplex":
            return relative_error(basis_pursuit_sweep(Phi, y, self.rows), x)
        solutions = [reference_basis_pursuit(Phi[:m], y[:m]) for m in self.rows]
        return relative_error(np.array(solutions), x)

    def table(self, moments: dict[str, Moments]) -> Rows:
        rates = self.rows / self.N
        return theory_rows(self.source, rates) + [
            {"decoder": "l1", "delta": rate, **moments[_NAME].cells("error", index), "N": self.N}
            for index, rate in enumerate(rates)
        ]

    def cross_check(self, seed: int, count: int) -> Rows:
        """Solve the first trial of `count` blocks with both solvers, each at another rate."""
        blocks, found = len(self.cases()[0].block_sizes()), []
        for check in range(count):
            rng = stream(seed, _NAME, check % blocks)
            Phi, x = draw_problem(rng, self.source, self.rows[-1], self.N)
            index = (2 * check + 1) * self.rows.size // (2 * count)
            m, y = self.rows[index], Phi @ x
            ours = basis_pursuit_sweep(Phi, y, self.rows)[index]
            reference = reference_basis_pursuit(Phi[:m], y[:m])
            # An interior-point method pins the objective far better than a nearly tied minimiser.
            gap = abs(np.abs(ours).sum() / np.abs(reference).sum() - 1)
            distance = np.linalg.norm(ours - reference) / np.linalg.norm(reference)
            if not (gap < 1e-6 and distance < 1e-2):
                raise ArithmeticError(
                    f"the simplex solver and cvxpy disagree at m = {m}: by {gap:.1e} in the "
                    f"ℓ¹ norm and {distance:.1e} in x"
                )
            found.append({"m": m, "norm_gap": gap, "distance": distance})
        return found
