"""The paper's Table 1 and the results behind it: how a prior's moments decide which decoder wins.

paper_theory.py explains δ, κ, G and H. Least squares has the relative error 1 − δ, so it beats the
oracle where H(δ) > 1 − δ. A power tail is the prior of (38), whose density falls as |x|^(−s).
"""

from collections.abc import Iterable
from functools import partial

import numpy as np

from sparselimits.compressibility.curves import (
    best_k_term_error,
    critical_undersampling,
    oracle_error,
)
from sparselimits.compressibility.finite_length import predicted_l1_error
from sparselimits.compressibility.priors.families import (
    BreakEven,
    GeneralizedGaussian,
    PowerTail,
    Prior,
)
from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.ledger.measuring import Run
from sparselimits.pipeline.ledger.registry import Claims, Formulas
from sparselimits.pipeline.ledger.verdicts import Measured, near, ours, stated
from sparselimits.replication.claims.unplotted import simulated
from sparselimits.replication.experiments.checks import GROWING_LENGTHS, GROWING_RATE, TAILS

claims = Claims("paper", __file__)

_TINY_RATE = 1e-6


def _excess(prior: Prior, kappa: Floats | float, q: int = 2) -> Floats:
    """Give (1 + κ − G_q)/(2√κ) of appendix H, which is below 1 just where G_q(κ) > (1 − √κ)²."""
    return (1 + kappa - best_k_term_error(prior, kappa, q)) / (2 * np.sqrt(kappa))


def _oracle_gain(prior: Prior, delta: Floats | float) -> Floats:
    """Give (1 − H)/δ: the energy that the oracle recovers, divided by what least squares does."""
    return (1 - oracle_error(prior, delta)) / delta


def _gains_at_a_tiny_rate(priors: Iterable[Prior]) -> list[float]:
    return [float(_oracle_gain(prior, _TINY_RATE)) for prior in priors]


@claims.computation(
    "Lemma 1",
    "If G₂(δ²) ≤ (1 − δ)², the oracle is at least as good as least squares at the rate δ. If "
    "G₂(κ) ≥ (1 − √κ)² for all κ below δ, least squares is at least as good as the oracle.",
    "The largest ratio of the energy that the predicted loser recovers to the winner's, over five "
    "priors and rates from 0.001 to 0.99",
    stated(high=1),
    "paper/fig6",
)
def lemma1(run: Run) -> float:
    priors: list[Prior] = [GeneralizedGaussian(tau) for tau in (0.5, 1, 2)]
    priors += [PowerTail(1, 4), PowerTail(2, 7)]
    delta, kappa = np.geomspace(1e-3, 0.99, 60), np.geomspace(1e-10, 0.99, 500)
    ratios: list[float] = []
    for prior in priors:
        gain = _oracle_gain(prior, delta)
        oracle_must_win = _excess(prior, delta**2) >= 1
        holds_so_far = np.logical_and.accumulate(_excess(prior, kappa) <= 1)
        least_squares_must_win = delta <= kappa[holds_so_far].max(initial=0)
        ratios += [*(1 / gain[oracle_must_win]), *gain[least_squares_must_win]]
    return float(max(ratios))


@claims.computation(
    "Lemma 3",
    "With a finite fourth moment, G₂(κ) ≥ (1 − √κ)² for all small κ.",
    "The largest (1 + κ − G₂)/(2√κ) of six such priors, for κ from 10⁻¹² to 10⁻⁸",
    stated(high=1),
    "paper/table1",
)
def lemma3(run: Run) -> float:
    priors: list[Prior] = [GeneralizedGaussian(tau) for tau in (0.5, 1, 2)]
    priors += [PowerTail(tau, 6) for tau in (1, 2, 4)]
    return max(float(_excess(prior, np.geomspace(1e-12, 1e-8, 9)).max()) for prior in priors)


@claims.computation(
    "Proposition 4",
    "For the prior p₀ of (33), the oracle ties with least squares at every rate: H(δ) = 1 − δ.",
    "The largest gap between their errors",
    near(0, 1e-9),
    "paper/table1",
)
def break_even(run: Run) -> float:
    delta = np.linspace(0.01, 0.99, 99)
    return float(np.abs(oracle_error(BreakEven(), delta) - (1 - delta)).max())


def _fall_with_length(case: str, run: Run) -> Measured:
    """Divide the simulated error of ℓ¹ on long signals by its error on short ones."""
    short, long = simulated(run, case, "short"), simulated(run, case, "long")
    ratio = long.value / short.value
    noise = np.hypot((short.stderr or 0) / short.value, (long.stderr or 0) / long.value)
    return Measured(ratio, ratio * noise, long.trials)


def _fall_beside_a_finite_variance(case: str, caveat: str, run: Run) -> Measured:
    control = _fall_with_length("light tail", run).value
    note = (
        f"For comparison, s = {TAILS['light tail']} has a finite variance, and the ratio "
        f"{control:.2f}. {caveat}"
    )
    return _fall_with_length(case, run)._replace(note=note)


# With a finite variance the error also falls as N grows, and the more so the nearer s is to 3.
# Both limits rule out s = 4, but only the first rules out every finite variance.
for name, case, exponents, limit, caveat in (
    ("compressible_case", "heavy tail", "1 < s ≤ 2", 0.35, ""),
    (
        "compressible_new_range",
        "image tail",
        "2 < s ≤ 3, which earlier results left open",
        0.75,
        "But s = 3.05 passes too, although its variance is finite, so this shows only the trend.",
    ),
):
    claims.simulation(
        "Theorem 2 and Example 4, item 1",
        f"The relative error of ℓ¹ tends to 0 as N grows, at any rate, for a power tail with "
        f"{exponents}.",
        f"Its mean error at N = {GROWING_LENGTHS[1]} divided by that at N = {GROWING_LENGTHS[0]}, "
        f"for the Pareto prior with s = {TAILS[case]} at δ = {GROWING_RATE}",
        ours(high=limit, judges="trend"),
        "paper/table1",
        id=name,
    )(partial(_fall_beside_a_finite_variance, case, caveat))


def typical_l1_error(s: float, N: int) -> float:
    """Predict the error of ℓ¹ on the vector of N evenly spaced quantiles of a Pareto prior."""
    share_above = (np.arange(N) + 0.5) / N
    magnitudes = share_above ** (-1 / (s - 1)) - 1
    return float(predicted_l1_error(magnitudes, [round(GROWING_RATE * N)])[0])


@claims.computation(
    "Theorem 2 and Example 4, item 1",
    "The relative error of ℓ¹ tends to 0 even at s = 3, where the variance is only just infinite.",
    "Its error at N = 10⁶ divided by that at N = 10³, as state evolution predicts it for a vector "
    f"of the Pareto prior's quantiles at δ = {GROWING_RATE}",
    ours(high=0.5, judges="trend"),
    "paper/table1",
)
def compressible_boundary(run: Run) -> Measured:
    fall, control = (typical_l1_error(s, 10**6) / typical_l1_error(s, 10**3) for s in (3, 4))
    note = (
        f"For comparison, s = 4 gives {control:.2f}. At s = 3 the error falls only as 1/ln N, so "
        "this shows the trend: no finite length can tell s = 3 from a slightly larger s."
    )
    return Measured(fall, note=note)


@claims.computation(
    "Example 4, item 2",
    "A power tail with s > 5 has a rate δ₀ > 0 below which least squares beats the oracle.",
    "The share of four such priors that have one",
    stated(low=1),
    "paper/table1",
)
def incompressible_case(run: Run) -> float:
    priors = [PowerTail(tau, s) for tau in (0.5, 2) for s in (5.5, 10)]
    return float(np.mean([critical_undersampling(prior) > 0 for prior in priors]))


@claims.computation(
    "Example 4, item 3",
    "For a power tail with 3 < s < 5, the oracle beats least squares at small rates.",
    "The least ratio of the energy that the oracle recovers to that of least squares, over six "
    "such priors at δ = 10⁻⁶",
    stated(low=1),
    "paper/table1",
)
def intermediate_case(run: Run) -> float:
    return min(_gains_at_a_tiny_rate(PowerTail(tau, s) for tau in (1, 2, 4) for s in (3.5, 4.8)))


@claims.reading(
    "Example 4, item 3",
    "For 3 < s < 5, it is the function G₁ that shows the oracle to win at small rates.",
    "(1 + κ − G)/(2√κ) at s = 4 and κ = 10⁻⁶, which must exceed 1 for the argument to work",
    stated(low=1),
    "paper/table1",
    correction="The function is G₂, as in appendix H.",
    formulas=Formulas(
        printed="G₁(κ) shows that H(δ) < 1 − δ for all δ < δ₀",
        corrected="G₂(κ) shows that H(δ) < 1 − δ for all δ < δ₀",
    ),
)
def g1_for_g2(run: Run) -> Measured:
    g1, g2 = (float(_excess(PowerTail(1, 4), 1e-6, q)) for q in (1, 2))
    return Measured(g1, corrected=g2)


@claims.reading(
    "Table 1, third heading",
    "With an infinite fourth moment, least squares beats the oracle at small rates.",
    "The energy that the oracle recovers divided by that of least squares at δ = 10⁻⁶, for "
    "Student's prior with s = 4, or with s = 7 once the fourth moment must be finite",
    stated(high=1),
    "paper/table1",
    correction="The fourth moment is finite, as in Theorem 1, which that column cites.",
    formulas=Formulas(
        printed="EX⁴ = ∞: least squares beats the oracle for δ < δ₀",
        corrected="EX⁴ < ∞: least squares beats the oracle for δ < δ₀",
    ),
)
def table1_heading(run: Run) -> Measured:
    infinite, finite = _gains_at_a_tiny_rate([PowerTail(2, 4), PowerTail(2, 7)])
    return Measured(infinite, corrected=finite)
