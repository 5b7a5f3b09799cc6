"""Simulations of statements that the documents prove but do not plot, for the ledger of claims."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from sparselimits.compressibility.decoders import (
    least_squares_decoder,
    oracle_decoder,
    relative_error,
)
from sparselimits.compressibility.l1 import basis_pursuit
from sparselimits.compressibility.priors import Laplace, PowerTail
from sparselimits.denoising.frames import random_frame
from sparselimits.experiments.entropy import entropy_case
from sparselimits.experiments.noise_levels import denoising_errors
from sparselimits.experiments.protocol import Data, Simulation
from sparselimits.experiments.recovery import draw_problem
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.montecarlo import Case, Moments, batch_for, each_trial, stream
from sparselimits.settings.fields import Trials
from sparselimits.storage.tables import Rows

# The sizes and ε are such that the bounds on the exceptions, (25) and (28), are near 5%.
N, m, k = 128, 64, 32
LEAST_SQUARES_EPSILON, ORACLE_EPSILON = 0.5, 0.6
LONG, KAPPA = 20_000, 0.1
FRAME = (6, 12, 2)  # N, M, K
BASIS = (10, 10, 1)

_ENTROPY = ("error", "entropy", "kept")
_OUTCOMES = {
    "linear decoders": ("least_squares", "least_squares_outside", "oracle", "oracle_outside"),
    "long vectors": ("g1", "g2", "g2_heavy", "l2_radius"),
    "growing length": ("l1_gain",),
    "faint noise": ("mse",),
    "frame": _ENTROPY,
    "frame with a mean": _ENTROPY,
    "basis": _ENTROPY,
}


def linear_decoders(rng: np.random.Generator) -> Floats:
    """The errors of (24) and (26), and whether each falls outside its band, (25) or (27)."""
    Phi, x = draw_problem(rng, Laplace(), m, N)
    order = np.argsort(-np.abs(x))
    least_squares = relative_error(least_squares_decoder(Phi, Phi @ x), x)
    oracle = ((oracle_decoder(Phi, Phi @ x, order[:k]) - x) ** 2).sum() / (x[order[k:]] ** 2).sum()

    def outside(ratio: float, factor: float) -> bool:
        return not factor <= ratio <= 1 / factor

    return np.array(
        [
            least_squares,
            outside(float(least_squares) / (1 - m / N), 1 - LEAST_SQUARES_EPSILON),
            oracle,
            outside((oracle - 1) * (m - k + 1) / k, (1 - ORACLE_EPSILON) ** 3),
        ]
    )


def long_vectors(rng: np.random.Generator) -> Floats:
    """The relative k-term errors of Proposition 2, and ‖x‖₂/√N."""

    def discarded(x: Floats, q: int) -> float:
        powers = np.sort(np.abs(x)) ** q
        return powers[: round(LONG * (1 - KAPPA))].sum() / powers.sum()

    x, heavy = rng.laplace(size=LONG), rng.standard_cauchy(LONG)
    return np.array([discarded(x, 1), discarded(x, 2), discarded(heavy, 2), np.sqrt(x @ x / LONG)])


def growing_length(rng: np.random.Generator) -> Floats:
    """How much Δ₁'s error at δ = 1/8 falls from N = 32 to 512, for a prior of infinite variance."""
    errors = []
    for length in (32, 512):
        Phi, x = draw_problem(rng, PowerTail(1, 2.69), length // 8, length)
        errors.append(relative_error(basis_pursuit(Phi, Phi @ x), x))
    return np.array([errors[0] - errors[1]])


class Experiment(Simulation):
    trials: Trials

    def most_shards(self) -> float:
        return self.trials / 2000

    def cases(self, data: Data, seed: int) -> list[Case]:
        """The costlier a trial, the fewer of them."""
        frame = random_frame(stream(seed, "frame of the checks"), *FRAME[:2])
        few, many = max(self.trials // 5, 2), 20 * self.trials
        faint_noise = partial(denoising_errors, frame, FRAME[2], np.array([1e-6]))
        return [
            Case("linear decoders", self.trials, 100, each_trial(linear_decoders)),
            Case("long vectors", few, 100, each_trial(long_vectors)),
            Case("growing length", self.trials, 100, each_trial(growing_length)),
            Case("faint noise", 5 * many, batch_for(FRAME[0]), faint_noise),
            entropy_case("frame", frame, FRAME[2], many, seed),
            entropy_case("frame with a mean", frame, FRAME[2], many, seed, 4 * frame[:, 0]),
            entropy_case("basis", np.eye(BASIS[0]), BASIS[2], many, seed),
        ]

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        return [
            {"case": case, "outcome": outcome, **moments[case].cells("value", index)}
            for case, outcomes in _OUTCOMES.items()
            for index, outcome in enumerate(outcomes)
        ]
