"""The paper's formulas and theorems, against simulation or the library."""

import numpy as np

from sparselimits.claims.measuring import Run
from sparselimits.claims.registry import Claims
from sparselimits.claims.verdicts import Measured, near, ours, stated
from sparselimits.compressibility.curves import (
    best_k_term_error,
    critical_undersampling,
    oracle_error,
)
from sparselimits.compressibility.priors.families import (
    BreakEven,
    GeneralizedGaussian,
    Laplace,
    PowerTail,
    Prior,
)
from sparselimits.experiments.checks import GROWING, KAPPA, LONG, LONG_ORACLE, SHORT
from sparselimits.numerics.arrays import Floats

claims = Claims("paper", __file__)

_GRID = np.linspace(0.01, 0.99, 99)
_LOG = np.log(1 / KAPPA)


def _excess(prior: Prior, kappa: Floats | float, q: int = 2) -> Floats:
    """(1 + κ − G_q)/(2√κ) of appendix H. It is below 1 just where G_q(κ) > (1 − √κ)²."""
    return (1 + kappa - best_k_term_error(prior, kappa, q)) / (2 * np.sqrt(kappa))


@claims.computation(
    "Equation (7)",
    "For Laplace data, the energy lost by keeping a share κ of the entries is "
    "G₂(κ) = 1 − κ(1 + ln 1/κ + ½ ln² 1/κ).",
    "The largest gap between this and definition (14)",
    near(0, 1e-9),
)
def laplace_g2(run: Run) -> float:
    formula = 1 - _GRID * (1 - np.log(_GRID) + np.log(_GRID) ** 2 / 2)
    return float(np.abs(best_k_term_error(Laplace(), _GRID, 2) - formula).max())


@claims.simulation(
    "Proposition 2",
    "In a long random vector, the relative k-term error in ℓ¹ tends to G₁.",
    f"That error for {LONG:,} Laplace samples, of which {KAPPA:.0%} are kept",
    near(1 - KAPPA * (1 + _LOG), 0.002),
)
def samples_meet_g1(run: Run) -> Measured:
    return run.check("long vectors", "g1")


@claims.simulation(
    "Proposition 2",
    "In a long random vector, the share of the energy that k terms lose tends to G₂.",
    f"That share for {LONG:,} Laplace samples, of which {KAPPA:.0%} are kept",
    near(1 - KAPPA * (1 + _LOG + _LOG**2 / 2), 0.004),
)
def samples_meet_g2(run: Run) -> Measured:
    return run.check("long vectors", "g2")


@claims.simulation(
    "Equation (16)",
    "With infinite variance, the largest entries of a long vector hold all its energy.",
    f"The share lost by keeping {KAPPA:.0%} of {LONG:,} Cauchy samples",
    ours(high=0.002, published=0),
)
def samples_of_infinite_variance(run: Run) -> Measured:
    return run.check("long vectors", "g2_heavy")


@claims.simulation(
    "Equation (24)",
    "With m Gaussian measurements of N entries, least squares has the mean error 1 − m/N.",
    f"Its mean relative error at m = {SHORT.m} and N = {SHORT.N}",
    near(1 - SHORT.m / SHORT.N, 0.01),
)
def least_squares_mean(run: Run) -> Measured:
    return run.check("linear decoders", "least_squares")


@claims.simulation(
    "Theorem 3, (26)",
    "The oracle's mean error is the k-term error times 1/(1 − k/(m − 1)).",
    f"That factor at k = {SHORT.k} and m = {SHORT.m}",
    near(1 / (1 - SHORT.k / (SHORT.m - 1)), 0.03),
)
def oracle_mean(run: Run) -> Measured:
    return run.check("linear decoders", "oracle")


@claims.simulation(
    "Theorem 4, (32)",
    "With the best k, the oracle's relative error tends to H(δ) as N grows.",
    f"Its simulated error over H(δ), on Laplace data at m = {LONG_ORACLE.m} and "
    f"N = {LONG_ORACLE.N}",
    near(1, 0.07),
    "fig1",
)
def theorem4(run: Run) -> Measured:
    found = run.check("long oracle", "error")
    limit = float(oracle_error(Laplace(), LONG_ORACLE.m / LONG_ORACLE.N))
    return Measured(found.value / limit, (found.stderr or 0) / limit, found.trials)


@claims.computation(
    "Lemma 1",
    "If G₂(κ) falls below (1 − √κ)² at κ*, then δ₀ lies between κ* and √κ*.",
    "ln δ₀ / ln κ*, for the worst of the generalized Gaussians with τ = 0.5, 1 and 2",
    stated(0.5, 1),
    "fig6",
)
def lemma1(run: Run) -> float:
    kappa, exponents = np.geomspace(1e-8, 0.9, 4000), []
    for tau in (0.5, 1, 2):
        meeting = kappa[np.argmax(_excess(GeneralizedGaussian(tau), kappa) > 1)]
        exponents.append(np.log(run.rows("fig6", tau=tau).delta0.iloc[0]) / np.log(meeting))
    return float(max(exponents, key=lambda exponent: abs(exponent - 0.75)))


@claims.computation(
    "Lemma 3",
    "With a finite fourth moment, G₂(κ) ≥ (1 − √κ)² for all small κ.",
    "The largest (1 + κ − G₂)/(2√κ) of six such priors, for κ from 10⁻¹² to 10⁻⁸",
    stated(high=1),
    "table1",
)
def lemma3(run: Run) -> float:
    priors: list[Prior] = [GeneralizedGaussian(tau) for tau in (0.5, 1, 2)]
    priors += [PowerTail(tau, 6) for tau in (1, 2, 4)]
    return max(float(_excess(prior, np.geomspace(1e-12, 1e-8, 9)).max()) for prior in priors)


@claims.computation(
    "Proposition 4",
    "For the prior p₀, the oracle ties with least squares at every rate: H(δ) = 1 − δ.",
    "The largest gap between the two",
    near(0, 1e-9),
    "table1",
)
def break_even(run: Run) -> float:
    return float(np.abs(oracle_error(BreakEven(), _GRID) - (1 - _GRID)).max())


@claims.simulation(
    "Theorem 2 and Example 4, item 1",
    "With infinite variance (s ≤ 3), the error of ℓ¹ tends to 0 as N grows, at any rate.",
    f"Its mean error at N = {GROWING[1]} over that at N = {GROWING[0]}, for the Pareto prior "
    "with s = 2 at δ = 1/8",
    ours(high=0.35),
    "table1",
)
def compressible_case(run: Run) -> Measured:
    def fall(case: str) -> Measured:
        short, long = run.check(case, "short"), run.check(case, "long")
        ratio = long.value / short.value
        noise = np.hypot((short.stderr or 0) / short.value, (long.stderr or 0) / long.value)
        return Measured(ratio, ratio * noise, long.trials)

    note = f"With s = 4, whose variance is finite, the ratio is {fall('light tail').value:.2f}."
    return fall("heavy tail")._replace(note=note)


@claims.computation(
    "Example 4, item 2",
    "A power tail with s > 5 has a rate δ₀ > 0 below which least squares beats the oracle.",
    "The share of four pairs (τ, s) that have one",
    stated(low=1),
    "table1",
)
def incompressible_case(run: Run) -> float:
    priors = [PowerTail(tau, s) for tau in (0.5, 2) for s in (5.5, 10)]
    return float(np.mean([critical_undersampling(prior) > 0 for prior in priors]))


@claims.computation(
    "Example 4, item 3",
    "For a power tail with 3 < s < 5, the oracle beats least squares at small rates.",
    "The least (1 − H)/δ of six pairs (τ, s), at δ = 10⁻⁶",
    stated(low=1),
    "table1",
)
def intermediate_case(run: Run) -> float:
    priors = [PowerTail(tau, s) for tau in (1, 2, 4) for s in (3.5, 4.8)]
    return min(float(1 - oracle_error(prior, 1e-6)) / 1e-6 for prior in priors)


@claims.reading(
    "Example 4, item 3",
    "For 3 < s < 5, it is G₁ that shows the oracle to win at small rates.",
    "(1 + κ − G)/(2√κ) at s = 4 and κ = 10⁻⁶, which the argument needs to exceed 1",
    stated(low=1),
    "table1",
    correction="It is G₂, as in appendix H.",
)
def g1_for_g2(run: Run) -> Measured:
    g1, g2 = (float(_excess(PowerTail(1, 4), 1e-6, q)) for q in (1, 2))
    return Measured(g1, corrected=g2)
