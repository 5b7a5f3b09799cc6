"""The claims of the thesis's chapters 1 to 3. Where it gives no number, the limit is ours."""

from functools import partial

import numpy as np
import pandas as pd

from sparselimits.claims.verdicts import (
    Claims,
    Inconclusive,
    Measured,
    Run,
    about,
    at_least,
    at_most,
    extreme,
    measured,
)
from sparselimits.denoising.bounds import approximation_bound, low_snr_bound, rate_constant
from sparselimits.denoising.exact import random_frame_error
from sparselimits.experiments.checks import BASIS, FRAME
from sparselimits.numerics.crossings import last_fall

claims = Claims("thesis")


def _several(rows: pd.DataFrame) -> pd.DataFrame:
    if rows.M.nunique() < 2:
        raise Inconclusive("it needs more than one M")
    return rows


@claims.add(
    "Section 1.4",
    "At small σ, MSE/σ² is K/N: its value at σ = 0.001, for the worst M.",
    about(0.25, 0.005),
    "fig1_2",
)
def high_snr(run: Run) -> Measured:
    rows = run.rows("fig1_2", N=4, K=1, sigma=0.001)
    return measured(rows.loc[(rows.mse - 0.25).abs().idxmax()], "mse")


@claims.add(
    "Equation (2.3)",
    "The same for K = 2, which takes less noise to get there: at σ = 10⁻⁶, for 12 atoms in R⁶.",
    about(FRAME[2] / FRAME[0], 0.005),
    "fig1_3",
)
def high_snr_two_atoms(run: Run) -> Measured:
    return run.check("faint noise", "mse")


@claims.add(
    "Section 1.4",
    "At large σ, MSE/σ² grows with M: its smallest step, at σ = 10.",
    at_least(0, 0.01),
    "fig1_2",
)
def low_snr_grows_with_m(run: Run) -> Measured:
    rows = _several(run.rows("fig1_2", sigma=10))
    steps = rows.assign(stderr=np.hypot(rows.stderr, rows.stderr.shift()))
    return extreme(steps, rows.mse.diff(), largest=False)


@claims.add(
    "Section 1.4",
    "Larger frames leave the high-SNR regime sooner: the σ that doubles MSE/σ², for the largest "
    "M over that for the smallest.",
    at_most(1, 0.05),
    "fig1_2",
)
def earlier_transition(run: Run) -> Measured:
    rows, logs = _several(run.rows("fig1_2")), []
    for M in (rows.M.max(), rows.M.min()):
        curve = rows[rows.M == M]
        crossing = last_fall(np.log(curve.sigma), 2 * curve.K / curve.N - curve.mse, curve.stderr)
        if crossing is None or crossing.stderr == 0:
            raise Inconclusive("the range of σ misses the transition")
        logs.append(crossing)
    ratio = np.exp(logs[0].position - logs[1].position)
    return Measured(ratio, ratio * np.hypot(logs[0].stderr, logs[1].stderr), rows.trials.min())


@claims.add(
    "Section 1.4",
    "Denoising can amplify the noise: the largest MSE/σ² at M = 80.",
    at_least(1, 0.01),
    "fig1_2",
)
def noise_amplification(run: Run) -> Measured:
    run.rows("fig1_2", sigma=1)  # the range of σ must span the transition
    run.rows("fig1_2", sigma=0.1)
    rows = run.rows("fig1_2", N=4, M=80)
    return extreme(rows, rows.mse, largest=True)


@claims.add("Equation (3.5)", "The largest MSE/σ² in Figures 1.2 and 1.3.", at_most(4), "fig1_3")
def weak_bound(run: Run) -> Measured:
    rows = pd.concat([run.rows("fig1_2"), run.rows("fig1_3")], ignore_index=True)
    return extreme(rows, rows.mse, largest=True)


def _beside(run: Run, curves: list[str], other: str) -> pd.DataFrame:
    """The points of these curves of Figure 3.1, with another curve's error as `other`."""
    rows = run.rows("fig3_1")
    others = run.rows("fig3_1", curve=other)[["N", "M", "K", "error", "stderr"]]
    others = others.rename(columns={"error": "other", "stderr": "other_stderr"})
    return rows[rows.curve.isin(curves)].merge(others)


def _least_ratio(bound: str, run: Run) -> Measured:
    rows = _beside(run, ["grassmannian", "random"], bound)
    return extreme(rows, rows.error, largest=False, unit=rows.other)


for name, where, bound in (
    ("theorem1", "Theorem 1, (3.1)", "bound"),
    ("theorem1_zero_mean", "Theorem 1, (3.2) as proved in 6.1", "bound_zero_mean"),
):
    statement = "No frame beats the bound: the least ratio of error to bound."
    claims.add(where, statement, at_least(1, 0.02), "fig3_1", id=name)(partial(_least_ratio, bound))


@claims.add(
    "Theorem 1, (3.2)",
    "As we read it, the denominator is 1 − c, and should be 1 − cK/N: error over bound, for a "
    "basis of R¹⁰.",
    at_least(1),
    "fig3_1",
    correction=at_least(1),
)
def theorem1_as_printed(run: Run) -> Measured:
    return _against_printed_bound(run, None)


@claims.add(
    "Theorem 2, (3.4)",
    "The same denominator, with the measured entropy.",
    at_least(1),
    correction=at_least(1),
)
def theorem2_as_printed(run: Run) -> Measured:
    return _against_printed_bound(run, run.check("basis", "entropy").value)


def _against_printed_bound(run: Run, entropy: float | None) -> Measured:
    printed = approximation_bound(*BASIS, entropy=entropy) / (1 - rate_constant(*BASIS, entropy))
    proved = approximation_bound(*BASIS, zero_mean=True, entropy=entropy)
    return _over(run, "basis", "error", printed)._replace(
        corrected=_over(run, "basis", "error", proved)
    )


def _over(run: Run, case: str, outcome: str, bound: float) -> Measured:
    return measured(run.rows("checks", case=case, outcome=outcome).iloc[0], "value", bound)


@claims.add(
    "Theorem 2, (3.3)",
    "The bound with the measured entropy holds for a non-zero mean: error over bound, for 12 "
    "atoms in R⁶ and K = 2.",
    at_least(1),
)
def theorem2(run: Run) -> Measured:
    bound = approximation_bound(*FRAME, entropy=run.check("frame with a mean", "entropy").value)
    return _over(run, "frame with a mean", "error", bound)


@claims.add(
    "Theorem 2, (3.4) as proved in 6.1", "So does the stronger bound for a zero mean.", at_least(1)
)
def theorem2_zero_mean(run: Run) -> Measured:
    entropy = run.check("frame", "entropy").value
    return _over(
        run, "frame", "error", approximation_bound(*FRAME, zero_mean=True, entropy=entropy)
    )


@claims.add(
    "Equation (3.6)",
    "With no signal, the denoising error is bounded above: error over bound, in that frame.",
    at_most(1),
)
def low_snr(run: Run) -> Measured:
    return _over(
        run, "frame", "kept", low_snr_bound(*FRAME, entropy=run.check("frame", "entropy").value)
    )


@claims.add(
    "Section 3.1, remark (iii)",
    "c₁ has the stated limit: their ratio at N = 20,000, K = N/10 and M = 2N.",
    about(1, 0.001),
)
def rate_constant_limit(run: Run) -> float:
    alpha, rho = 0.1, 2
    base = (alpha / rho) ** (2 * alpha) * (1 - alpha / rho) ** (2 * (rho - alpha)) * alpha**alpha
    return rate_constant(20_000, 40_000, 2000) / base ** (1 / (1 - alpha))


def _largest_factor(K: int, run: Run) -> Measured:
    run.rows("fig3_1", curve="grassmannian", K=K)
    rows = _beside(run, ["random"], "grassmannian")
    rows = rows[rows.K == K]
    factor = np.maximum(rows.error / rows.other, rows.other / rows.error)
    noise = factor * np.hypot(rows.stderr / rows.error, rows.other_stderr / rows.other)
    return extreme(rows.assign(stderr=noise), factor, largest=True)


for K in (1, 2):
    statement = (
        "Grassmannian and random frames differ little: the largest factor between their errors, "
        f"for K = {K}. The limit is ours."
    )
    claims.add("Section 3.2", statement, at_most(2, 0.1), "fig3_1", id=f"grassmannian_k{K}")(
        partial(_largest_factor, K)
    )


@claims.add(
    "Section 3.2",
    "The error falls with M as the bound does: the ratio of their log-log slopes from M = 20 to "
    "100, at N = 4 and K = 1.",
    about(1, 0.1),
    "fig3_1",
)
def slopes_match(run: Run) -> Measured:
    first, last = (run.rows("fig3_1", curve="random", N=4, K=1, M=M).iloc[0] for M in (20, 100))
    fall = np.log(approximation_bound(4, 20, 1) / approximation_bound(4, 100, 1))
    noise = np.hypot(first.stderr / first.error, last.stderr / last.error)
    return Measured(np.log(first.error / last.error) / fall, noise / fall, first.trials)


@claims.add(
    "Lemma 2",
    "Angles to random atoms have a beta distribution: the simulated error over the one that it "
    "implies, at the worst point.",
    about(1, 0.02),
    "fig3_1",
)
def beta_angles(run: Run) -> Measured:
    rows = run.rows("fig3_1", curve="random", K=1)
    exact = pd.Series([random_frame_error(row.N, row.M) for row in rows.itertuples()], rows.index)
    worst = ((rows.error - exact).abs() / rows.stderr).idxmax()
    return measured(rows.loc[worst], "error", exact[worst])._replace(trials=rows.trials.min())
