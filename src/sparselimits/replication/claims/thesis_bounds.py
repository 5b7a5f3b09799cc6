"""The thesis's chapter 3: how well K of a frame's M atoms can approximate Gaussian noise.

Its bounds have a constant c₁, which depends on the number J of subspaces that K atoms span, or a
larger constant c₂, which depends on the entropy of the subspace that is chosen.
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, cast

import numpy as np
import scipy

from sparselimits.denoising.bounds import approximation_bound, rate_constant
from sparselimits.numerics.quadrature import panel_rule
from sparselimits.pipeline.ledger.measuring import Run, extreme
from sparselimits.pipeline.ledger.registry import Claims, Formulas
from sparselimits.pipeline.ledger.verdicts import Inconclusive, Measured, near, ours, stated
from sparselimits.replication.claims.unplotted import simulated
from sparselimits.replication.experiments.checks import BASIS, BASIS_MEAN, NO_SIGNAL, SearchSize

if TYPE_CHECKING:
    import pandas as pd

claims = Claims("thesis", __file__)

_FEWEST_SIZES = 10


def _beside(run: Run, curves: list[str], other: str, **where: int) -> pd.DataFrame:
    """Select the points of `curves` in Figure 3.1, with the error of the curve `other` beside each.

    That error and its standard error are in the columns `other` and `other_stderr`.
    """
    rows = run.rows("thesis/fig3_1", **where)
    others = run.rows("thesis/fig3_1", curve=other, **where)[["N", "M", "K", "error", "stderr"]]
    others = others.rename(columns={"error": "other", "stderr": "other_stderr"})
    if (rows := rows[rows.curve.isin(curves)].merge(others)).empty:
        raise Inconclusive(f"No simulated size of Figure 3.1 has the curve {other}.")
    return rows


@claims.simulation(
    "Theorem 1, (3.1)",
    "In any frame, the error of approximating Gaussian noise by K atoms is at least "
    "σ²c₁(1 − K/N) in each entry.",
    "The least ratio of error to bound in Figure 3.1",
    stated(low=1),
    "thesis/fig3_1",
)
def theorem1(run: Run) -> Measured:
    def least_ratio(bound: str) -> Measured:
        rows = _beside(run, ["grassmannian", "random"], bound)
        return extreme(rows, rows.error, largest=False, unit=rows.other)

    stronger = least_ratio("bound_zero_mean").value
    note = f"For the stronger bound (3.2), once corrected, the least ratio is {stronger:.3f}."
    return least_ratio("bound")._replace(note=note)


@claims.reading(
    "Theorems 1 and 2, (3.2) and (3.4)",
    "If the vector has mean zero, the lower bound on its error may be divided by 1 − c, where c is "
    "the bound's constant.",
    f"The true error divided by that bound, for K = 1 and an orthonormal basis of {BASIS.N} atoms",
    stated(low=1),
    "thesis/fig3_1",
    correction="The divisor is 1 − cK/N, on which the proof in section 6.1 ends.",
    formulas=Formulas(
        printed="E‖v − v̂‖²/N ≥ σ² (1 − K/N) c/(1 − c)",
        corrected="E‖v − v̂‖²/N ≥ σ² (1 − K/N) c/(1 − cK/N)",
    ),
)
def theorem1_as_printed(run: Run) -> Measured:
    # One atom keeps the largest of N squared normals, whose mean is ∫ 2z Pr(max > z²) dz.
    z, weights = panel_rule(np.linspace(0, 10, 21))
    kept = (2 * z * (1 - scipy.special.erf(z / np.sqrt(2)) ** BASIS.N) * weights).sum()
    error = 1 - kept / BASIS.N
    printed = approximation_bound(*BASIS) / (1 - rate_constant(*BASIS))
    return Measured(error / printed, corrected=error / approximation_bound(*BASIS, zero_mean=True))


def _error_and_bound(run: Run, case: str, size: SearchSize) -> tuple[Measured, Measured]:
    """Give a simulated error of approximation, and bound (3.3) at the simulated entropy."""
    error, entropy = simulated(run, case, "error"), simulated(run, case, "entropy")
    bound = approximation_bound(*size, entropy=entropy.value)
    # The bound is proportional to 2^(−2H/(N − K)), which carries the entropy's noise into it.
    stderr = bound * np.log(4) * entropy.stderr / (size.N - size.K)
    return error, Measured(bound, stderr)


def _ratio(top: Measured, bottom: Measured) -> Measured:
    """Divide two measurements from the same trials.

    They may be correlated, so their relative errors are added in full, and not in quadrature.
    """
    ratio = top.value / bottom.value
    stderr = ((top.stderr or 0) + ratio * (bottom.stderr or 0)) / bottom.value
    return Measured(ratio, stderr, top.trials)


@claims.simulation(
    "Theorem 2, (3.3)",
    "Theorem 1's bound still holds with the larger constant c₂, which takes the entropy of the "
    "chosen subspace in place of its greatest possible value.",
    f"The error divided by that bound, for K = 1, a basis of {BASIS.N} atoms and a mean of "
    f"{BASIS_MEAN}σ along one of them",
    stated(low=1),
)
def theorem2(run: Run) -> Measured:
    entropy = simulated(run, "basis with a mean", "entropy").value
    note = f"The entropy is {entropy:.2f} bits, of a possible {np.log2(BASIS.M):.2f}."
    return _ratio(*_error_and_bound(run, "basis with a mean", BASIS))._replace(note=note)


@claims.simulation(
    "Equation (3.6)",
    "With no signal, which is the limit of loud noise, the denoiser's MSE/σ² is at most "
    "1 − c₂(1 − K/N). The constant c₂ is that of Theorem 2.",
    "The largest ratio of MSE/σ² to this bound, for K = 1 and Grassmannian frames of 4 to 80 atoms "
    "in R⁴",
    stated(high=1),
    "thesis/fig1_2",
)
def low_snr(run: Run) -> Measured:
    ratios, gains = [], []
    for case, size in NO_SIGNAL.items():
        error, bound = _error_and_bound(run, case, size)
        # With no signal, the denoiser's error is all the noise that its approximation keeps.
        kept, most = (each._replace(value=1 - each.value) for each in (error, bound))
        ratios.append(_ratio(kept, most))
        gains.append(bound.value / approximation_bound(*size) - 1)
    note = (
        "We simulate the entropy for each frame. Their atoms are chosen almost equally often, so "
        f"c₂ exceeds the c₁ of Theorem 1 by {max(gains):.1%} at most."
    )
    return max(ratios, key=lambda ratio: ratio.value)._replace(note=note)


@claims.computation(
    "Section 3.1, remark (iii)",
    "As N grows with K/N and M/N fixed, the constant c₁ of Theorem 1 tends to a limit, which "
    "the remark gives in closed form.",
    "c₁ divided by that limit, at N = 20,000, K = N/10 and M = 2N",
    near(1, 0.001),
)
def rate_constant_limit(run: Run) -> float:
    alpha, rho = 0.1, 2
    base = (alpha / rho) ** (2 * alpha) * (1 - alpha / rho) ** (2 * (rho - alpha)) * alpha**alpha
    return float(rate_constant(20_000, 40_000, 2000) / base ** (1 / (1 - alpha)))


def _correlation(rows: pd.DataFrame) -> Measured:
    """Correlate the logarithms of the simulated errors with those of the bound beside them."""
    error, bound = np.log(rows.error), np.log(rows.other)
    error_score, bound_score = ((each - each.mean()) / each.std(ddof=0) for each in (error, bound))
    correlation = (error_score * bound_score).mean()
    # Its derivative by each logarithm carries that point's noise. The points may share their
    # draws, so their contributions are added in full.
    slopes = (bound_score - correlation * error_score) / (len(rows) * error.std(ddof=0))
    return Measured(correlation, (slopes * rows.stderr / rows.error).abs().sum(), rows.trials.min())


@claims.simulation(
    "Section 3.2",
    "The bound (3.1) is also a useful approximation, in that it matches qualitatively how the "
    "error depends on K and M.",
    "The correlation of their logarithms over K and M, for the worst N and kind of frame in "
    "Figure 3.1",
    ours(low=0.9, judges="word"),
    "thesis/fig3_1",
)
def useful_approximation(run: Run) -> Measured:
    rows = _beside(run, ["grassmannian", "random"], "bound")
    varied = [
        sizes
        for _, sizes in rows.groupby(["N", "curve"])
        if sizes.K.nunique() > 1 and len(sizes) >= _FEWEST_SIZES
    ]
    if not varied:
        raise Inconclusive(f"It needs one N with {_FEWEST_SIZES} sizes, which vary both K and M.")
    ratios = rows.error / rows.other
    medians = ratios.groupby([rows.N, rows.K]).median()
    low, high = (
        f"{medians[N, K]:.1f} at (N, K) = ({N}, {K})"
        for N, K in (medians.idxmin(), medians.idxmax())
    )
    note = (
        f"The match is not in size. The error is up to {ratios.max():.1f} times the bound, and the "
        f"median of that ratio over M runs from {low} to {high}."
    )
    return min(map(_correlation, varied), key=lambda each: each.value)._replace(note=note)


def _median_factor(K: int, run: Run) -> Measured:
    rows = _beside(run, ["random"], "grassmannian", K=K)
    factor = np.maximum(rows.error / rows.other, rows.other / rows.error)
    noise = factor * np.hypot(rows.stderr / rows.error, rows.other_stderr / rows.other)
    worst = rows.loc[factor.idxmax()]
    note = f"The worst of {len(rows)} is {factor.max():.2f}, at (N, M) = ({worst.N}, {worst.M})."
    # A median is no noisier than a typical one of its points.
    found = Measured(factor.median(), noise.median(), rows.trials.min(), note)
    if len(rows) < _FEWEST_SIZES:
        raise Inconclusive(f"It needs {_FEWEST_SIZES} sizes, to tell what is typical.", found)
    return found


for K in (1, 2):
    claims.simulation(
        "Section 3.2",
        f"For K = {K}, Grassmannian and random frames differ little in their approximation error.",
        "The median factor between their errors, over the sizes in Figure 3.1",
        ours(high=1.5, judges="word"),
        "thesis/fig3_1",
        id=f"grassmannian_k{K}",
    )(partial(_median_factor, K))


@claims.simulation(
    "Section 3.2",
    "The error falls with the size M of the frame as fast as the bound of Theorem 1 does.",
    "The ratio of their log-log slopes from M = 20 to 100, for random frames, N = 4 and K = 1",
    near(1, 0.1, judges="word"),
    "thesis/fig3_1",
)
def slopes_match(run: Run) -> Measured:
    first, last = (
        run.rows("thesis/fig3_1", curve="random", N=4, K=1, M=M).iloc[0] for M in (20, 100)
    )
    fall = np.log(approximation_bound(4, 20, 1) / approximation_bound(4, 100, 1))
    noise = np.hypot(first.stderr / first.error, last.stderr / last.error)
    return Measured(np.log(first.error / last.error) / fall, noise / fall, first.trials)


@claims.computation(
    "Section 3.3",
    "At right angles to the chosen subspace, the denoiser's error is at worst twice the noise.",
    "The ratio of the two in Figure 3.2(b), where the noise lies along the wrong atom",
    stated(high=2, published=2),
    "thesis/fig3_2",
)
def error_across_subspace(run: Run) -> Measured:
    # In these coordinates the wrong atom is (1, 0), so that rounding cannot leave any noise across.
    angle = np.radians(cast(float, run.settings["thesis/fig3_2"]["angle"]))
    atoms = np.array([[1, 0], [np.cos(angle), np.sin(angle)]])
    x, noise = atoms[1], 1.5 * atoms[0]
    chosen = atoms[np.abs(atoms @ (x + noise)).argmax()]
    across = np.array([-chosen[1], chosen[0]])
    error = (chosen @ (x + noise)) * chosen - x
    error_across, noise_across = np.abs([across @ error, across @ noise])
    note = (
        f"The ratio has no bound: across the subspace, the error is {error_across:.3f} and the "
        f"noise {noise_across:g}. The thesis draws the bound (3.5) from this statement, but (3.5) "
        "holds without it, by the triangle inequality."
    )
    with np.errstate(divide="ignore"):
        return Measured(error_across / noise_across, note=note)
