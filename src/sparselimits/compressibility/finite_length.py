"""The relative squared errors of Δ₁ and of the oracle on given vectors, under a Gaussian encoder.

Both depend only on the magnitudes of a vector's entries, however these are ordered or correlated.
Neither says anything about another encoder. Each function takes vectors along the last axis of
`x`, and gives an error for each number of measurements in `rows` along the last axis of its result.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
import scipy
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats, Integers, finite_array

# Magnitudes and noise levels τ lie on one grid of logarithms, so that μ = |x|/τ does too.
_STEP = 1 / 32
_SMALLEST_MU, _LARGEST_MU = -112, 88  # in steps: below, all is linear in μ²; above, constant
_LARGEST_TAU = 48  # in steps above ‖x‖: there δ is below 1/N
_SMALLEST_TAU = -1152  # e^−36 of ‖x‖, which is rounding error
_ALPHAS = np.append(1e-6, np.arange(1, 129) / 16)  # the thresholds tried, in units of τ


def predicted_l1_error(x: ArrayLike, rows: ArrayLike) -> Floats:
    """The error of Δ₁ by state evolution on each vector's own magnitudes, without a solve.

    Each entry is soft-thresholded at ατ as if seen through Gaussian noise of size τ. At the fixed
    point, m entries are kept on average and the squared error is mτ². The equations are solved to
    about 0.1%. They are exact as m grows, and with a few dozen measurements they make the fall to
    exact recovery sharper than it is. Errors below about 1e-30 are given as 0.
    """
    return _for_each_vector(_l1_error, x, rows)


def tallied_l1_error(magnitudes: Floats, repeats: Integers, rows: Floats) -> Floats:
    """`predicted_l1_error` for one vector, given as how often it holds each falling magnitude."""
    magnitudes, repeats = magnitudes[repeats > 0], repeats[repeats > 0]
    squares = (magnitudes / magnitudes.max()) ** 2
    shares = squares / (squares @ repeats)
    # The error mτ² is more than the m largest entries leave, and less than 2. That bounds τ.
    left = (shares * repeats)[np.cumsum(repeats) - repeats >= rows.max()].sum()
    noise_range = np.sqrt([left / rows.max() / 2, 4 / rows.min()])
    return _l1_error(shares, rows, repeats, *noise_range)


def finite_oracle_error(x: ArrayLike, rows: ArrayLike) -> Floats:
    """The mean error of the oracle that is told the best number k of largest entries.

    By (26) it is the least over k < m − 1 of the k-term error times 1/(1 − k/(m − 1)). It is 0
    once there are as many measurements as non-zero entries.
    """
    return _for_each_vector(_oracle_error, x, rows)


def _for_each_vector(
    error: Callable[[Floats, Floats], Floats], x: ArrayLike, rows: ArrayLike
) -> Floats:
    """Call `error` with the shares of the energy in each vector's entries."""
    x, rows = finite_array("x", x), finite_array("rows", rows)
    if x.ndim == 0 or rows.ndim != 1 or not ((rows >= 1) & (rows <= x.shape[-1])).all():
        raise ValueError("rows must be a list of numbers from 1 to the length of the vectors")
    errors = np.empty((*x.shape[:-1], rows.size))
    for index in np.ndindex(x.shape[:-1]):
        if not (largest := np.abs(x[index]).max()):
            raise ValueError("a vector of zeros has no relative error")
        squares = (x[index] / largest) ** 2
        errors[index] = error(squares / squares.sum(), rows)
    return errors


def _oracle_error(shares: Floats, rows: Floats) -> Floats:
    rising = np.sort(shares[shares > 0])
    lost = np.cumsum(rising)[::-1]  # by keeping k entries; summed from the small end
    # Keeping one entry more than k pays as long as m − 1 is above this, which rises with k.
    break_even = np.arange(lost.size) + lost / rising[::-1]
    errors, inexact = np.zeros(rows.size), rows < lost.size
    spare = rows[inexact] - 1
    k = np.searchsorted(break_even, spare)
    errors[inexact] = lost[k] / (1 - k / np.maximum(spare, 1))
    return errors


def _l1_error(
    shares: Floats,
    rows: Floats,
    repeats: Integers | int = 1,
    least_tau: float = 0,
    most_tau: float = np.inf,
) -> Floats:
    """Each τ is the fixed point of one m, so the curve is traced along τ and then interpolated."""
    repeats = np.broadcast_to(repeats, shares.shape)
    log_tau, counts = _counts_at_each_noise_level(shares, repeats)
    needed = (least_tau <= np.exp(log_tau)) & (np.exp(log_tau) <= most_tau)
    needed[-1] |= not needed.any()  # recovery is exact, which the faintest noise shows
    log_tau, counts = log_tau[needed], counts[needed]
    kept, risk = (counts @ table for table in _soft_threshold_tables())
    # Both equal m at the fixed point. They also agree at α = 0, a root that the division removes.
    imbalance = np.log(risk / kept) / _ALPHAS
    levels = np.arange(log_tau.size)
    below = np.minimum((imbalance[:, 1:] <= 0).sum(axis=1), _ALPHAS.size - 2)
    left, right = imbalance[levels, below], imbalance[levels, below + 1]
    weight = np.clip(left / (left - right), 0, 1)
    log_m = (1 - weight) * np.log(kept[levels, below]) + weight * np.log(kept[levels, below + 1])
    log_m = np.maximum.accumulate(log_m)
    # Past the last m, τ is 0 and recovery exact: the phase transition of Donoho and Tanner.
    inexact = (np.log(rows) < log_m[-1]) & (rows < repeats.sum())
    return inexact * rows * np.exp(2 * np.interp(np.log(rows), log_m, log_tau))


def _counts_at_each_noise_level(shares: Floats, repeats: Integers) -> tuple[Floats, Floats]:
    """ln τ, falling, and for each τ the number of entries at each μ of the tables.

    An entry between two values of μ is shared between them so that its energy is kept.
    """
    seen = shares > np.exp(2 * _STEP * (_SMALLEST_TAU + _SMALLEST_MU))
    position = np.log(shares[seen]) / (2 * _STEP)
    node = np.floor(position)
    upper_part = np.expm1(2 * _STEP * (position - node)) / np.expm1(2 * _STEP)
    lowest_tau = max(int(node.min()) - _LARGEST_MU, _SMALLEST_TAU)
    nodes = np.arange(lowest_tau + _SMALLEST_MU - 1, _LARGEST_TAU + _LARGEST_MU + 1)
    slot = node.astype(np.int64) - nodes[0]
    histogram = np.bincount(slot, repeats[seen] * (1 - upper_part), nodes.size)
    histogram += np.bincount(slot + 1, repeats[seen] * upper_part, nodes.size)

    counts = sliding_window_view(histogram, _LARGEST_MU - _SMALLEST_MU + 2).copy()
    levels = len(counts)
    energies = np.exp(2 * _STEP * nodes)
    # The first column is μ = 0. What lies under the second is shared between those two.
    faint = np.cumsum(histogram * energies)[:levels] / energies[1 : levels + 1]
    counts[:, 0] = repeats[~seen].sum() + np.cumsum(histogram)[:levels] - faint
    counts[:, 1] += faint
    counts[:, -1] = np.cumsum(histogram[::-1])[::-1][-levels:]
    log_tau = _STEP * (lowest_tau + np.arange(levels, dtype=np.float64))
    return log_tau[::-1], counts[::-1].astype(np.float64)


@cache
def _soft_threshold_tables() -> tuple[Floats, Floats]:
    """For each μ and α, the chance of being kept and the mean squared error."""
    mu = np.append(0.0, np.exp(_STEP * np.arange(_SMALLEST_MU, _LARGEST_MU + 1)))[:, None]
    return soft_threshold_statistics(mu, _ALPHAS)


def soft_threshold_statistics(mu: Floats, alpha: Floats) -> tuple[Floats, Floats]:
    """P(|μ + Z| > α) and E(η(μ + Z) − μ)², where η is the soft threshold at α and μ ≥ 0."""
    ndtr = scipy.special.ndtr
    kept, zeroed = ndtr(mu - alpha) + ndtr(-mu - alpha), ndtr(alpha - mu) - ndtr(-alpha - mu)
    edges = (alpha - mu) * np.exp(-((alpha + mu) ** 2) / 2)
    edges += (alpha + mu) * np.exp(-((alpha - mu) ** 2) / 2)
    return kept, (1 + alpha**2) * kept + mu**2 * zeroed - edges / np.sqrt(2 * np.pi)
