"""Simulations of statements that the documents prove but do not plot.

Their means go into checks.csv, one row for each case and outcome, and the claims read them there.
"""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from sparselimits.compressibility.decoders import oracle_decoder, relative_error
from sparselimits.compressibility.l1 import basis_pursuit
from sparselimits.compressibility.priors.families import Laplace, PowerTail, Prior
from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.experiment import Data, Simulation
from sparselimits.pipeline.montecarlo import Case, Moments, batch_for, each_trial
from sparselimits.pipeline.settings.fields import Trials
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.experiments.entropy import entropy_case
from sparselimits.replication.experiments.recovery import draw_problem
from sparselimits.replication.packings import Packings


class OracleSize(NamedTuple):
    """A signal has N entries and m measurements, and the oracle is told its k largest entries."""

    N: int
    m: int
    k: int


class SearchSize(NamedTuple):
    """A frame has M atoms in N dimensions, of which an approximation may use K."""

    N: int
    M: int
    K: int


SHORT_ORACLE = OracleSize(N=24, m=12, k=3)  # Small enough to tell m − 1 from m in (26).
LONG_ORACLE = OracleSize(N=512, m=128, k=50)  # The best k for Laplace data at δ = ¼.
LONG_VECTOR, KEPT_SHARE = 20_000, 0.1  # N and κ for the paper's Proposition 2.
# The lengths N and the rate δ for the paper's Theorem 2.
GROWING_LENGTHS, GROWING_RATE = (64, 512), 1 / 8
# The tail exponents s of the Pareto priors on which Theorem 2 is checked. Only s > 3
# gives a finite variance.
TAILS = {"heavy tail": 2, "image tail": 2.69, "light tail": 4}
BASIS, BASIS_MEAN = SearchSize(N=10, M=10, K=1), 3  # The mean lies along the first atom.
WRONG_ATOMS = SearchSize(N=4, M=10, K=1)
# The Grassmannian frames of the thesis's Figure 1.2, here used on noise with no signal.
NO_SIGNAL = {f"no signal 4x{M}": SearchSize(N=4, M=M, K=1) for M in (4, 5, 7, 10, 20, 40, 80)}

# The names of the numbers that one trial of each case gives, in their order.
_OUTCOMES = {
    "linear decoders": ("least_squares", "oracle"),
    "long oracle": ("error",),
    "long vectors": ("g1", "g2", "g2_heavy"),
    **dict.fromkeys(TAILS, ("short", "long")),
    **dict.fromkeys(["basis with a mean", *NO_SIGNAL], ("error", "entropy")),
    "wrong atoms": ("ratio",),
}


def linear_decoders(rng: np.random.Generator, count: int) -> Floats:
    """Run `count` trials of the paper's (24) and (26).

    A trial gives the relative error of least squares, and the oracle's error as a multiple of the
    best k-term error.
    """
    N, m, k = SHORT_ORACLE
    Phi = rng.standard_normal((count, m, N))
    x = np.sort(np.abs(rng.laplace(size=(count, N, 1))), axis=1)  # The k largest come last.
    y, kept = Phi @ x, Phi[..., -k:]
    least_squares = Phi.mT @ np.linalg.solve(Phi @ Phi.mT, y)
    oracle = np.linalg.solve(kept.mT @ kept, kept.mT @ y)

    def energy(vectors: Floats) -> Floats:
        return (vectors**2).sum(axis=(1, 2))

    inflation = 1 + energy(oracle - x[:, -k:]) / energy(x[:, :-k])
    return np.column_stack([energy(least_squares - x) / energy(x), inflation])


def long_oracle(rng: np.random.Generator) -> Floats:
    """Give the oracle's relative error on one long signal. By Theorem 4 it tends to H(δ)."""
    N, m, k = LONG_ORACLE
    Phi, x = draw_problem(rng, Laplace(), m, N)
    return relative_error(oracle_decoder(Phi, Phi @ x, np.argsort(np.abs(x))[-k:])[None], x)


def long_vectors(rng: np.random.Generator) -> Floats:
    """Give the share of a long vector that is lost by keeping only its largest entries.

    The three shares are of a Laplace vector's ℓ¹ norm, of its energy, and of a Cauchy vector's
    energy. The paper's Proposition 2 gives their limits.
    """
    dropped = round(LONG_VECTOR * (1 - KEPT_SHARE))
    laplace = np.partition(rng.standard_exponential(LONG_VECTOR), dropped)
    cauchy = np.partition(np.tan(np.pi / 2 * rng.random(LONG_VECTOR)), dropped)
    return np.array(
        [each[:dropped].sum() / each.sum() for each in (laplace, laplace**2, cauchy**2)]
    )


def growing_length(prior: Prior, rng: np.random.Generator) -> Floats:
    """Give the relative error of the ℓ¹ decoder on a short signal and a long one, at one rate."""
    problems = (draw_problem(rng, prior, round(GROWING_RATE * N), N) for N in GROWING_LENGTHS)
    return np.array([relative_error(basis_pursuit(Phi, Phi @ x), x) for Phi, x in problems])


def wrong_atoms(rng: np.random.Generator, count: int) -> Floats:
    """Run `count` trials of the thesis's Lemma 4, which gives the mean projection of y on an atom.

    The lemma says that the projection of y on a random atom at a squared sine ρ has the mean (1 −
    ρ)y. Here y = e₁, and a trial gives the ratio of the two sides along e₁ + e₂. Along y itself
    they are equal by the definition of ρ, so that direction would test nothing.
    """
    atoms = rng.standard_normal((count, WRONG_ATOMS.M, WRONG_ATOMS.N))
    atoms /= np.linalg.norm(atoms, axis=2, keepdims=True)
    nearest = atoms[np.arange(count), np.abs(atoms[..., 0]).argmax(axis=1)]
    projection, squared_cosine = nearest[:, :1] * nearest, nearest[:, :1] ** 2
    return projection[:, :2].sum(axis=1, keepdims=True) / squared_cosine


class Experiment(Simulation):
    """All the checks. Cheap cases run a multiple of `trials`, and costly ones a fraction."""

    trials: Trials

    def source(self) -> Packings:
        return Packings(sizes=tuple([(N, M) for N, M, _ in NO_SIGNAL.values()]))

    def most_shards(self) -> float:
        return self.trials / 4000

    def cases(self, data: Data, seed: int) -> list[Case]:
        few, some, many = max(self.trials // 5, 2), max(self.trials // 2, 2), 20 * self.trials
        basis = np.eye(BASIS.N)

        def tail_case(name: str, trials: int) -> Case:
            trial = partial(growing_length, PowerTail(1, TAILS[name]))
            return Case(name, trials, 100, each_trial(trial))

        return [
            Case(
                "linear decoders", many, batch_for(SHORT_ORACLE.m * SHORT_ORACLE.N), linear_decoders
            ),
            Case("long oracle", some, 100, each_trial(long_oracle)),
            Case("long vectors", few, 100, each_trial(long_vectors)),
            tail_case("heavy tail", some),
            tail_case("image tail", some),
            tail_case("light tail", few),
            entropy_case("basis with a mean", basis, BASIS.K, many, seed, BASIS_MEAN * basis[0]),
            *(
                entropy_case(name, data[f"{N}x{M}"], K, 5 * self.trials, seed)
                for name, (N, M, K) in NO_SIGNAL.items()
            ),
            Case("wrong atoms", many, batch_for(WRONG_ATOMS.N * WRONG_ATOMS.M), wrong_atoms),
        ]

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        return [
            {"case": case, "outcome": outcome, **moments[case].cells("value", index)}
            for case, outcomes in _OUTCOMES.items()
            for index, outcome in enumerate(outcomes)
        ]
