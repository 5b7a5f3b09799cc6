"""What the paper reads from its figures. A rounded number is allowed one unit in its last digit."""

from functools import partial

import numpy as np

from sparselimits.claims.verdicts import (
    Claims,
    Inconclusive,
    Measured,
    Run,
    about,
    at_least,
    at_most,
    extreme,
)
from sparselimits.numerics.crossings import last_fall

claims = Claims("paper")


def _falls_to(x: object, gap: object) -> float:
    if (crossing := last_fall(np.asarray(x), np.asarray(gap))) is None:
        raise Inconclusive("the curve does not get there")
    return crossing.position


def _delta0(run: Run, tau: float) -> float:
    return run.rows("fig6", tau=tau).delta0.iloc[0]


@claims.add(
    "Section 5.3",
    "At N = 256, ℓ¹ overtakes least squares on Laplace data at this δ.",
    about(0.65, 0.01),
    "fig1",
)
def l1_crossing(run: Run) -> Measured:
    l1 = run.rows("fig1", decoder="l1", N=256)
    crossing = last_fall(l1.delta, l1.error - (1 - l1.delta), l1.stderr)
    if crossing is None or len(l1) < 15 or crossing.position == l1.delta.min():
        raise Inconclusive("the rates do not resolve a crossing")
    return Measured(*crossing, l1.trials.min())


@claims.add(
    "Section 4",
    "The oracle is at least as good as ℓ¹: the least gap between their errors.",
    at_least(0, 0.005),
    "fig1",
)
def oracle_beats_l1(run: Run) -> Measured:
    l1, oracle = run.rows("fig1", decoder="l1"), run.rows("fig1", decoder="oracle")
    return extreme(l1, l1.error - np.interp(l1.delta, oracle.delta, oracle.error), largest=False)


def _oracle_rate(error: float, run: Run) -> float:
    oracle = run.rows("fig1", decoder="oracle")
    return _falls_to(oracle.delta, oracle.error - error)


for decibels, rate in ((10, 0.7), (20, 0.9)):
    claims.add(
        "Example 2",
        f"The δ that the oracle needs for {decibels} dB on Laplace data.",
        at_least(rate),
        "fig1",
        id=f"rate_{decibels}db",
    )(partial(_oracle_rate, 10 ** (-decibels / 10)))


def _misfit(panel: str, run: Run) -> Measured:
    """The factor between data and model, as a geometric mean over ln(rank), at the largest size."""
    data = run.rows("fig2", panel=panel, curve="data", N=256**2)
    model = run.rows("fig2", panel=panel, curve="model", N=256**2)
    ranks = np.linspace(0, np.log(256**2 / 2), 50)
    logs = [
        np.interp(ranks, np.log(rows["rank"]), np.log(rows.magnitude.clip(1e-12)))
        for rows in (data, model)
    ]
    factor = np.exp(np.abs(logs[0] - logs[1]).mean())
    noise = np.interp(ranks, np.log(data["rank"]), data.stderr / data.magnitude.clip(1e-12)).mean()
    caveat = "" if run.berkeley else "the claim is about the Berkeley images, and these are others"
    return Measured(factor, factor * noise, data.trials.min(), caveat=caveat)


for panel, name, text, expect in (
    ("a", "pareto", "The Pareto prior fits the wavelet coefficients", at_most(1.5, 0.25)),
    ("b", "student", "The Student prior fits the DCT coefficients", at_most(1.5, 0.25)),
    (
        "c",
        "generalized_gaussian",
        "The generalized Gaussian does not fit large patches",
        at_least(1.5, 0.25),
    ),
):
    statement = f"{text}: the mean factor between them at 256 × 256. The limit is ours."
    claims.add("Section 1.3", statement, expect, "fig2", id=f"{name}_fit")(partial(_misfit, panel))


@claims.add(
    "Example 3",
    "G₁(κ₀) for Laplace is so large that instance optimality guarantees nothing.",
    at_least(0.5),
    "fig5",
)
def no_guarantee(run: Run) -> float:
    return run.rows("fig5", curve="g1", kappa=0.18).value.iloc[0]


@claims.add(
    "Example 3", "Nor does its weak form, below the δ at which G₁ = ½.", about(0.18, 0.01), "fig5"
)
def weak_threshold(run: Run) -> float:
    g1 = run.rows("fig5", curve="g1")
    return _falls_to(g1.kappa, g1.value - 0.5)


@claims.add(
    "Equation (6)", "G₁ for Laplace is 1 − κ(1 + ln 1/κ): the largest gap.", about(0, 1e-9), "fig5"
)
def laplace_g1(run: Run) -> float:
    g1 = run.rows("fig5", curve="g1")
    return (g1.value - 1 + g1.kappa * (1 - np.log(g1.kappa))).abs().max()


@claims.add("Section 5.2", "δ₀ for the Laplace prior.", about(0.15, 0.01), "fig6")
def delta0_laplace(run: Run) -> float:
    return _delta0(run, 1)


@claims.add(
    "Section 5.2", "Laplace data: the relative error at δ₀, in dB.", about(0.7, 0.1), "fig6"
)
def decibels_at_delta0(run: Run) -> float:
    return -10 * np.log10(1 - _delta0(run, 1))


@claims.add(
    "Section 5.2",
    "Laplace data: the factor of subsampling past which least squares wins.",
    about(7, 1),
    "fig6",
)
def subsampling_factor(run: Run) -> float:
    return 1 / _delta0(run, 1)


@claims.add(
    "Section 1.3", "δ₀ for the generalized Gaussian with τ = 0.7.", about(0.04, 0.01), "fig6"
)
def delta0_image_fit(run: Run) -> float:
    return _delta0(run, 0.7)


@claims.add(
    "Section 1.3", "Below that δ₀, the relative error of least squares.", at_least(0.96), "fig6"
)
def error_below_image_fit(run: Run) -> float:
    return 1 - _delta0(run, 0.7)


@claims.add(
    "Theorem 5",
    "Every generalized Gaussian has δ₀ > 0: the share of the plotted τ that do.",
    about(1, 0),
    "fig6",
)
def delta0_positive(run: Run) -> float:
    return (run.rows("fig6").delta0 > 0).mean()


@claims.add(
    "Section 5.2",
    "δ₀ falls steadily with τ: its smallest step between neighbours.",
    at_least(0),
    "fig6",
)
def delta0_monotone(run: Run) -> float:
    if len(run.rows("fig6")) < 2:
        raise Inconclusive("fig6 has one point")
    return run.rows("fig6").delta0.diff().min()
