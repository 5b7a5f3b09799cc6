"""What the thesis reads from its Figures 1.2 and 1.3, on denoising in four dimensions.

A signal of unit length is made of K of the M atoms of a Grassmannian frame, whose atoms are as far
apart as possible. Noise of standard deviation σ is added to each of its N = 4 entries, and the
denoiser gives the nearest K-term approximation. MSE is its mean squared error in one entry.
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.crossings import last_fall
from sparselimits.pipeline.ledger.measuring import Run, extreme
from sparselimits.pipeline.ledger.registry import Claims
from sparselimits.pipeline.ledger.verdicts import Inconclusive, Measured, near, stated

if TYPE_CHECKING:
    import pandas as pd

claims = Claims("thesis", __file__)

_FIGURES = {1: "thesis/fig1_2", 2: "thesis/fig1_3"}  # The figure for each K.
_FAINT = {1: 0.001, 2: 0.0001}  # For each K, the σ that stands in for 0.
_LOUD = 10  # The σ that stands in for ∞.


def _several_frames(rows: pd.DataFrame) -> pd.DataFrame:
    if rows.M.nunique() < 2:
        raise Inconclusive("It needs more than one M.")
    return rows.sort_values(["M", "sigma"])


def _steps(values: ArrayLike, stderr: ArrayLike, trials: float) -> list[Measured]:
    """Measure the change from each frame to the next.

    The standard errors are combined as if they were independent. Frames that share their noise tend
    to err in the same direction, and the true standard error of a change is then smaller.
    """
    stderr = np.asarray(stderr)
    noise = np.hypot(stderr[:-1], stderr[1:])
    return [Measured(*step, trials) for step in zip(np.diff(values), noise, strict=True)]


def _faint_noise(K: int, run: Run) -> Measured:
    rows = run.rows(_FIGURES[K], sigma=_FAINT[K])
    # The frames may share their noise, so averaging over them need not shrink the error.
    return Measured(rows.mse.mean(), rows.stderr.mean(), rows.trials.min())


def _transition(K: int, run: Run) -> Measured:
    rows, onsets = _several_frames(run.rows(_FIGURES[K])), []
    for _, curve in rows.groupby("M"):
        headroom = 1.5 * curve.K / curve.N - curve.mse
        onset = last_fall(np.log(curve.sigma), headroom, curve.stderr)
        if onset is None or headroom.iloc[0] <= 0:
            raise Inconclusive("The range of σ misses the transition.")
        onsets.append(onset)
    log_sigma, stderr = zip(*onsets, strict=True)
    worst = max(_steps(log_sigma, stderr, rows.trials.min()), key=lambda step: step.value)
    ratio = np.exp(worst.value)
    return Measured(ratio, ratio * worst.stderr, worst.trials)


def _amplification(K: int, run: Run) -> Measured:
    rows = run.rows(_FIGURES[K], M=80)
    for sigma in (0.01, 0.1, 1):
        run.rows(_FIGURES[K], sigma=sigma)  # This raises Inconclusive if that σ is missing.
    if rows.sigma.between(0.01, 1).sum() < 9:
        raise Inconclusive("It needs at least four values of σ to a decade, to find the peak.")
    note = f"The peak is at σ = {rows.sigma[rows.mse.idxmax()]:.2g}."
    return extreme(rows, rows.mse, largest=True)._replace(note=note)


for K, suffix, signal in ((1, "", "1-sparse"), (2, "_two_atoms", "2-sparse")):
    claims.simulation(
        "Section 1.4 and (2.3)",
        f"In faint noise, denoising a {signal} signal in R⁴ leaves the share K/N = {K}/4 of "
        "the noise.",
        f"MSE/σ² at σ = {_FAINT[K]}, as a mean over the frames",
        near(K / 4, K / 100, published=0.25 if K == 1 else None),
        _FIGURES[K],
        id=f"high_snr{suffix}",
        about={"N": 4, "K": K},
    )(partial(_faint_noise, K))
    claims.simulation(
        "Section 1.4",
        f"For {signal} signals, MSE/σ² starts to rise above K/N at a smaller σ when the frame is "
        "larger.",
        "The σ at which it reaches 1.5 K/N, divided by that σ for the next smaller frame, at worst",
        stated(high=1),
        _FIGURES[K],
        id=f"earlier_transition{suffix}",
        about={"N": 4, "K": K},
    )(partial(_transition, K))
    claims.simulation(
        "Section 1.4",
        f"Denoising a {signal} signal can increase the noise: MSE/σ² can exceed 1.",
        "The largest MSE/σ² for 80 atoms in R⁴",
        stated(low=1, published=1),
        _FIGURES[K],
        id=f"noise_amplification{suffix}",
        about={"N": 4, "K": K},
    )(partial(_amplification, K))


@claims.simulation(
    "Section 1.4",
    "In loud noise, MSE/σ² tends to a constant that grows with the size M of the frame.",
    f"Its smallest step from one M to the next, at σ = {_LOUD} and K = 1",
    stated(low=0),
    "thesis/fig1_2",
    about={"N": 4, "K": 1},
)
def low_snr_grows_with_m(run: Run) -> Measured:
    rows = _several_frames(run.rows("thesis/fig1_2", sigma=_LOUD))
    return min(_steps(rows.mse, rows.stderr, rows.trials.min()), key=lambda step: step.value)
