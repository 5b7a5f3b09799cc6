"""What the paper reads from its Figures 1, 5 and 6. paper_theory.py explains the symbols."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from sparselimits.numerics.crossings import last_fall
from sparselimits.pipeline.ledger.measuring import Run, extreme
from sparselimits.pipeline.ledger.registry import Claims
from sparselimits.pipeline.ledger.verdicts import (
    Inconclusive,
    Measured,
    near,
    ours,
    rounded,
    stated,
)

if TYPE_CHECKING:
    import pandas as pd

claims = Claims("paper", __file__)

_FEWEST_RATES = 15  # With fewer, interpolation moves the crossing by more than its noise does.


def _falls_to(x: pd.Series, gap: pd.Series) -> float:
    """Find the x at which a curve falls to a level, given its height `gap` above that level."""
    if (crossing := last_fall(x, gap)) is None:
        raise Inconclusive("The curve in this run never falls to the level that is needed.")
    return crossing.position


@claims.simulation(
    "Section 5.3",
    "On Laplace data of length N = 256, ℓ¹ beats least squares only above a rate δ of about 0.65.",
    "The δ at which their mean relative errors cross",
    rounded(0.65, 0.01),
    "paper/fig1",
    about={"N": 256},
)
def l1_crossing(run: Run) -> Measured:
    l1 = run.rows("paper/fig1", decoder="l1")
    gap = l1.error - (1 - l1.delta)
    if (crossing := last_fall(l1.delta, gap, l1.stderr)) is None:
        raise Inconclusive("The curves do not cross at the rates of this run.")
    found = Measured(crossing.position, crossing.stderr, l1.trials.min())
    if len(l1) < _FEWEST_RATES or crossing.position == l1.delta.min():
        raise Inconclusive("The rates in this run are too few to locate the crossing.", found)
    nearest = (l1.delta - 0.65).abs().idxmin()
    note = (
        "None of the five ways of averaging the trials that we tried reaches 0.65. But at "
        f"δ = {l1.delta[nearest]:.3f} the curves are only {abs(gap[nearest]):.3f} apart, so 0.65 "
        "is a fair reading by eye."
    )
    return found._replace(note=note)


@claims.simulation(
    "Section 4",
    "The oracle, which is told where the largest entries are, is likely to do at least as well as "
    "a practical sparse decoder.",
    "The least amount by which the error of ℓ¹ exceeds the oracle's, over the rates of Figure 1",
    stated(low=0),
    "paper/fig1",
)
def oracle_beats_l1(run: Run) -> Measured:
    l1, oracle = run.rows("paper/fig1", decoder="l1"), run.rows("paper/fig1", decoder="oracle")
    return extreme(l1, l1.error - np.interp(l1.delta, oracle.delta, oracle.error), largest=False)


def _oracle_rate(error: float, run: Run) -> float:
    oracle = run.rows("paper/fig1", decoder="oracle")
    return _falls_to(oracle.delta, oracle.error - error)


for decibels, rate in ((10, 0.7), (20, 0.9)):
    claims.computation(
        "Example 2",
        f"To bring its error {decibels} dB below the signal on Laplace data, the oracle needs a "
        f"rate δ above {rate}.",
        f"The δ that it needs, which should also round to {rate}",
        ours(rate, rate + 0.05, published=rate),
        "paper/fig1",
        id=f"rate_{decibels}db",
    )(partial(_oracle_rate, 10 ** (-decibels / 10)))


@claims.computation(
    "Example 3",
    "For Laplace data G₁(κ₀) ≥ ½, so at no rate does instance optimality, the usual bound on the "
    "error of ℓ¹, guarantee a better estimate than zero.",
    "G₁ at κ₀, which the paper puts at 0.18",
    stated(low=0.5, published=0.5),
    "paper/fig5",
    about={"kappa0": 0.18},
)
def no_guarantee(run: Run) -> float:
    g1, guarantee = (run.rows("paper/fig5", curve=curve) for curve in ("g1", "guarantee"))
    kappa0 = guarantee.kappa[guarantee.value > 0].max()
    return float(np.interp(kappa0, g1.kappa, g1.value))


@claims.computation(
    "Example 3",
    "For Laplace data, even the weak form of instance optimality, which need hold only for a "
    "typical signal, guarantees nothing below a rate of about 0.18.",
    "The κ at which G₁ falls to ½",
    rounded(0.18, 0.01),
    "paper/fig5",
)
def weak_threshold(run: Run) -> float:
    g1 = run.rows("paper/fig5", curve="g1")
    return _falls_to(g1.kappa, g1.value - 0.5)


@claims.computation(
    "Equation (6)",
    "For Laplace data, the share of the ℓ¹ norm that is lost by keeping a share κ of the entries "
    "is G₁(κ) = 1 − κ(1 + ln 1/κ).",
    "The largest gap between this formula and the definition (14)",
    near(0, 1e-9),
    "paper/fig5",
)
def laplace_g1(run: Run) -> float:
    g1 = run.rows("paper/fig5", curve="g1")
    return float((g1.value - 1 + g1.kappa * (1 - np.log(g1.kappa))).abs().max())


@claims.computation(
    "Section 5.2",
    "On Laplace data, least squares beats the sparse oracle below a rate δ₀ of about 0.15.",
    "δ₀",
    rounded(0.15, 0.01),
    "paper/fig6",
)
def delta0_laplace(run: Run) -> float:
    return float(run.rows("paper/fig6", tau=1).delta0.iloc[0])


@claims.computation(
    "Section 1.3",
    "For the generalized Gaussian with τ = 0.7, which was fitted to images, least squares beats "
    "the oracle below a rate δ₀ of about 0.04.",
    "δ₀",
    rounded(0.04, 0.01),
    "paper/fig6",
)
def delta0_image_fit(run: Run) -> float:
    return float(run.rows("paper/fig6", tau=0.7).delta0.iloc[0])


@claims.computation(
    "Theorems 1 and 5",
    "Every generalized Gaussian has a rate δ₀ > 0 below which least squares beats the oracle.",
    "The share of the plotted shapes τ that have one",
    stated(low=1),
    "paper/fig6",
)
def delta0_positive(run: Run) -> float:
    return float((run.rows("paper/fig6").delta0 > 0).mean())


@claims.computation(
    "Section 5.2",
    "The generalized Gaussian's δ₀ drops steadily as its shape τ falls toward zero.",
    "The least ratio of one δ₀ to that of the next smaller τ",
    stated(low=1),
    "paper/fig6",
)
def delta0_monotone(run: Run) -> float:
    delta0 = run.rows("paper/fig6").sort_values("tau").delta0
    if len(delta0) < 2:
        raise Inconclusive("It needs more than one τ.")
    return float((delta0 / delta0.shift()).min())
