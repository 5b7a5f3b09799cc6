"""The thesis's chapter 3: how well K of a frame's M atoms can approximate Gaussian noise.

Its bounds have a constant c₁, which depends on the number J of subspaces that K atoms span, or a
larger constant c₂, which depends on the entropy of the subspace that is chosen.
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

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


def _typical(ratios: pd.Series, stderr: pd.Series, trials: float, note: str) -> Measured:
    """Measure the median of a ratio over the points of Figure 3.1."""
    if len(ratios) < _FEWEST_SIZES:
        raise Inconclusive(f"It needs at least {_FEWEST_SIZES} sizes, to tell what is typical.")
    # A median is no noisier than a typical one of its points.
    return Measured(ratios.median(), stderr.median(), trials, note)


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
    "The largest ratio of MSE/σ² to this bound, over the frames of Figure 1.2",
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


@claims.simulation(
    "Section 3.2",
    "The bound (3.1) is also a useful approximation to the error.",
    "The median ratio of error to bound over the simulated points of Figure 3.1, which we allow "
    "to be half a decade",
    ours(high=10**0.5),
    "thesis/fig3_1",
)
def useful_approximation(run: Run) -> Measured:
    rows = _beside(run, ["grassmannian", "random"], "bound")
    ratios = rows.error / rows.other
    best, worst = rows.loc[ratios.idxmin()], rows.loc[ratios.idxmax()]
    note = (
        f"The ratio ranges from {ratios.min():.2f}, at (N, M, K) = ({best.N}, {best.M}, {best.K}), "
        f"to {ratios.max():.1f}, at ({worst.N}, {worst.M}, {worst.K}). The thesis offers only a "
        "qualitative match on logarithmic axes, so we ask for the right order of magnitude."
    )
    return _typical(ratios, rows.stderr / rows.other, rows.trials.min(), note)


def _median_factor(K: int, run: Run) -> Measured:
    rows = _beside(run, ["random"], "grassmannian", K=K)
    factor = np.maximum(rows.error / rows.other, rows.other / rows.error)
    noise = factor * np.hypot(rows.stderr / rows.error, rows.other_stderr / rows.other)
    worst = rows.loc[factor.idxmax()]
    note = f"The worst of {len(rows)} is {factor.max():.2f}, at (N, M) = ({worst.N}, {worst.M})."
    return _typical(factor, noise, rows.trials.min(), note)


for K in (1, 2):
    claims.simulation(
        "Section 3.2",
        f"For K = {K}, Grassmannian and random frames differ little in their approximation error.",
        "The median factor between their errors, over the sizes in Figure 3.1",
        ours(high=1.5),
        "thesis/fig3_1",
        id=f"grassmannian_k{K}",
    )(partial(_median_factor, K))


@claims.simulation(
    "Section 3.2",
    "The error falls with the size M of the frame as fast as the bound of Theorem 1 does.",
    "The ratio of their log-log slopes from M = 20 to 100, for random frames, N = 4 and K = 1",
    near(1, 0.1),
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
    "That ratio for two atoms 50° apart, a signal on the first and the noise (1, 1)",
    stated(high=2, published=2),
    "thesis/fig3_2",
)
def error_across_subspace(run: Run) -> Measured:
    angles = np.radians([0, 50])
    atoms = np.column_stack([np.cos(angles), np.sin(angles)])
    x, noise = atoms[0], np.array([1.0, 1.0])
    chosen = atoms[np.abs(atoms @ (x + noise)).argmax()]
    across = np.array([-chosen[1], chosen[0]])
    error = (chosen @ (x + noise)) * chosen - x
    note = (
        "The ratio has no bound. As the noise turns toward the second atom, its part at right "
        f"angles to that atom vanishes, while the error's part stays at {abs(across @ error):.3f}. "
        "Figure 3.2(b) shows that limit. The thesis draws the bound (3.5) from this statement, but "
        "(3.5) holds without it, by the triangle inequality."
    )
    return Measured(abs(across @ error / (across @ noise)), note=note)
