"""Theorems 3 to 6 of the thesis: estimates for isotropic random frames, with ‖x‖² = N.

The SNR γ = 1/σ² is linear, not in dB, and may be an array. The theorems are proved for K = 1.
"""

from functools import cache

import numpy as np
import scipy
from numpy.typing import ArrayLike

from sparselimits.denoising.bounds import subspace_bits
from sparselimits.numerics.arrays import Floats, positive_array, real_array, real_number
from sparselimits.numerics.quadrature import chi_squared_rule, panel_rule

_LOG_CERTAIN = 50  # a hazard of e^50 is a certain error, and a larger one might overflow


def critical_snr(N: int, M: int, K: int) -> float:
    """γ_crit = C − 1, equation (4.14)."""
    return float(np.expm1(_log_c(N, M, K)))


def estimated_error_probability(N: int, M: int, K: int, gamma: ArrayLike) -> Floats:
    """The estimate of p_err in Theorem 3, equation (4.5)."""
    _, weights, hazard = _error_event(N, M, K, positive_array("gamma", gamma))
    return (-np.expm1(-hazard) @ weights)[()]


def estimated_mse(N: int, M: int, K: int, gamma: ArrayLike) -> Floats:
    """The estimate of E_MSE in Theorem 4, equation (4.11).

    F of (4.13) is linear in ρ up to its jump, and (Cρ)^r is exponential under g_r, so the inner
    integral is an incomplete gamma function.
    """
    gamma = positive_array("gamma", gamma)
    au, weights, hazard = _error_event(N, M, K, gamma)
    if M == K:
        return np.full_like(gamma, K / N)[()]
    shape = 1 + 2 / (N - K)
    partial_mean = scipy.special.gamma(shape) * scipy.special.gammainc(shape, hazard)
    inner = -au * np.expm1(-hazard) + (1 - au) * partial_mean * np.exp(-_log_c(N, M, K))
    return (K / N + gamma * (inner @ weights))[()]


def error_probability_bound(N: int, M: int, K: int, gamma: ArrayLike) -> Floats:
    """The upper bound on p_err in Theorem 3, equation (4.4), for N − K > 2."""
    log_c, r, s = _log_c(N, M, K), (N - K) / 2, K / 2
    if r <= 1:
        raise ValueError("the bound (4.4) needs N − K > 2")
    largest = np.exp((np.log(r) + scipy.special.betaln(r, s)) / (r - 1))
    u, u_weights = chi_squared_rule(r, 400)
    step = 0.01 / np.sqrt(r)

    # G/(1 − G) is u times a factor that holds γ and v. So the mean over u is a function of that
    # factor alone, which is tabulated as it is needed, and shared by every γ.
    @cache
    def log_mean(knot: float) -> float:
        odds = u * np.exp(knot * step)
        log_hazard = r * (log_c - np.log1p(1 / odds)) + np.log1p(odds)
        hazard = np.exp(np.minimum(log_hazard, _LOG_CERTAIN))
        hazard[odds > largest * (1 + odds)] = np.inf
        return float(np.log(-np.expm1(-hazard) @ u_weights + 1e-300))

    def bound(snr: float) -> float:
        # In z = √v the density f_s is not singular. G peaks, at 1, where z = `cancelling`.
        cancelling = np.sqrt(N * snr / K)
        grid = np.linspace(0, 40, 161)
        near = cancelling * (1 + np.outer([-1, 1], np.geomspace(1e-3, 1, 30)).ravel())
        z, weights = (a.ravel() for a in panel_rule(np.unique(np.append(grid, near).clip(0, 40))))
        weights = weights * z ** (K - 1) * np.exp(-s * z * z)
        places = np.log((N - K) / (N * snr) / ((1 - z / cancelling) ** 2 + 1e-100)) / step
        knots = np.union1d(np.floor(places), np.ceil(places))
        wrong = np.exp(np.interp(places, knots, list(map(log_mean, knots.tolist()))))
        return float(wrong @ weights / weights.sum())

    return np.vectorize(bound, otypes=[float])(positive_array("gamma", gamma))[()]


def asymptotic_mse(gamma: ArrayLike, gamma_crit: float) -> Floats:
    """The limit of Theorem 6, equation (4.16). At γ = γ_crit it is the limit from below."""
    gamma = real_array("gamma", gamma)
    if not ((gamma >= 0).all() and real_number("gamma_crit", gamma_crit) >= 0):
        raise ValueError("gamma and gamma_crit must be numbers, and not negative")
    return np.where(gamma <= gamma_crit, (gamma + gamma_crit) / (1 + gamma_crit), 0.0)[()]


def _log_c(N: int, M: int, K: int) -> float:
    """ln C, equation (4.7)."""
    log_subsets = subspace_bits(N, M, K) * np.log(2)
    if M == K:
        return -np.inf
    r = (N - K) / 2
    log_rivals = log_subsets + np.log(-np.expm1(-log_subsets))
    return float((log_rivals - np.log(r) - scipy.special.betaln(r, K / 2)) / r)


def _error_event(N: int, M: int, K: int, gamma: Floats) -> tuple[Floats, Floats, Floats]:
    """At each node u: au, its weight, and (C au / (1 + au))^r."""
    log_c, r = _log_c(N, M, K), (N - K) / 2
    u, weights = chi_squared_rule(r)
    au = (N - K) / (N * gamma[..., None]) * u
    return au, weights, np.exp(np.minimum(r * (log_c - np.log1p(1 / au)), _LOG_CERTAIN))
