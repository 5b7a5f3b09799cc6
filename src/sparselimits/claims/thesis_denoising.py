"""What the thesis reads from its Figures 1.2 and 1.3: denoising in Grassmannian frames of R⁴."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from sparselimits.claims.measuring import Run, extreme, pooled
from sparselimits.claims.registry import Claims
from sparselimits.claims.verdicts import Inconclusive, Measured, near, stated
from sparselimits.denoising.bounds import low_snr_bound
from sparselimits.numerics.crossings import last_fall

if TYPE_CHECKING:
    import pandas as pd

claims = Claims("thesis", __file__)

_FIGURES = {1: "fig1_2", 2: "fig1_3"}  # by K
_FAINT, _LOUD = {1: 0.001, 2: 0.0001}, 10  # values of σ that stand for 0 and ∞


def _several(rows: pd.DataFrame) -> pd.DataFrame:
    if rows.M.nunique() < 2:
        raise Inconclusive("It needs more than one M.")
    return rows.sort_values(["M", "sigma"])


def _steps(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    """The change from each M to the next. Different M are simulated independently."""
    return rows.assign(step=rows[column].diff(), stderr=np.hypot(rows.stderr, rows.stderr.shift()))


def _faint_noise(K: int, run: Run) -> Measured:
    return pooled(run.rows(_FIGURES[K], N=4, K=K, sigma=_FAINT[K]), "mse")


def _transition(K: int, run: Run) -> Measured:
    import pandas as pd

    rows, onsets = _several(run.rows(_FIGURES[K], N=4, K=K)), []
    for _, curve in rows.groupby("M"):
        headroom = 1.5 * K / 4 - curve.mse
        onset = last_fall(np.log(curve.sigma), headroom, curve.stderr)
        if onset is None or headroom.iloc[0] <= 0:
            raise Inconclusive("The range of σ misses the transition.")
        onsets.append({"log": onset.position, "stderr": onset.stderr, "trials": curve.trials.min()})
    steps = _steps(pd.DataFrame(onsets), "log")
    worst = extreme(steps, steps.step, largest=True)
    ratio = np.exp(worst.value)
    return Measured(ratio, ratio * worst.stderr, worst.trials)


def _amplification(K: int, run: Run) -> Measured:
    rows = run.rows(_FIGURES[K], N=4, K=K, M=80)
    for sigma in (0.01, 0.1, 1):
        run.rows(_FIGURES[K], sigma=sigma)  # the claim is inconclusive without each of these
    if rows.sigma.between(0.01, 1).sum() < 9:
        raise Inconclusive("It needs at least four values of σ to a decade, to find the peak.")
    note = f"The peak is at σ = {rows.sigma[rows.mse.idxmax()]:.2g}."
    return extreme(rows, rows.mse, largest=True)._replace(note=note)


for K, suffix, signal in ((1, "", "1-sparse"), (2, "_two_atoms", "2-sparse")):
    claims.simulation(
        "Section 1.4 and (2.3)",
        f"In faint noise, denoising a {signal} signal in R⁴ keeps the share K/N = {K}/4 of it.",
        f"MSE/σ² at σ = {_FAINT[K]}, as a mean over the frames",
        near(K / 4, K / 200, published=0.25 if K == 1 else None),
        _FIGURES[K],
        id=f"high_snr{suffix}",
    )(partial(_faint_noise, K))
    claims.simulation(
        "Section 1.4",
        f"For {signal} signals, a larger frame leaves the regime of faint noise at a smaller σ.",
        "The σ at which MSE/σ² reaches 1.5 K/N, over that for the next smaller M, at worst",
        stated(high=1),
        _FIGURES[K],
        id=f"earlier_transition{suffix}",
    )(partial(_transition, K))
    claims.simulation(
        "Section 1.4",
        f"Denoising a {signal} signal can increase the noise: MSE/σ² can exceed 1.",
        "The largest MSE/σ² for 80 atoms in R⁴",
        stated(low=1, published=1),
        _FIGURES[K],
        id=f"noise_amplification{suffix}",
    )(partial(_amplification, K))


@claims.simulation(
    "Section 1.4",
    "In loud noise, MSE/σ² tends to a constant that grows with the size M of the frame.",
    f"Its smallest step from one M to the next, at σ = {_LOUD} and K = 1",
    stated(low=0),
    "fig1_2",
)
def low_snr_grows_with_m(run: Run) -> Measured:
    steps = _steps(_several(run.rows("fig1_2", N=4, K=1, sigma=_LOUD)), "mse")
    return extreme(steps, steps.step, largest=False)


@claims.simulation(
    "Equation (3.6)",
    "In loud noise, MSE/σ² is at most 1 − c(1 − K/N), with the constant c of Theorem 1.",
    f"The largest ratio of the two over the frames, at σ = {_LOUD} and K = 1",
    stated(high=1),
    "fig1_2",
)
def low_snr(run: Run) -> Measured:
    rows = run.rows("fig1_2", N=4, K=1, sigma=_LOUD)
    bounds = rows.M.map(lambda M: low_snr_bound(4, M, 1))
    return extreme(rows, rows.mse, largest=True, unit=bounds)
