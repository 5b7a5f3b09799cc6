"""The claims of the thesis's chapter 4: one atom in an isotropic random frame."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import scipy

from sparselimits.claims.measuring import Run, extreme, point
from sparselimits.claims.registry import Claims
from sparselimits.claims.verdicts import Inconclusive, Measured, near, ours, stated
from sparselimits.denoising.estimates import (
    asymptotic_mse,
    critical_snr,
    error_probability_bound,
    estimated_error_probability,
    estimated_mse,
)
from sparselimits.denoising.exact import exact_error_probability
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.quadrature import panel_rule

if TYPE_CHECKING:
    import pandas as pd

claims = Claims("thesis", __file__)

_SIZES = ((5, 1000), (10, 100), (10, 1000))
_SNR_DB = range(-10, 36)
# A stand-in for N → ∞: M = 3^r gives γ_crit within 0.2% of 2.
_LARGE = (8001, 3**4000, 1)


def mismatch(run: Run, quantity: str) -> pd.DataFrame:
    """For each published size, three measures of how far the estimate is from the simulation."""
    import pandas as pd

    found = []
    for N, M in _SIZES:
        simulated, estimate = (
            run.rows("fig4_1", N=N, M=M, quantity=quantity, source=source)
            .set_index("snr_db")
            .reindex(_SNR_DB)
            for source in ("simulation", "estimate")
        )
        if simulated.value.isna().any():
            raise Inconclusive("It needs every whole SNR from −10 to 35 dB.")
        gap = (simulated.value - estimate.value).abs()
        falls = [_fall(rows.value, estimate.value) for rows in (simulated, estimate)]
        shift = np.abs(falls[0] - falls[1])
        # One dictionary serves every SNR of a trial, so the errors are averaged and do not shrink.
        noise = {"stderr": simulated.stderr.mean(), "trials": simulated.trials.min()}
        gaps = {"mean": gap.mean(), "worst": gap.max(), "shift_db": shift.max()}
        found.append({"size": f"({N}, {M})", **gaps, **noise})
    return pd.DataFrame(found)


def _fall(curve: pd.Series, estimate: pd.Series) -> Floats:
    """The SNRs at which a curve last passes the middle levels of the estimate's fall."""
    top, bottom = estimate.max(), estimate.iloc[-1]
    levels = bottom + (top - bottom) * np.linspace(0.1, 0.8, 8)
    backwards = curve.iloc[::-1].cummax()
    return np.interp(levels, backwards, backwards.index)


def _mean_gap(quantity: str, run: Run) -> Measured:
    sizes = mismatch(run, quantity)
    worst = sizes.loc[sizes.worst.idxmax()]
    note = (
        f"The worst single gap is {worst.worst:.2f}, for (N, M) = {worst['size']}. Where the "
        f"curves fall steeply they are at most {sizes.shift_db.max():.1f} dB apart. The theorem "
        "assumes that N and M are large."
    )
    return extreme(sizes, sizes["mean"], largest=True)._replace(note=note)


for theorem, quantity, meaning in (
    (3, "p_err", "the probability p_err of choosing the wrong atom"),
    (4, "mse", "the normalized error E_MSE"),
):
    claims.simulation(
        "Section 4.3",
        f"Theorem {theorem}'s estimate of {meaning} matches simulation closely.",
        "The mean gap from −10 to 35 dB, for the worst of the three sizes",
        ours(high=0.05),
        "fig4_1",
        id=f"theorem{theorem}",
    )(partial(_mean_gap, quantity))


@claims.computation(
    "Theorem 3, (4.4)",
    "The probability p_err of choosing the wrong atom is below the double integral (4.4).",
    "The largest ratio of the exact p_err to it, for the three sizes at every fifth dB",
    stated(high=1),
    "fig4_1",
)
def error_bound(run: Run) -> float:
    """The bound is tight at high SNR, where wrong choices are too rare to simulate."""
    ratios = []
    for N, M in _SIZES:
        exact = run.rows("fig4_1", N=N, M=M, quantity="p_err", source="exact")
        exact = exact[exact.snr_db.isin(_SNR_DB[::5])]
        if exact.empty:
            raise Inconclusive("It needs an SNR from −10 to 35 dB that is a multiple of 5.")
        ratios += list(exact.value / error_probability_bound(N, M, 1, 10 ** (exact.snr_db / 10)))
    return float(max(ratios))


@claims.simulation(
    "Section 4.3",
    "In a random frame at high SNR, the normalized error E_MSE is K/N.",
    "Their ratio at 35 dB, for (N, M) = (10, 1000)",
    near(1, 0.02),
    "fig4_1",
)
def high_snr_random(run: Run) -> Measured:
    rows = run.rows("fig4_1", N=10, M=1000, snr_db=35, quantity="mse", source="simulation")
    return point(rows.iloc[0], "value", unit=1 / 10)


def _mass(density: Callable[[Floats], Floats], end: float) -> float:
    nodes, weights = panel_rule(np.linspace(0, end, 200))
    return float((density(nodes) * weights).sum())


@claims.reading(
    "Equation (4.10)",
    "The density f_r of the noise's energy has the factor Γ(r).",
    "Its total mass at N = 10, which must be 1",
    near(1, 1e-6),
    correction="It is divided by Γ(r).",
)
def chi_squared_density(run: Run) -> Measured:
    r = 4.5
    mass, gamma = _mass(lambda u: r**r * u ** (r - 1) * np.exp(-r * u), 30), scipy.special.gamma(r)
    return Measured(mass * gamma, corrected=mass / gamma)


@claims.reading(
    "Equation (4.12)",
    "The density g_r(ρ) of the smallest angle has the factor r^(r−1).",
    "Its total mass at (N, M) = (10, 100), which must be 1",
    near(1, 1e-6),
    correction="The factor is ρ^(r−1), from the derivative of (6.11).",
)
def angle_density(run: Run) -> Measured:
    r, C = 4.5, critical_snr(10, 100, 1) + 1
    printed = _mass(lambda rho: r * C**r * r ** (r - 1) * np.exp(-((C * rho) ** r)), 3)
    meant = _mass(lambda rho: r * C**r * rho ** (r - 1) * np.exp(-((C * rho) ** r)), 3)
    return Measured(printed, corrected=meant)


def _estimate_for_large_n(multiple: float, run: Run) -> float:
    return float(estimated_error_probability(*_LARGE, multiple * critical_snr(*_LARGE)))


for side, multiple, limit in (("below", 0.9, 1), ("above", 1.1, 0)):
    claims.computation(
        "Theorem 5",
        f"As N grows, the estimate of p_err tends to {limit} {side} the critical SNR γ_crit.",
        f"Its value at N = 8,001 and {multiple} γ_crit",
        near(limit, 0.01, published=limit),
        id=f"theorem5_{side}",
    )(partial(_estimate_for_large_n, multiple))


@claims.reading(
    "After Theorem 5",
    "The probability of choosing the wrong atom goes to 1 above the critical SNR γ_crit, and to "
    "0 below it.",
    "The exact p_err at 2γ_crit less that at γ_crit/2, for N = 61 and M = 3³⁰",
    stated(low=0),
    correction="The two sides change places, as in (4.15) and the abstract.",
)
def theorem5_in_words(run: Run) -> Measured:
    N, M = 61, 3**30
    below, above = exact_error_probability(N, M, critical_snr(N, M, 1) * np.array([0.5, 2]))
    return Measured(above - below, corrected=below - above)


@claims.computation(
    "Theorem 6",
    "As N grows, the estimate of E_MSE tends to (γ + γ_crit)/(1 + γ_crit) below the critical "
    "SNR γ_crit, and to 0 above it.",
    "The largest gap at N = 8,001, over three SNRs on either side",
    ours(high=0.01),
    "fig4_2",
)
def theorem6(run: Run) -> float:
    critical = critical_snr(*_LARGE)
    gamma = critical * np.array([0.1, 0.4, 0.75, 1.25, 2, 5])
    return float(np.abs(estimated_mse(*_LARGE, gamma) - asymptotic_mse(gamma, critical)).max())


@claims.computation(
    "Equation (4.17)",
    "For large N, the critical SNR has γ_crit + 1 ≈ J^(1/r), where J counts the subspaces.",
    "The ratio of the two sides at N = 8,001",
    near(1, 0.01),
)
def critical_snr_approximation(run: Run) -> float:
    return (critical_snr(*_LARGE) + 1) / 3
