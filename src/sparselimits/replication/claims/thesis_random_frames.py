"""The thesis's Theorems 3 and 4, on denoising a signal that is one atom of a random frame.

The frame has M atoms, drawn uniformly from the sphere in N dimensions. The denoiser chooses the
wrong atom with probability p_err, and E_MSE is its mean squared error divided by the noise's.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import scipy

from sparselimits.denoising.estimates import critical_snr, error_probability_bound
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.quadrature import panel_rule
from sparselimits.pipeline.ledger.measuring import Run, point
from sparselimits.pipeline.ledger.registry import Claims, Formulas
from sparselimits.pipeline.ledger.verdicts import Inconclusive, Measured, near, ours, stated

if TYPE_CHECKING:
    import pandas as pd

claims = Claims("thesis", __file__)

_SIZES = ((5, 1000), (10, 100), (10, 1000))
_LARGEST_SHIFT = 1.5
_PUBLISHED = {
    "sizes": [{"N": N, "M": M} for N, M in _SIZES],
    "snr_db": {"start": -10, "stop": 35, "step": 1},
}


class Mismatch(NamedTuple):
    """How far a theorem's estimate lies from the simulation, for one size of frame."""

    size: tuple[int, int]
    mean_gap: Measured  # The vertical distance, as a mean over all the SNRs.
    worst_gap: float
    shift_db: Measured  # The largest horizontal distance, from 10% to 80% of the height.
    shift_db_near_top: float  # The horizontal distance at 90% of the height.


def mismatches(run: Run, quantity: str) -> list[Mismatch]:
    """Compare estimate and simulation of "p_err" or "mse", for each size in Figure 4.1."""
    sizes = run.rows("thesis/fig4_1")[["N", "M"]].drop_duplicates().to_numpy().tolist()
    return [_mismatch(run, quantity, N, M) for N, M in sizes]


def _mismatch(run: Run, quantity: str, N: int, M: int) -> Mismatch:
    simulated, estimate = (
        run.rows("thesis/fig4_1", N=N, M=M, quantity=quantity, source=source).set_index("snr_db")
        for source in ("simulation", "estimate")
    )
    trials = simulated.trials.min()
    gap = (simulated.value - estimate.value).abs()
    # A trial uses one frame at every SNR, so averaging over the SNRs does not shrink the error.
    mean_gap = Measured(gap.mean(), simulated.stderr.mean(), trials)

    # A horizontal distance means nothing where a curve is flat. It is therefore taken at levels
    # on the way up from the estimate's last value to its peak.
    bottom, top = estimate.value.iloc[-1], estimate.value.max()
    levels = bottom + (top - bottom) * np.linspace(0.1, 0.9, 9)
    earlier, middle, later = (
        _falls_through(simulated.value + sign * simulated.stderr, levels) for sign in (-1, 0, 1)
    )
    shifts = np.abs(middle - _falls_through(estimate.value, levels))
    worst = shifts[:-1].argmax()
    shift = Measured(shifts[worst], (later - earlier)[worst] / 2, trials)
    return Mismatch((N, M), mean_gap, gap.max(), shift, shifts[-1])


def _falls_through(curve: pd.Series, levels: Floats) -> Floats:
    """Find the SNR at which a curve, indexed by SNR, falls through each level for the last time."""
    from_the_right = curve.iloc[::-1].cummax()
    return np.interp(levels, from_the_right, from_the_right.index)


def _mean_gap(quantity: str, run: Run) -> Measured:
    sizes = mismatches(run, quantity)
    worst = max(sizes, key=lambda each: each.worst_gap)
    note = (
        f"The worst single gap is {worst.worst_gap:.2f}, for (N, M) = {worst.size}. The theorem "
        "assumes that N and M are large."
    )
    return max((each.mean_gap for each in sizes), key=lambda gap: gap.value)._replace(note=note)


def _shift(quantity: str, run: Run) -> Measured:
    sizes = mismatches(run, quantity)
    worst = max(sizes, key=lambda each: each.shift_db.value)
    near_top = max(each.shift_db_near_top for each in sizes)
    note = (
        f"That is for (N, M) = {worst.size}. The thesis simulates in steps of 1 dB, and we allow "
        "any shift that rounds to one step. We leave out the top, where the curves flatten. At "
        f"90% of the height the shift is {near_top:.2f} dB"
        f"{', past our limit' if near_top > _LARGEST_SHIFT else ''}."
    )
    return worst.shift_db._replace(note=note)


for theorem, quantity, meaning in (
    (3, "p_err", "the probability p_err of choosing the wrong atom"),
    (4, "mse", "the normalized error E_MSE"),
):
    match = (
        f"Theorem {theorem}'s estimate of {meaning} matches simulation closely over the entire "
        "SNR range"
    )
    claims.simulation(
        "Section 4.3",
        f"{match}.",
        "The mean gap between them from −10 to 35 dB, for the worst of the three sizes",
        ours(high=0.05, judges="word"),
        "thesis/fig4_1",
        id=f"theorem{theorem}",
        about=_PUBLISHED,
    )(partial(_mean_gap, quantity))
    claims.simulation(
        "Section 4.3",
        f"{match}, and so falls at the same SNR.",
        "The largest shift between them in dB, from 10% to 80% of the height of their fall, for "
        "the worst of the three sizes",
        ours(high=_LARGEST_SHIFT, judges="word"),
        "thesis/fig4_1",
        id=f"theorem{theorem}_shift",
        about=_PUBLISHED,
    )(partial(_shift, quantity))


@claims.computation(
    "Theorem 3, (4.4)",
    "The probability p_err of choosing the wrong atom is below the double integral (4.4).",
    "The largest ratio of the exact p_err to that integral, for the three sizes at every fifth dB",
    stated(high=1),
    "thesis/fig4_1",
)
def error_bound(run: Run) -> float:
    # The bound is tightest at high SNR, where wrong choices are too rare to simulate. It is
    # therefore compared with the exact formula.
    ratios = []
    for N, M in _SIZES:
        exact = run.rows("thesis/fig4_1", N=N, M=M, quantity="p_err", source="exact")
        exact = exact[exact.snr_db.isin(range(-10, 36, 5))]
        if exact.empty:
            raise Inconclusive("It needs an SNR from −10 to 35 dB that is a multiple of 5.")
        ratios += list(exact.value / error_probability_bound(N, M, 1, 10 ** (exact.snr_db / 10)))
    return float(max(ratios))


@claims.simulation(
    "Section 4.3",
    "In a random frame at high SNR, the normalized error E_MSE is K/N.",
    "E_MSE divided by K/N at 35 dB, for (N, M) = (10, 1000)",
    near(1, 0.02),
    "thesis/fig4_1",
)
def high_snr_random(run: Run) -> Measured:
    rows = run.rows("thesis/fig4_1", N=10, M=1000, snr_db=35, quantity="mse", source="simulation")
    return point(rows.iloc[0], "value", unit=1 / 10)


def _mass(density: Callable[[Floats], Floats], end: float) -> float:
    """Integrate a density from 0 to `end`, beyond which it is negligible."""
    nodes, weights = panel_rule(np.linspace(0, end, 200))
    return float((density(nodes) * weights).sum())


@claims.reading(
    "Equation (4.10)",
    "The density f_r of the noise's energy has the factor Γ(r).",
    "Its total mass at N = 10, which must be 1",
    near(1, 1e-6),
    correction="The density is divided by Γ(r).",
    formulas=Formulas(
        printed="f_r(u) = r^r Γ(r) u^(r−1) e^(−ru)",
        corrected="f_r(u) = r^r u^(r−1) e^(−ru) / Γ(r)",
    ),
)
def chi_squared_density(run: Run) -> Measured:
    r = 4.5  # (N − 1)/2.
    mass, gamma = _mass(lambda u: r**r * u ** (r - 1) * np.exp(-r * u), 30), scipy.special.gamma(r)
    return Measured(mass * gamma, corrected=mass / gamma)


@claims.reading(
    "Equation (4.12)",
    "The density g_r(ρ) of the smallest angle to a wrong atom has the factor r^(r−1).",
    "Its total mass at (N, M) = (10, 100), which must be 1",
    near(1, 1e-6),
    correction="The factor is ρ^(r−1), as the derivative of (6.11) shows.",
    formulas=Formulas(
        printed="g_r(ρ) = r C^r r^(r−1) exp(−(Cρ)^r)",
        corrected="g_r(ρ) = r C^r ρ^(r−1) exp(−(Cρ)^r)",
    ),
)
def angle_density(run: Run) -> Measured:
    r, C = 4.5, critical_snr(10, 100, 1) + 1
    printed = _mass(lambda rho: r * C**r * r ** (r - 1) * np.exp(-((C * rho) ** r)), 3)
    meant = _mass(lambda rho: r * C**r * rho ** (r - 1) * np.exp(-((C * rho) ** r)), 3)
    return Measured(printed, corrected=meant)
