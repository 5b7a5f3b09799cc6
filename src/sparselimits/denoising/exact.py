"""Exact values for K = 1 and isotropic random frames, where the thesis has estimates.

Let t be the squared sine of the angle between y and the true atom. Given j ~ Poisson(Nγ/2), t is
Beta(r, j + ½) with r = (N − 1)/2. A wrong atom is closer with probability F(t). The derivation
is in docs/replication.md.
"""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats, positive_array, whole_number
from sparselimits.numerics.quadrature import panel_rule

MAX_ENERGY = 1e12  # of Nγ


def nearest_line_survival(N: int, lines: int, t: ArrayLike) -> Floats:
    """The probability that none of `lines` random lines comes within a squared sine t."""
    return np.exp(_log_survival(N, lines, np.asarray(t, dtype=float)))


def random_frame_error(N: int, M: int) -> float:
    """E‖v − v̂‖² / (Nσ²) for zero-mean Gaussian v and K = 1: ∫ (1 − I_t(r, ½))^M dt."""
    angles, weights = panel_rule(_angle_edges(whole_number("N", N, 2)))
    survival = nearest_line_survival(N, whole_number("M", M, 1), np.sin(angles) ** 2)
    return float((survival * np.sin(2 * angles) * weights).sum())


def exact_error_probability(N: int, M: int, gamma: ArrayLike) -> Floats:
    """p_err of (4.2), which is E F(t)."""
    return _expectations(N, M, gamma)[0][()]


def exact_mse(N: int, M: int, gamma: ArrayLike) -> Floats:
    """E_MSE of (4.3), which is (1 + E[(N − 2j) A(t) + 4jt F(t)]) / N with A the integral of F."""
    return _expectations(N, M, gamma)[1][()]


def _log_survival(N: int, lines: int, t: Floats) -> Floats:
    return scipy.special.xlog1py(lines, -scipy.special.betainc((N - 1) / 2, 0.5, t))


def _angle_edges(N: int) -> Floats:
    """Panels in the angle, not in t: the densities are smooth there, and sharpen as N grows."""
    small = np.geomspace(1e-8, 0.1, 60 + int(8 * np.sqrt(N)), endpoint=False)
    return np.concatenate([[0], small, np.linspace(0.1, np.pi / 2, 30 + int(4 * np.sqrt(N)))])


def _expectations(N: int, M: int, gamma: ArrayLike) -> tuple[Floats, Floats]:
    N, M = whole_number("N", N, 2), whole_number("M", M, 1)
    gamma = positive_array("gamma", gamma)
    if (N * gamma > MAX_ENERGY).any():
        raise ValueError(f"N·gamma must be at most {MAX_ENERGY:g}")
    edges = _angle_edges(N)
    angles, weights = panel_rule(edges)

    def closer(angles: Floats) -> Floats:
        return -np.expm1(_log_survival(N, M - 1, np.sin(angles) ** 2))

    # A(t): whole panels so far, and then from the panel's edge to each of its nodes.
    panels = (closer(angles) * np.sin(2 * angles) * weights).sum(axis=1)
    inner, inner_weights = panel_rule(np.stack(np.broadcast_arrays(edges[:-1, None], angles), -1))
    partial = (closer(inner) * np.sin(2 * inner) * inner_weights).sum(axis=(-2, -1))
    A = (np.append(0, np.cumsum(panels)[:-1])[:, None] + partial).ravel()
    angles, weights = angles.ravel(), weights.ravel()
    t, F = np.sin(angles) ** 2, closer(angles)
    log_base = np.log(2 * weights) + (N - 2) * np.log(np.sin(angles))
    log_cosine_squared = np.where(t < 0.5, np.log1p(-t), 2 * np.log(np.cos(angles)))

    p_err, mse = np.empty(gamma.shape), np.empty(gamma.shape)
    for point in np.ndindex(gamma.shape):
        j, poisson = _poisson_rule(float(N * gamma[point] / 2), N)
        log_beta = scipy.special.betaln((N - 1) / 2, j + 0.5)
        beta = np.exp(log_base + np.outer(j, log_cosine_squared) - log_beta[:, None])
        beta /= beta.sum(axis=1, keepdims=True)
        p_err[point] = poisson @ (beta @ F)
        mse[point] = (1 + poisson @ ((N - 2 * j) * (beta @ A) + 4 * j * (beta @ (t * F)))) / N
    return p_err, mse


def _poisson_rule(mean: float, N: int) -> tuple[Floats, Floats]:
    """Counts and weights. A wide Poisson law is so smooth that every few counts are enough."""
    deviation = np.sqrt(mean)
    # A tiny p_err comes from unusually small counts, up to about N below the mean.
    low = max(int(mean - 9 * deviation - N), 0)
    stride = max(int(np.sqrt(low) / 2), 1)
    j = np.arange(low, mean + 9 * deviation + 20, stride, dtype=float)
    return j, scipy.special.softmax(j * np.log(mean) - scipy.special.gammaln(j + 1))
