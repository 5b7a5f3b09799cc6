"""The errors of Δ₁ and of the oracle on given vectors, under a Gaussian encoder, without a solve.

An error is ‖x̂ − x‖² / ‖x‖², averaged over the encoder. It depends only on the magnitudes of the
vector's entries, and not on their order. Nothing here holds for another encoder.

The error of Δ₁ comes from state evolution (Donoho, Maleki and Montanari, 2009). It says that Δ₁
treats each entry as if it were seen alone through Gaussian noise of size τ, and then shrunk towards
zero by ατ (a "soft threshold"). For ‖x‖ = 1 and m measurements, τ and α solve two equations: m
entries survive the threshold on average, and the squared error is mτ². If each measurement also
has noise with ν times its power, the error is mτ² − ν, and α is free to make it least.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
import scipy
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats, Integers, finite_array

# The magnitudes and the values of τ lie on one grid that is even in the logarithm. So their ratios
# μ = |x|/τ lie on it too, and one table over μ and α serves every τ. The four limits below are
# given in steps of that grid.
_STEP = 1 / 32
_SMALLEST_MU = -112  # Below this μ, the tables are linear in μ².
_LARGEST_MU = 88  # Above this μ, the tables are constant.
_LARGEST_TAU = 48  # This τ solves the equations only for an m below 1.
_SMALLEST_TAU = -1152  # τ = e⁻³⁶, the size of rounding errors.
_ALPHAS = np.append(1e-6, np.arange(1, 129) / 16)  # the thresholds tried, in units of τ

# A quadrature rule for the mean over a standard normal variable.
_NODES = np.linspace(-4, 4, 33)
_WEIGHTS = np.exp(-(_NODES**2) / 2) / np.exp(-(_NODES**2) / 2).sum()
# One draw of Φ acts like m typical rows, give or take a variance of _LUCK · m(1 − m/N).
_LUCK = 1.2


def predicted_l1_error(x: ArrayLike, rows: ArrayLike) -> Floats:
    """The relative squared error of Δ₁, by state evolution on each vector's own magnitudes.

    The equations are solved to about 0.1%, and they become exact as m grows. They give the error
    of a typical encoder, so they make the fall to exact recovery sharper than the mean over
    encoders is: the real fall is spread over a few times √m measurements.

    Parameters
    ----------
    x : array_like, shape (..., N)
        The vectors, along the last axis.
    rows : array_like, shape (R,)
        The numbers of measurements m, each from 1 to N.

    Returns
    -------
    ndarray, shape (..., R)
        ‖Δ₁(Φx) − x‖² / ‖x‖² for each vector and m. Errors below about 1e-30 are given as 0.

    Raises
    ------
    ValueError
        If a vector is zero or not finite, or if an m is out of range.

    Examples
    --------
    >>> import numpy as np
    >>> ten_spikes = np.arange(1000) < 10
    >>> predicted_l1_error(ten_spikes, [30, 100]).round(1)
    array([1.1, 0. ])
    """
    return _for_each_vector(_l1_error, x, rows)


def mean_l1_error(x: Floats, rows: Integers, noise_ratio: float = 0.0, stride: int = 1) -> Floats:
    """The mean error of ℓ¹ on one vector over random Gaussian encoders, at each m in `rows`.

    State evolution gives the error for a typical encoder, but one draw of m Gaussian rows acts like
    a few more or fewer than m typical rows. Amelunxen, Lotz, McCoy and Tropp ("Living on the edge",
    2014) show that the fall to exact recovery is spread over a width of order √m for this reason.
    So state evolution is averaged over a normal distribution of m. Its variance, `_LUCK` · m(1 −
    m/N), was fitted to real solves of sparse vectors. Where the error changes smoothly with m, the
    averaging has almost no effect.

    `noise_ratio` is ν, the power of the noise divided by that of the clean measurements. With a
    `stride` above 1, only one value of τ in every `stride` is tried. That is quicker, and accurate
    to about `stride` × 0.1%.
    """
    width = np.sqrt(_LUCK * rows * (1 - rows / x.size))
    worth = np.clip(rows[:, None] + width[:, None] * _NODES, 1, x.size)
    return _l1_error(_energy_shares(x), worth, noise_ratio=noise_ratio, stride=stride) @ _WEIGHTS


def tallied_l1_error(magnitudes: Floats, repeats: Integers, rows: Floats) -> Floats:
    """`predicted_l1_error` for one vector that holds each of these magnitudes `repeats` times.

    The magnitudes must be in falling order.
    """
    magnitudes, repeats = magnitudes[repeats > 0], repeats[repeats > 0]
    squares = (magnitudes / magnitudes.max()) ** 2
    shares = squares / (squares @ repeats)
    # The error mτ² is below 2, and above the energy outside the m largest entries. That bounds τ.
    left = (shares * repeats)[np.cumsum(repeats) - repeats >= rows.max()].sum()
    least_tau, most_tau = np.sqrt([left / rows.max() / 2, 4 / rows.min()])
    return _l1_error(shares, rows, repeats, (least_tau, most_tau))


def finite_oracle_error(x: ArrayLike, rows: ArrayLike) -> Floats:
    """The mean error of the oracle, which fits the k largest entries by least squares.

    By the paper's (26), the error is the share of the energy outside those entries, divided by
    1 − k/(m − 1). The best k < m − 1 is taken. The error is 0 once there are as many measurements
    as non-zero entries.

    Parameters
    ----------
    x : array_like, shape (..., N)
        The vectors, along the last axis.
    rows : array_like, shape (R,)
        The numbers of measurements m, each from 1 to N.

    Returns
    -------
    ndarray, shape (..., R)
        The mean of ‖Δ_oracle(Φx) − x‖² / ‖x‖² over Gaussian encoders, for each vector and m.

    Raises
    ------
    ValueError
        If a vector is zero or not finite, or if an m is out of range.

    Examples
    --------
    >>> finite_oracle_error([3, 1, 1, 1], [1, 3, 4]).round(2)
    array([1. , 0.5, 0. ])
    """
    return _for_each_vector(_oracle_error, x, rows)


def mean_oracle_error(x: Floats, rows: Integers, noise_ratio: float = 0.0) -> Floats:
    """`finite_oracle_error` for one vector, with noise of `noise_ratio` times the power of Φx."""
    return _oracle_error(_energy_shares(x), rows, noise_ratio)


def _for_each_vector(
    error: Callable[[Floats, Floats], Floats], x: ArrayLike, rows: ArrayLike
) -> Floats:
    """Check the arguments, and call `error(shares, rows)` on each vector's shares of its energy."""
    x, rows = finite_array("x", x), finite_array("rows", rows)
    if x.ndim == 0 or rows.ndim != 1 or not ((rows >= 1) & (rows <= x.shape[-1])).all():
        raise ValueError("rows must be a list of numbers from 1 to the length of the vectors")
    errors = np.empty((*x.shape[:-1], rows.size))
    for index in np.ndindex(x.shape[:-1]):
        errors[index] = error(_energy_shares(x[index]), rows)
    return errors


def _energy_shares(x: Floats) -> Floats:
    if not (largest := np.abs(x).max()):
        raise ValueError("a vector of zeros has no relative error")
    squares = (x / largest) ** 2
    return squares / squares.sum()


def _oracle_error(shares: Floats, rows: Floats | Integers, noise_ratio: float = 0.0) -> Floats:
    """The oracle's mean error at each m, given each entry's share of the vector's energy.

    The entries that the oracle leaves out act like more noise in the measurements.
    """
    rising = np.sort(shares[shares > 0])
    # lost[k] is the energy outside the k largest entries. Summing from the small end keeps digits.
    lost = np.append(np.cumsum(rising)[::-1], 0)
    # Fitting k + 1 entries is better than fitting k if m − 1 is above break_even[k], which rises.
    with np.errstate(over="ignore"):
        break_even = np.arange(rising.size) + (lost[:-1] + noise_ratio) / rising[::-1]
    errors = np.zeros(rows.size)
    is_inexact = (rows < rising.size) | (noise_ratio > 0)
    spare = rows[is_inexact] - 1
    k = np.searchsorted(break_even, spare)
    crowding = k / np.maximum(spare, 1)
    errors[is_inexact] = (lost[k] + noise_ratio * crowding) / (1 - crowding)
    return errors


def _l1_error(
    shares: Floats,
    rows: Floats,
    repeats: Integers | int = 1,
    tau_range: tuple[float, float] = (0, np.inf),
    noise_ratio: float = 0.0,
    stride: int = 1,
) -> Floats:
    """The error of ℓ¹ by state evolution at each m in `rows`, which may have any shape.

    The vector has `repeats` entries with each of these `shares` of its energy. It is easier to
    solve the equations for m given τ than for τ given m. So m is found for every τ on the grid
    within `tau_range`, and the curve through those points is interpolated.
    """
    repeats = np.full(shares.shape, repeats, dtype=np.float64)
    # With noise, mτ² is at least ν, so smaller values of τ belong to no m ≤ N.
    noise_floor = np.sqrt(noise_ratio / repeats.sum()) / 2
    least_tau, most_tau = max(tau_range[0], noise_floor), tau_range[1]
    log_tau, counts = _counts_at_each_tau(shares, repeats, least_tau, most_tau, stride)
    kept, risk = (counts @ table for table in _soft_threshold_tables())
    if noise_ratio:
        log_m, log_error = _noisy_fixed_points(log_tau, kept, risk, noise_ratio)
        return np.exp(np.interp(np.log(rows), log_m, log_error))
    log_m = _noiseless_fixed_points(kept, risk)
    # Past the last m, τ is 0 and recovery is exact: the phase transition of Donoho and Tanner.
    is_inexact = (np.log(rows) < log_m[-1]) & (rows < repeats.sum())
    return is_inexact * rows * np.exp(2 * np.interp(np.log(rows), log_m, log_tau))


def _noiseless_fixed_points(kept: Floats, risk: Floats) -> Floats:
    """For each noise level τ, return the ln m at which τ solves the noiseless equations.

    Both arguments have a row for each τ and a column for each threshold α in `_ALPHAS`. `kept` is
    the mean number of entries that survive the threshold, and `risk` is the squared error over τ².
    A solution needs both to equal m, so each row is searched for the α at which they are equal.
    """
    # The two also agree at α = 0. Dividing by α removes that root.
    imbalance = np.log(risk / kept) / _ALPHAS
    levels = np.arange(len(kept))
    below = np.minimum((imbalance[:, 1:] <= 0).sum(axis=1), _ALPHAS.size - 2)
    left, right = imbalance[levels, below], imbalance[levels, below + 1]
    weight = np.clip(left / (left - right), 0, 1)
    log_m = (1 - weight) * np.log(kept[levels, below]) + weight * np.log(kept[levels, below + 1])
    return np.maximum.accumulate(log_m)


def _noisy_fixed_points(
    log_tau: Floats, kept: Floats, risk: Floats, noise_ratio: float
) -> tuple[Floats, Floats]:
    """For each noise level τ, return ln m and the logarithm of the error, if there is noise.

    `kept` and `risk` are as in `_noiseless_fixed_points`. The threshold with the least risk is
    used. A solution has at most m non-zero entries, so a threshold that keeps more is ruled out.
    """
    noise = noise_ratio * np.exp(-2 * log_tau)
    least_risk = np.where(kept <= risk + noise[:, None], risk, risk[:, -1:]).min(axis=1)
    return np.maximum.accumulate(np.log(least_risk + noise)), np.log(least_risk) + 2 * log_tau


def _counts_at_each_tau(
    shares: Floats, repeats: Integers, least_tau: float, most_tau: float, stride: int
) -> tuple[Floats, Floats]:
    """For each noise level τ, make a histogram of the entries' ratios μ = |x|/τ.

    Return ln τ in decreasing order, and the counts, with a row for each τ and a column for each μ
    of `_soft_threshold_tables`. An entry between two values of μ is split between them in a way
    that keeps its energy.
    """
    seen = shares > np.exp(2 * _STEP * (_SMALLEST_TAU + _SMALLEST_MU))
    unseen = repeats[~seen].sum()
    if not seen.all():
        shares, repeats = shares[seen], repeats[seen]
    node = np.floor(np.log(shares) / (2 * _STEP)).astype(np.int64)
    # Without noise, nothing changes once every entry is far above τ. With noise, m goes on rising.
    lowest_tau = int(node.min()) - _LARGEST_MU
    if least_tau:
        lowest_tau = min(lowest_tau, int(np.log(least_tau) / _STEP))
    lowest_tau = max(lowest_tau, _SMALLEST_TAU)
    nodes = np.arange(lowest_tau + _SMALLEST_MU - 1, _LARGEST_TAU + _LARGEST_MU + 1)
    slot, energies = node - nodes[0], np.exp(2 * _STEP * nodes)
    histogram = np.bincount(slot, repeats, nodes.size)
    # Of the entries above each node, this many are moved up to the next, which keeps their energy.
    excess = np.bincount(slot, repeats * shares, nodes.size) / energies - histogram
    moved = np.clip(excess / np.expm1(2 * _STEP), 0, histogram)
    histogram -= np.diff(moved, prepend=0)

    log_tau = _STEP * np.arange(lowest_tau, _LARGEST_TAU + 1, dtype=np.float64)
    is_wanted = (least_tau <= np.exp(log_tau)) & (np.exp(log_tau) <= most_tau)
    # If no τ is wanted, recovery is exact, and the smallest τ shows that.
    is_wanted[0] |= not is_wanted.any()
    levels = np.flatnonzero(is_wanted)[::stride][::-1]
    counts = sliding_window_view(histogram, _LARGEST_MU - _SMALLEST_MU + 2)[levels].astype(float)
    # The first column stands for μ = 0. Entries below the second are split between those two.
    faint = np.cumsum(histogram * energies)[levels] / energies[levels + 1]
    counts[:, 0] = unseen + np.cumsum(histogram)[levels] - faint
    counts[:, 1] += faint
    # The last column also takes every entry above it.
    counts[:, -1] = np.cumsum(histogram[::-1])[::-1][levels + counts.shape[1] - 1]
    return log_tau[levels], counts


@cache
def _soft_threshold_tables() -> tuple[Floats, Floats]:
    """Tabulate `soft_threshold_statistics`, with a row for each μ and a column for each α."""
    mu = np.append(0.0, np.exp(_STEP * np.arange(_SMALLEST_MU, _LARGEST_MU + 1)))[:, None]
    return soft_threshold_statistics(mu, _ALPHAS)


def soft_threshold_statistics(mu: Floats, alpha: Floats) -> tuple[Floats, Floats]:
    """P(|μ + Z| > α) and E(η(μ + Z) − μ)², for a standard normal Z and μ ≥ 0.

    η is the soft threshold, which moves its argument towards zero by α, and stops there.
    """
    ndtr = scipy.special.ndtr
    kept, zeroed = ndtr(mu - alpha) + ndtr(-mu - alpha), ndtr(alpha - mu) - ndtr(-alpha - mu)
    edges = (alpha - mu) * np.exp(-((alpha + mu) ** 2) / 2)
    edges += (alpha + mu) * np.exp(-((alpha - mu) ** 2) / 2)
    return kept, (1 + alpha**2) * kept + mu**2 * zeroed - edges / np.sqrt(2 * np.pi)
