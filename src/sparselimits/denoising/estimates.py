"""Theorems 3 to 6 of the thesis: estimates for frames of independent, uniformly random atoms.

They estimate p_err, the probability of choosing the wrong atoms (4.2), and E_MSE, the mean squared
error per entry over σ² (4.3). The thesis proves them for K = 1, with M and N large.

The symbols are the thesis's: γ is the signal-to-noise ratio, r = (N − K)/2, s = K/2, a = (N −
K)/(Nγ), and C is the constant of equation (4.7). The variables u and v are the noise's energy
outside and inside the true atoms' span, each scaled to have mean 1. The code writes a probability
of error as 1 − exp(−h), and calls h the *hazard*.
"""

from functools import cache

import numpy as np
import scipy
from numpy.typing import ArrayLike

from sparselimits.denoising.bounds import subspace_bits
from sparselimits.numerics.arrays import Floats, positive_array, real_array, real_number
from sparselimits.numerics.quadrature import chi_squared_rule, panel_rule

_LOG_CERTAIN = 50  # A hazard of e^50 is a certain error, and a larger one might overflow.


def critical_snr(N: int, M: int, K: int) -> float:
    """Return γ_crit = C − 1 of equation (4.14), the threshold of Theorem 5.

    In a large random frame, the wrong atoms are almost always chosen below this signal-to-noise
    ratio, and almost never above it.

    Parameters
    ----------
    N, M, K : int
        The dimension, the number of atoms and the number used, with 1 ≤ K < N and K ≤ M.

    Returns
    -------
    float
        γ_crit, as a linear ratio. It is negative if the frame has very few atoms.

    Raises
    ------
    ValueError
        If an argument is out of range.

    Examples
    --------
    >>> round(critical_snr(10, 100, 1), 4)
    1.0558
    """
    return float(np.expm1(_log_c(N, M, K)))


def estimated_error_probability(N: int, M: int, K: int, gamma: ArrayLike) -> Floats:
    """Return Theorem 3's estimate of the probability of choosing the wrong atoms, equation (4.5).

    The theorem is for a large random frame and K = 1.

    Parameters
    ----------
    N, M, K : int
        The dimension, the number of atoms and the number used, with 1 ≤ K < N and K ≤ M.
    gamma : array_like
        Positive signal-to-noise ratios γ = 1/σ² for ‖x‖² = N. They are linear, not in dB.

    Returns
    -------
    ndarray, shaped like `gamma`

    Raises
    ------
    ValueError
        If an argument is out of range.

    Examples
    --------
    >>> print(estimated_error_probability(10, 1000, 1, gamma=10).round(4))
    0.0096
    """
    _, weights, hazard = _error_event(N, M, K, positive_array("gamma", gamma))
    return (-np.expm1(-hazard) @ weights)[()]


def estimated_mse(N: int, M: int, K: int, gamma: ArrayLike) -> Floats:
    """Return Theorem 4's estimate of E_MSE = E‖x̂ − x‖² / (Nσ²), equation (4.11).

    The theorem is for a large random frame and K = 1.

    Parameters
    ----------
    N, M, K : int
        The dimension, the number of atoms and the number used, with 1 ≤ K < N and K ≤ M.
    gamma : array_like
        Positive signal-to-noise ratios γ = 1/σ² for ‖x‖² = N. They are linear, not in dB.

    Returns
    -------
    ndarray, shaped like `gamma`
        The estimates, which tend to K/N as γ grows.

    Raises
    ------
    ValueError
        If an argument is out of range.

    Notes
    -----
    F of equation (4.13) is linear in ρ up to its jump, and (Cρ)^r is exponentially distributed
    under the density (4.12). So the integral over ρ is an incomplete gamma function.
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
    """Return Theorem 3's upper bound on the probability of choosing wrong atoms, equation (4.4).

    The theorem is for a large random frame and K = 1.

    Parameters
    ----------
    N, M, K : int
        The dimension, the number of atoms and the number used, with 1 ≤ K < N − 2 and K ≤ M.
    gamma : array_like
        Positive signal-to-noise ratios γ = 1/σ² for ‖x‖² = N. They are linear, not in dB.

    Returns
    -------
    ndarray, shaped like `gamma`

    Raises
    ------
    ValueError
        If an argument is out of range.
    """
    log_c, r, s = _log_c(N, M, K), (N - K) / 2, K / 2
    if r <= 1:
        raise ValueError("the bound (4.4) needs N − K > 2")
    largest = np.exp((np.log(r) + scipy.special.betaln(r, s)) / (r - 1))
    u, u_weights = chi_squared_rule(r, 400)
    step = 0.01 / np.sqrt(r)

    # For the thesis's G(u, v), the odds G/(1 − G) are u times a factor that depends on γ and v. So
    # the mean over u is a function of that factor alone. It is tabulated where it is needed, at the
    # factors exp(knot · step) for whole knots, and the table serves every γ.
    @cache
    def log_mean(knot: float) -> float:
        odds = u * np.exp(knot * step)
        log_hazard = r * (log_c - np.log1p(1 / odds)) + np.log1p(odds)
        hazard = np.exp(np.minimum(log_hazard, _LOG_CERTAIN))
        hazard[odds > largest * (1 + odds)] = np.inf
        return float(np.log(-np.expm1(-hazard) @ u_weights + 1e-300))

    def bound(snr: float) -> float:
        # The integral is taken in z = √v, in which the density of v is not singular. It needs fine
        # panels around z = `cancelling`, where the noise cancels the signal and G peaks at 1.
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
    """Return Theorem 6's limit of E_MSE as N and M grow with γ_crit fixed, equation (4.16).

    Parameters
    ----------
    gamma : array_like
        Linear signal-to-noise ratios γ, at least 0.
    gamma_crit : float
        The threshold that `critical_snr` gives, at least 0.

    Returns
    -------
    ndarray, shaped like `gamma`
        (γ + γ_crit) / (1 + γ_crit) up to and including γ_crit, and 0 above it.

    Raises
    ------
    ValueError
        If an argument is out of range.
    """
    gamma = real_array("gamma", gamma)
    if not ((gamma >= 0).all() and real_number("gamma_crit", gamma_crit) >= 0):
        raise ValueError("gamma and gamma_crit must be numbers, and not negative")
    return np.where(gamma <= gamma_crit, (gamma + gamma_crit) / (1 + gamma_crit), 0.0)[()]


def _log_c(N: int, M: int, K: int) -> float:
    """Return ln C, equation (4.7)."""
    log_subsets = subspace_bits(N, M, K) * np.log(2)
    if M == K:
        return -np.inf
    r = (N - K) / 2
    log_rivals = log_subsets + np.log(-np.expm1(-log_subsets))
    return float((log_rivals - np.log(r) - scipy.special.betaln(r, K / 2)) / r)


def _error_event(N: int, M: int, K: int, gamma: Floats) -> tuple[Floats, Floats, Floats]:
    """Return a·u, the quadrature's weight and the hazard (C·au / (1 + au))^r, at each node u.

    The nodes run along the last axis, after those of `gamma`.
    """
    log_c, r = _log_c(N, M, K), (N - K) / 2
    u, weights = chi_squared_rule(r)
    au = (N - K) / (N * gamma[..., None]) * u
    return au, weights, np.exp(np.minimum(r * (log_c - np.log1p(1 / au)), _LOG_CERTAIN))
