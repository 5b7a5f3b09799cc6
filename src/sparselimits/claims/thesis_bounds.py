"""The claims of the thesis's chapter 3: how well a frame can approximate Gaussian noise."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import scipy

from sparselimits.claims.measuring import Run, extreme
from sparselimits.claims.registry import Claims
from sparselimits.claims.verdicts import Inconclusive, Measured, near, ours, stated
from sparselimits.denoising.bounds import approximation_bound, rate_constant
from sparselimits.experiments.checks import BASIS, BASIS_MEAN
from sparselimits.numerics.quadrature import panel_rule

if TYPE_CHECKING:
    import pandas as pd

claims = Claims("thesis", __file__)

_FEWEST_SIZES = 10


def _beside(run: Run, curves: list[str], other: str, **where: int) -> pd.DataFrame:
    """The points of these curves of Figure 3.1, with another curve's error as `other`."""
    rows = run.rows("fig3_1", **where)
    others = run.rows("fig3_1", curve=other, **where)[["N", "M", "K", "error", "stderr"]]
    others = others.rename(columns={"error": "other", "stderr": "other_stderr"})
    if (rows := rows[rows.curve.isin(curves)].merge(others)).empty:
        raise Inconclusive(f"No simulated size of Figure 3.1 has the curve {other}.")
    return rows


@claims.simulation(
    "Theorem 1, (3.1)",
    "No frame of M atoms approximates Gaussian noise better than the rate-distortion bound.",
    "The least ratio of error to bound in Figure 3.1",
    stated(low=1),
    "fig3_1",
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
    "For a zero mean, the lower bound on the error may be divided by 1 − c.",
    f"The true error over that bound, for K = 1 and an orthonormal basis of {BASIS.N} atoms",
    stated(low=1),
    "fig3_1",
    correction="The divisor is 1 − cK/N, on which the proof in section 6.1 ends.",
)
def theorem1_as_printed(run: Run) -> Measured:
    # One atom keeps the largest of N squared normals, whose mean is ∫ 2z Pr(max > z²) dz.
    z, weights = panel_rule(np.linspace(0, 10, 21))
    kept = (2 * z * (1 - scipy.special.erf(z / np.sqrt(2)) ** BASIS.N) * weights).sum()
    error = 1 - kept / BASIS.N
    printed = approximation_bound(*BASIS) / (1 - rate_constant(*BASIS))
    return Measured(error / printed, corrected=error / approximation_bound(*BASIS, zero_mean=True))


@claims.simulation(
    "Theorem 2, (3.3)",
    "The bound still holds with the entropy of the chosen subspace in place of log₂ J.",
    f"Error over bound, for K = 1 and a basis of {BASIS.N} atoms, with a mean of {BASIS_MEAN}σ",
    stated(low=1),
)
def theorem2(run: Run) -> Measured:
    error, entropy = (run.check("basis with a mean", each) for each in ("error", "entropy"))
    bound = approximation_bound(*BASIS, entropy=entropy.value)
    # The bound is proportional to 2^(−2H/(N − K)), so the entropy's noise adds to the error's.
    from_entropy = np.log(4) * entropy.stderr / (BASIS.N - BASIS.K)
    ratio = error.value / bound
    note = f"The entropy is {entropy.value:.2f} bits, of a possible {np.log2(BASIS.M):.2f}."
    return Measured(ratio, (error.stderr or 0) / bound + ratio * from_entropy, error.trials, note)


@claims.computation(
    "Section 3.1, remark (iii)",
    "As N grows with K/N and M/N fixed, the constant c₁ of Theorem 1 tends to the stated limit.",
    "Their ratio at N = 20,000, K = N/10 and M = 2N",
    near(1, 0.001),
)
def rate_constant_limit(run: Run) -> float:
    alpha, rho = 0.1, 2
    base = (alpha / rho) ** (2 * alpha) * (1 - alpha / rho) ** (2 * (rho - alpha)) * alpha**alpha
    return float(rate_constant(20_000, 40_000, 2000) / base ** (1 / (1 - alpha)))


def _median_factor(K: int, run: Run) -> Measured:
    rows = _beside(run, ["random"], "grassmannian", K=K)
    if len(rows) < _FEWEST_SIZES:
        raise Inconclusive(f"It needs at least {_FEWEST_SIZES} sizes, to tell what is typical.")
    factor = np.maximum(rows.error / rows.other, rows.other / rows.error)
    noise = factor * np.hypot(rows.stderr / rows.error, rows.other_stderr / rows.other)
    worst = rows.loc[factor.idxmax()]
    note = f"The worst of {len(rows)} is {factor.max():.2f}, at (N, M) = ({worst.N}, {worst.M})."
    # A median is no noisier than a typical one of its points.
    return Measured(factor.median(), noise.median(), rows.trials.min(), note)


for K in (1, 2):
    claims.simulation(
        "Section 3.2",
        f"For K = {K}, Grassmannian and random frames differ little in their approximation error.",
        "The median factor between the two, over the sizes in Figure 3.1",
        ours(high=1.5),
        "fig3_1",
        id=f"grassmannian_k{K}",
    )(partial(_median_factor, K))


@claims.simulation(
    "Section 3.2",
    "The error falls with the size M of the frame as fast as the bound of Theorem 1 does.",
    "The ratio of their log-log slopes from M = 20 to 100, for random frames, N = 4 and K = 1",
    near(1, 0.1),
    "fig3_1",
)
def slopes_match(run: Run) -> Measured:
    first, last = (run.rows("fig3_1", curve="random", N=4, K=1, M=M).iloc[0] for M in (20, 100))
    fall = np.log(approximation_bound(4, 20, 1) / approximation_bound(4, 100, 1))
    noise = np.hypot(first.stderr / first.error, last.stderr / last.error)
    return Measured(np.log(first.error / last.error) / fall, noise / fall, first.trials)


@claims.computation(
    "Section 3.3",
    "Across the chosen subspace, the error is at worst twice as large as the noise.",
    "That ratio for two atoms 50° apart, a signal on the first and the noise (1, 1)",
    stated(high=2, published=2),
    "fig3_2",
)
def error_across_subspace(run: Run) -> Measured:
    angles = np.radians([0, 50])
    atoms = np.column_stack([np.cos(angles), np.sin(angles)])
    x, noise = atoms[0], np.array([1.0, 1.0])
    chosen = atoms[np.abs(atoms @ (x + noise)).argmax()]
    across = np.array([-chosen[1], chosen[0]])
    error = (chosen @ (x + noise)) * chosen - x
    note = (
        "The ratio has no bound: as the noise turns toward the second atom its part across "
        f"vanishes, and the error's stays at {abs(across @ error):.3f}. The bound (3.5) that is "
        "drawn from it holds even so, by the triangle inequality."
    )
    return Measured(abs(across @ error / (across @ noise)), note=note)
