"""The thesis's section 4.4: the limits of p_err and E_MSE as the dimension N grows.

thesis_random_frames.py explains those two quantities. Both jump at the critical SNR γ_crit, which
depends on N and on the number M of atoms.
"""

from functools import partial

import numpy as np

from sparselimits.denoising.estimates import (
    asymptotic_mse,
    critical_snr,
    estimated_error_probability,
    estimated_mse,
)
from sparselimits.denoising.exact import exact_error_probability, exact_mse
from sparselimits.pipeline.ledger.measuring import Run
from sparselimits.pipeline.ledger.registry import Claims, Formulas
from sparselimits.pipeline.ledger.verdicts import Measured, near, ours, stated

claims = Claims("thesis", __file__)


def _size(N: int, gamma_crit: int) -> tuple[int, int, int]:
    """Give (N, M, K) with about this critical SNR, for an odd N and K = 1, by (4.17)."""
    return N, (gamma_crit + 1) ** (N // 2), 1


_LARGE = _size(8001, gamma_crit=2)  # Stands in for N → ∞.


def _estimate_for_large_n(multiple: float, run: Run) -> float:
    return float(estimated_error_probability(*_LARGE, multiple * critical_snr(*_LARGE)))


for side, multiple, limit in (("below", 0.9, 1), ("above", 1.1, 0)):
    claims.computation(
        "Theorem 5",
        f"As N grows, the estimate of p_err tends to {limit} {side} the critical SNR γ_crit.",
        f"Its value at N = 8,001 and an SNR of {multiple} γ_crit",
        near(limit, 0.01, published=limit),
        id=f"theorem5_{side}",
    )(partial(_estimate_for_large_n, multiple))


@claims.reading(
    "After Theorem 5",
    "The probability of choosing the wrong atom goes to 1 above the critical SNR γ_crit, and to "
    "0 below it.",
    "The exact p_err on the side where it is said to go to 1, less that on the other side, at a "
    "factor of 2 from γ_crit, for N = 61 and M = 3³⁰",
    stated(low=0),
    correction="The two sides change places, as in (4.15) and the abstract.",
    formulas=Formulas(
        printed="p_err → 1 if γ > γ_crit, and p_err → 0 if γ < γ_crit",
        corrected="p_err → 1 if γ < γ_crit, and p_err → 0 if γ > γ_crit",
    ),
)
def theorem5_in_words(run: Run) -> Measured:
    N, M, K = _size(61, gamma_crit=2)
    below, above = exact_error_probability(N, M, critical_snr(N, M, K) * np.array([0.5, 2]))
    note = f"It falls from {below:.4f} at γ_crit/2 to {above:.4f} at 2γ_crit."
    return Measured(above - below, note=note, corrected=below - above)


@claims.computation(
    "Theorem 6",
    "As N grows, the estimate of E_MSE tends to (γ + γ_crit)/(1 + γ_crit) at an SNR γ below the "
    "critical SNR γ_crit, and to 0 above it.",
    "The largest gap between estimate and limit at N = 8,001, over three SNRs on either side",
    ours(high=0.01),
    "thesis/fig4_2",
)
def theorem6(run: Run) -> float:
    critical = critical_snr(*_LARGE)
    gamma = critical * np.array([0.1, 0.4, 0.75, 1.25, 2, 5])
    return float(np.abs(estimated_mse(*_LARGE, gamma) - asymptotic_mse(gamma, critical)).max())


@claims.computation(
    "Section 4.4",
    "As N and the critical SNR γ_crit grow, the estimate of E_MSE peaks at twice the noise.",
    "The peak over all SNRs of Theorem 4's estimate of E_MSE, at N = 80,001 and γ_crit ≈ 1,000",
    ours(1.95, 2, published=2),
    "thesis/fig4_2",
)
def worst_amplification(run: Run) -> Measured:
    # The curve rises with the SNR until it collapses, which it does just below γ_crit.
    multiples = np.linspace(0.7, 1.05, 141)
    sizes = [_size(N, gamma_crit=1000) for N in (101, _LARGE[0], 80_001)]
    small, usual, huge = (
        estimated_mse(*size, multiples * critical_snr(*size)).max() for size in sizes
    )
    exact = exact_mse(*sizes[0][:2], multiples[::4] * critical_snr(*sizes[0])).max()
    note = (
        "This is the estimate, and not the denoiser's error. The peak rises slowly with N: at "
        f"N = 8,001, which stands for infinity in our other checks, it is {usual:.3f} and would "
        f"miss our limit. At N = 101 it is {small:.2f}, and the exact error peaks at {exact:.2f}."
    )
    return Measured(huge, note=note)


@claims.computation(
    "Equation (4.17)",
    "For large N, γ_crit + 1 is about J^(1/r), where J is the number of subspaces that the atoms "
    "span and r = (N − K)/2.",
    "The ratio of the two at N = 8,001",
    near(1, 0.01),
)
def critical_snr_approximation(run: Run) -> float:
    return (critical_snr(*_LARGE) + 1) / 3  # J = 3^r at this size.
