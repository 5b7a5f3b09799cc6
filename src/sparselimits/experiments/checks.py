"""Simulations of statements that the documents prove but do not plot, for the ledger of claims."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from sparselimits.compressibility.decoders import oracle_decoder, relative_error
from sparselimits.compressibility.l1 import basis_pursuit
from sparselimits.compressibility.priors.families import Laplace, PowerTail, Prior
from sparselimits.experiments.entropy import entropy_case
from sparselimits.experiments.protocol import Data, Simulation
from sparselimits.experiments.recovery import draw_problem
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.montecarlo import Case, Moments, batch_for, each_trial
from sparselimits.settings.fields import Trials
from sparselimits.storage.tables import Rows


class OracleSize(NamedTuple):
    N: int
    m: int
    k: int


class FrameSize(NamedTuple):
    N: int
    M: int
    K: int


SHORT = OracleSize(N=24, m=12, k=3)  # small enough to tell m − 1 from m in (26)
LONG_ORACLE = OracleSize(N=512, m=128, k=50)  # the k that attains H(¼) for Laplace data
LONG, KAPPA = 20_000, 0.1
GROWING = (64, 512)  # two lengths N, both measured at δ = 1/8
BASIS, BASIS_MEAN = FrameSize(N=10, M=10, K=1), 3
WRONG_ATOMS = FrameSize(N=4, M=10, K=1)

_OUTCOMES = {
    "linear decoders": ("least_squares", "oracle"),
    "long oracle": ("error",),
    "long vectors": ("g1", "g2", "g2_heavy"),
    "heavy tail": ("short", "long"),
    "light tail": ("short", "long"),
    "basis with a mean": ("error", "entropy"),
    "wrong atoms": ("ratio",),
}


def linear_decoders(rng: np.random.Generator, count: int) -> Floats:
    """The relative error of least squares, (24), and the oracle's over the k-term error, (26)."""
    N, m, k = SHORT
    Phi = rng.standard_normal((count, m, N))
    x = np.sort(np.abs(rng.laplace(size=(count, N, 1))), axis=1)  # the k largest come last
    y, kept = Phi @ x, Phi[..., -k:]
    least_squares = Phi.mT @ np.linalg.solve(Phi @ Phi.mT, y)
    oracle = np.linalg.solve(kept.mT @ kept, kept.mT @ y)

    def energy(vectors: Floats) -> Floats:
        return (vectors**2).sum(axis=(1, 2))

    inflation = 1 + energy(oracle - x[:, -k:]) / energy(x[:, :-k])
    return np.column_stack([energy(least_squares - x) / energy(x), inflation])


def long_oracle(rng: np.random.Generator) -> Floats:
    """The oracle's relative error, which Theorem 4 takes to H(δ)."""
    N, m, k = LONG_ORACLE
    Phi, x = draw_problem(rng, Laplace(), m, N)
    return relative_error(oracle_decoder(Phi, Phi @ x, np.argsort(np.abs(x))[-k:])[None], x)


def long_vectors(rng: np.random.Generator) -> Floats:
    """The relative k-term errors of Proposition 2."""
    dropped = round(LONG * (1 - KAPPA))
    laplace, cauchy = (
        np.partition(magnitudes, dropped)
        for magnitudes in (rng.standard_exponential(LONG), np.tan(np.pi / 2 * rng.random(LONG)))
    )
    return np.array(
        [each[:dropped].sum() / each.sum() for each in (laplace, laplace**2, cauchy**2)]
    )


def growing_length(prior: Prior, rng: np.random.Generator) -> Floats:
    """The relative error of Δ₁ at δ = 1/8, for a short signal and a long one."""
    problems = (draw_problem(rng, prior, N // 8, N) for N in GROWING)
    return np.array([relative_error(basis_pursuit(Phi, Phi @ x), x) for Phi, x in problems])


def wrong_atoms(rng: np.random.Generator, count: int) -> Floats:
    """The two sides of the thesis's Lemma 4 as a ratio, along e₁ + e₂, for y = e₁.

    Along y itself they are equal by the definition of ρ, so that direction would test nothing.
    """
    atoms = rng.standard_normal((count, WRONG_ATOMS.M, WRONG_ATOMS.N))
    atoms /= np.linalg.norm(atoms, axis=2, keepdims=True)
    nearest = atoms[np.arange(count), np.abs(atoms[..., 0]).argmax(axis=1)]
    projection, squared_cosine = nearest[:, :1] * nearest, nearest[:, :1] ** 2
    return projection[:, :2].sum(axis=1, keepdims=True) / squared_cosine


class Experiment(Simulation):
    trials: Trials

    def most_shards(self) -> float:
        return self.trials / 4000

    def cases(self, data: Data, seed: int) -> list[Case]:
        """The costlier a trial, the fewer of them."""
        few, some, many = max(self.trials // 5, 2), max(self.trials // 2, 2), 20 * self.trials
        basis = np.eye(BASIS.N)
        return [
            Case("linear decoders", many, batch_for(SHORT.m * SHORT.N), linear_decoders),
            Case("long oracle", some, 100, each_trial(long_oracle)),
            Case("long vectors", few, 100, each_trial(long_vectors)),
            Case("heavy tail", some, 100, each_trial(partial(growing_length, PowerTail(1, 2)))),
            Case("light tail", few, 100, each_trial(partial(growing_length, PowerTail(1, 4)))),
            entropy_case("basis with a mean", basis, BASIS.K, many, seed, BASIS_MEAN * basis[0]),
            Case("wrong atoms", many, batch_for(WRONG_ATOMS.N * WRONG_ATOMS.M), wrong_atoms),
        ]

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        return [
            {"case": case, "outcome": outcome, **moments[case].cells("value", index)}
            for case, outcomes in _OUTCOMES.items()
            for index, outcome in enumerate(outcomes)
        ]
