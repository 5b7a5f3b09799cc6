"""The paper's formulas for the error of keeping k entries, of least squares and of the oracle.

A signal has N entries and m measurements, at the rate δ = m/N. Keeping its largest k = κN entries
loses the share G₁(κ) of its ℓ¹ norm, and G₂(κ) of its energy. The oracle is a decoder that is told
where those entries are, and H(δ) is its relative error with the best k.
"""

import numpy as np
import scipy

from sparselimits.compressibility.curves import best_k_term_error, oracle_error
from sparselimits.compressibility.priors.families import Laplace
from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.ledger.measuring import Run
from sparselimits.pipeline.ledger.registry import Claims
from sparselimits.pipeline.ledger.verdicts import Measured, near, ours, stated
from sparselimits.replication.claims.unplotted import simulated
from sparselimits.replication.experiments.checks import (
    KEPT_SHARE,
    LONG_ORACLE,
    LONG_VECTOR,
    SHORT_ORACLE,
)

claims = Claims("paper", __file__)

_LOG_INVERSE = np.log(1 / KEPT_SHARE)  # The ln 1/κ of (6) and (7).


@claims.computation(
    "Equation (7)",
    "For Laplace data, the share of the energy that is lost by keeping a share κ of the entries is "
    "G₂(κ) = 1 − κ(1 + ln 1/κ + ½ ln² 1/κ).",
    "The largest gap between this formula and the definition (14)",
    near(0, 1e-9),
)
def laplace_g2(run: Run) -> float:
    kappa = np.linspace(0.01, 0.99, 99)
    formula = 1 - kappa * (1 - np.log(kappa) + np.log(kappa) ** 2 / 2)
    return float(np.abs(best_k_term_error(Laplace(), kappa, 2) - formula).max())


@claims.simulation(
    "Proposition 2",
    "As a random vector grows longer, the share of its ℓ¹ norm that is lost by keeping only its "
    "largest entries tends to G₁.",
    f"That share for {LONG_VECTOR:,} Laplace samples, of which {KEPT_SHARE:.0%} are kept",
    near(1 - KEPT_SHARE * (1 + _LOG_INVERSE), 0.002),
)
def samples_meet_g1(run: Run) -> Measured:
    return simulated(run, "long vectors", "g1")


@claims.simulation(
    "Proposition 2",
    "As a random vector grows longer, the share of its energy that is lost by keeping only its "
    "largest entries tends to G₂.",
    f"That share for {LONG_VECTOR:,} Laplace samples, of which {KEPT_SHARE:.0%} are kept",
    near(1 - KEPT_SHARE * (1 + _LOG_INVERSE + _LOG_INVERSE**2 / 2), 0.004),
)
def samples_meet_g2(run: Run) -> Measured:
    return simulated(run, "long vectors", "g2")


@claims.simulation(
    "Equation (16)",
    "With infinite variance, the largest entries of a long vector hold all its energy.",
    f"The share that is lost by keeping {KEPT_SHARE:.0%} of {LONG_VECTOR:,} Cauchy samples",
    ours(high=0.002, published=0),
)
def samples_of_infinite_variance(run: Run) -> Measured:
    return simulated(run, "long vectors", "g2_heavy")


@claims.simulation(
    "Equation (24)",
    "With m Gaussian measurements of N entries, least squares has the mean relative error 1 − m/N.",
    f"Its mean relative error at m = {SHORT_ORACLE.m} and N = {SHORT_ORACLE.N}",
    near(1 - SHORT_ORACLE.m / SHORT_ORACLE.N, 0.01),
)
def least_squares_mean(run: Run) -> Measured:
    return simulated(run, "linear decoders", "least_squares")


def least_squares_strays(N: int, m: Floats, epsilon: Floats) -> Floats:
    """Give the exact probability that the error of least squares leaves the interval of (25).

    The relative error is the share of x's energy in the null space of the encoder. That is a
    uniformly random subspace of dimension N − m, so the share is Beta((N − m)/2, m/2).
    """
    shapes, mean = ((N - m) / 2, m / 2), 1 - m / N
    below = scipy.special.betainc(*shapes, (1 - epsilon) * mean)
    return below + scipy.special.betaincc(*shapes, np.minimum(mean / (1 - epsilon), 1))


@claims.computation(
    "Equation (25)",
    "The relative error of least squares lies within a factor 1 − ε of its mean 1 − m/N, except "
    "with a probability of at most 2 exp(−(N − m)ε²/4) + 2 exp(−Nε²/4).",
    "The largest ratio of the exact probability to this bound where the bound is below 1, for N "
    "from 16 to 1,024, rates from 1/16 to 15/16, and ε from 0.01 to 0.99",
    stated(high=1),
)
def least_squares_concentration(run: Run) -> Measured:
    ratios, epsilon = [], np.linspace(0.01, 0.99, 99)
    for N in (16, 64, 256, 1024):
        m = N * np.arange(1.0, 16)[:, None] / 16
        bound = 2 * np.exp(-(N - m) * epsilon**2 / 4) + 2 * np.exp(-N * epsilon**2 / 4)
        ratios.append((least_squares_strays(N, m, epsilon) / bound)[bound < 1].max())
    note = "The error has the distribution Beta((N − m)/2, m/2), which gives the exact probability."
    return Measured(max(ratios), note=note)


@claims.simulation(
    "Theorem 3, (26)",
    "The oracle's mean error is the error of keeping k entries, times 1/(1 − k/(m − 1)).",
    f"That factor at k = {SHORT_ORACLE.k} and m = {SHORT_ORACLE.m}",
    near(1 / (1 - SHORT_ORACLE.k / (SHORT_ORACLE.m - 1)), 0.03),
)
def oracle_mean(run: Run) -> Measured:
    return simulated(run, "linear decoders", "oracle")


@claims.simulation(
    "Theorem 4, (32)",
    "With the best k, the oracle's relative error tends to H(δ) as N grows.",
    f"Its simulated error divided by H(δ), on Laplace data at m = {LONG_ORACLE.m} and "
    f"N = {LONG_ORACLE.N}",
    near(1, 0.07),
    "paper/fig1",
)
def theorem4(run: Run) -> Measured:
    found = simulated(run, "long oracle", "error")
    limit = float(oracle_error(Laplace(), LONG_ORACLE.m / LONG_ORACLE.N))
    return Measured(found.value / limit, (found.stderr or 0) / limit, found.trials)
