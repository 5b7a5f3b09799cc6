"""Exact values for one atom (K = 1) of a random frame, where the thesis has only estimates.

The signal x is a multiple of one of M atoms, and y is x plus noise of variance 1, so that ‖x‖² = Nγ
at the signal-to-noise ratio γ. Let r = (N − 1)/2, and let I be the incomplete beta function.

The squared sine of the angle between y and a random line is Beta(r, ½). Let ρ be the least of these
over the M − 1 wrong atoms. Its distribution function is

    F(t) = 1 − (1 − I_t(r, ½))^(M−1),

and A(t) stands for the integral of F from 0 to t.

The energy of y along x is χ² with 2j + 1 degrees of freedom, where j ~ Poisson(Nγ/2). Given j, the
squared sine t of the angle between y and x is Beta(r, j + ½). It is independent of ‖y‖², whose mean
is N + 2j. A wrong atom is chosen if ρ < t, which has the probability

    p_err = E F(t).

Projecting on the right atom gives a mean squared error of 1. A wrong atom's direction is symmetric
about y, so on average choosing it adds (t − ρ)‖y‖² + 2ρ⟨x, y⟩ to the error. Integrated over ρ < t,
that is A‖y‖² + 2(tF − A)⟨x, y⟩. In the Poisson mixture ⟨x, y⟩ averages to 2j, so the error per
entry is

    E_MSE = (1 + E[(N − 2j) A(t) + 4jt F(t)]) / N.

`random_frame_error` gives the case with no signal.
"""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats, positive_array, whole_number
from sparselimits.numerics.quadrature import panel_rule

MAX_ENERGY = 1e12  # the largest Nγ that is accepted


def nearest_line_survival(N: int, lines: int, t: ArrayLike) -> Floats:
    """Return the probability that a direction in R^N is far from all of `lines` random lines.

    Far means that the squared sine of the angle exceeds t.
    """
    return np.exp(_log_survival(N, lines, np.asarray(t, dtype=float)))


def random_frame_error(N: int, M: int) -> float:
    """Return the exact error of approximating Gaussian noise v by one atom of a random frame.

    It is the integral over t from 0 to 1 of (1 − I_t(r, ½))^M, where I is the incomplete beta
    function and r = (N − 1)/2. The thesis simulates it in Figure 3.1.

    Parameters
    ----------
    N, M : int
        The dimension, at least 2, and the number of atoms.

    Returns
    -------
    float
        E‖v − v̂‖² / (Nσ²), for v with mean zero and the variance σ² in each entry.

    Raises
    ------
    ValueError
        If an argument is out of range.

    Examples
    --------
    >>> round(random_frame_error(3, 8), 6)  # For N = 3 it is 2 / (M + 2).
    0.2
    """
    angles, weights = panel_rule(_angle_edges(whole_number("N", N, 2)))
    survival = nearest_line_survival(N, whole_number("M", M, 1), np.sin(angles) ** 2)
    return float((survival * np.sin(2 * angles) * weights).sum())


def exact_error_probability(N: int, M: int, gamma: ArrayLike) -> Floats:
    """Return the exact probability of choosing the wrong atom of a random frame, for K = 1.

    This is p_err of equation (4.2), which `estimated_error_probability` approximates.

    Parameters
    ----------
    N, M : int
        The dimension, at least 2, and the number of atoms.
    gamma : array_like
        Positive signal-to-noise ratios γ = 1/σ² for ‖x‖² = N. They are linear, not in dB.

    Returns
    -------
    ndarray, shaped like `gamma`

    Raises
    ------
    ValueError
        If an argument is out of range, or Nγ exceeds 1e12.

    Examples
    --------
    >>> print(exact_error_probability(10, 1000, gamma=10).round(4))
    0.014
    """
    return _expectations(N, M, gamma)[0][()]


def exact_mse(N: int, M: int, gamma: ArrayLike) -> Floats:
    """Return the exact error E‖x̂ − x‖² / (Nσ²) of denoising in a random frame, for K = 1.

    This is E_MSE of equation (4.3), which `estimated_mse` approximates.

    Parameters
    ----------
    N, M : int
        The dimension, at least 2, and the number of atoms.
    gamma : array_like
        Positive signal-to-noise ratios γ = 1/σ² for ‖x‖² = N. They are linear, not in dB.

    Returns
    -------
    ndarray, shaped like `gamma`

    Raises
    ------
    ValueError
        If an argument is out of range, or Nγ exceeds 1e12.
    """
    return _expectations(N, M, gamma)[1][()]


def _log_survival(N: int, lines: int, t: Floats) -> Floats:
    return scipy.special.xlog1py(lines, -scipy.special.betainc((N - 1) / 2, 0.5, t))


def _angle_edges(N: int) -> Floats:
    """Return the edges of the quadrature's panels, as angles from 0 to π/2.

    The densities are smooth functions of the angle, though not of t. They sharpen as N grows, so a
    larger N gets narrower panels.
    """
    small = np.geomspace(1e-8, 0.1, 60 + int(8 * np.sqrt(N)), endpoint=False)
    return np.concatenate([[0], small, np.linspace(0.1, np.pi / 2, 30 + int(4 * np.sqrt(N)))])


def _expectations(N: int, M: int, gamma: ArrayLike) -> tuple[Floats, Floats]:
    """Return p_err = E F(t) and E_MSE = (1 + E[(N − 2j) A(t) + 4jt F(t)]) / N at each γ."""
    N, M = whole_number("N", N, 2), whole_number("M", M, 1)
    gamma = positive_array("gamma", gamma)
    if (N * gamma > MAX_ENERGY).any():
        raise ValueError(f"N·gamma must be at most {MAX_ENERGY:g}")
    edges = _angle_edges(N)
    angles, weights = panel_rule(edges)

    def closer(angles: Floats) -> Floats:
        """Return F, the probability that some wrong atom lies within these angles of y."""
        return -np.expm1(_log_survival(N, M - 1, np.sin(angles) ** 2))

    # A(t) at a node is the integral over all earlier panels, plus that over its own up to the node.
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
    """Return counts j and weights for a mean over the Poisson distribution.

    A wide distribution is so smooth that most counts can be skipped.
    """
    deviation = np.sqrt(mean)
    # A tiny p_err comes from unusually small counts, up to about N below the mean.
    low = max(int(mean - 9 * deviation - N), 0)
    stride = max(int(np.sqrt(low) / 2), 1)
    j = np.arange(low, mean + 9 * deviation + 20, stride, dtype=float)
    return j, scipy.special.softmax(j * np.log(mean) - scipy.special.gammaln(j + 1))
