"""The errors that a prior leads to as N → ∞, and the rates at which least squares beats the oracle.

The oracle is told where the k largest entries of x are, and fits them by least squares. With the
best k, its error at the rate δ is H(δ). Plain least squares has the error 1 − δ.

Let Y = X² / EX² be an entry's energy relative to the mean. Fitting the entries whose Y exceeds some
*level* w keeps the fraction κ = P(Y > w) of them, and loses the energy G₂ = E[Y; Y ≤ w]. So
dG₂/dκ = −w. By equation (32), H(δ) is the least value of G₂ / (1 − κ/δ). The derivative of that
ratio vanishes where G₂ = (δ − κ)w, which gives

    E min(Y, w) = δw,    H(δ) = δw.

So each curve needs only a root in w, and no search over k. Least squares ties with the oracle where
δw = 1 − δ. Since E min(Y, w) = 1 − E(Y − w)₊, the ties are at

    δ = 1 / (1 + w),    where (1 + w) E(Y − w)₊ = 1.

We solve this for ln w, because subtracting 1 − δ from H would lose a tie at a tiny δ to rounding.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.compressibility.priors.families import Prior, Regime, check_prior
from sparselimits.numerics.arrays import Floats, fractions, real_number
from sparselimits.numerics.roots import bracketed_root

# Crossings are looked for between these values of ln w. Past w = 1e140, the probability of a
# power tail underflows.
_LOG_LEVELS = np.concatenate([np.arange(-16, 24, 0.02), np.arange(24, 322, 0.5)])
_TIE = 1e-8  # If either decoder leads by less than this, the lead is rounding error.


def best_k_term_error(prior: Prior, kappa: ArrayLike, q: float) -> Floats:
    """Return the share of a signal's ‖x‖_q^q that is lost by keeping only its κN largest entries.

    This is the paper's G_q(κ), equation (14), which holds in the limit of a long signal. The faster
    it falls with κ, the more compressible the prior is. If E|X|^q is infinite, it is 0 for every κ
    > 0, by equation (16).

    Parameters
    ----------
    prior : Prior
        The distribution of the signal's entries.
    kappa : array_like
        The fractions κ of the entries to keep, from 0 to 1.
    q : float
        The positive power of the norm. With q = 2, the result is a share of the energy.

    Returns
    -------
    ndarray, shaped like `kappa`

    Raises
    ------
    ValueError
        If `kappa` or `q` is out of range.

    Examples
    --------
    >>> from sparselimits.compressibility import Laplace
    >>> best_k_term_error(Laplace(), [0.01, 0.18], q=1).round(4)
    array([0.9439, 0.5113])
    """
    check_prior(prior)
    kappa = fractions("kappa", kappa)
    if not (q := real_number("q", q)) > 0:
        raise ValueError(f"q must be positive, not {q}")
    lost = prior.share_discarded(kappa, q) if prior.has_moment(q) else 0.0
    return np.where(kappa == 0, 1.0, np.where(kappa == 1, 0.0, lost))[()]


def oracle_error(prior: Prior, delta: ArrayLike) -> Floats:
    """Return H(δ), the relative squared error of the best oracle as N → ∞.

    The oracle is told where the k = ρm largest entries are, and fits them by least squares. By
    equation (32), H(δ) is the infimum over ρ of G₂(ρδ) / (1 − ρ).

    Parameters
    ----------
    prior : Prior
        The distribution of the signal's entries.
    delta : array_like
        Measurement rates δ = m/N, from 0 to 1.

    Returns
    -------
    ndarray, shaped like `delta`
        The errors. If the variance is infinite, they are 0 for every δ > 0.

    Raises
    ------
    ValueError
        If a rate is out of range.

    Examples
    --------
    >>> from sparselimits.compressibility import Laplace
    >>> print(oracle_error(Laplace(), 0.5).round(4))
    0.2979
    """
    check_prior(prior)
    delta = fractions("delta", delta)
    if not prior.has_moment(2):
        return np.where(delta == 0, 1.0, 0.0)[()]
    return np.where(delta == 0, 1.0, np.minimum(delta * _best_level(prior, delta), 1))[()]


def oracle_sparsity(prior: Prior, delta: ArrayLike) -> Floats:
    """Return the ρ = k/m with which the oracle attains its least error H(δ), equation (32).

    Parameters
    ----------
    prior : Prior
        The distribution of the signal's entries.
    delta : array_like
        Measurement rates δ = m/N, above 0 and at most 1.

    Returns
    -------
    ndarray, shaped like `delta`
        The best number of entries to fit, per measurement.

    Raises
    ------
    ValueError
        If the prior's variance is infinite, or a rate is out of range.
    """
    check_prior(prior)
    delta = fractions("delta", delta)
    if not prior.has_moment(2) or not delta.all():
        raise ValueError("the best rho needs a finite variance and delta > 0")
    return (prior.share_above(_magnitude(prior, _best_level(prior, delta)), 0) / delta)[()]


def oracle_rate(prior: Prior, error: float) -> float:
    """Return the least rate δ at which the oracle's error H(δ), equation (32), falls to `error`.

    Parameters
    ----------
    prior : Prior
        The distribution of the signal's entries.
    error : float
        A relative squared error, strictly between 0 and 1. An error of 0.01 is 20 dB.

    Returns
    -------
    float
        The rate. It is 0 if the variance is infinite, and 1 if no δ < 1 is enough.

    Raises
    ------
    ValueError
        If `error` is out of range.
    """
    check_prior(prior)
    if not 0 < real_number("error", error) < 1:
        raise ValueError(f"error must lie strictly between 0 and 1, not {error}")
    if not prior.has_moment(2):
        return 0.0
    level = _solve_for_level(lambda w: _rate(prior, w) * w - error, error / 2, 1e280)
    return min(float(_rate(prior, level)), 1.0)


def least_squares_ranges(prior: Prior) -> list[tuple[float, float]]:
    """Return every range of rates on which least squares strictly beats the oracle: 1 − δ < H(δ).

    Parameters
    ----------
    prior : Prior
        The distribution of the signal's entries.

    Returns
    -------
    list of (float, float)
        The ends of each range, in increasing order. An end below 1e-140 is given as 0.

    Notes
    -----
    For a sample of n values, the smallest value alone makes least squares win just short of δ = 1.
    So a range narrower than both 1/n and 0.01 is left out, unless it starts at 0.

    Examples
    --------
    >>> from sparselimits.compressibility import PowerTail
    >>> np.round(least_squares_ranges(PowerTail(4, 4.8)), 3)
    array([[0.019, 0.439]])
    """
    check_prior(prior)
    if not prior.has_moment(2):
        return []
    levels = np.exp(_LOG_LEVELS)
    lead = _oracle_lead(prior, levels)
    decided = np.abs(lead) > _TIE
    if not decided.any():
        return []
    levels, loses = levels[decided], lead[decided] < 0
    changes = np.flatnonzero(np.diff(loses))
    crossings = _solve_for_level(
        lambda w: _oracle_lead(prior, w), levels[changes], levels[changes + 1]
    )
    # δ = 1 / (1 + w) at a crossing, so the largest w is the smallest δ.
    ends = (1 / (1 + crossings[::-1])).tolist()
    if loses[-1]:
        ends.insert(0, 0.0)
    if loses[0]:
        ends.append(1.0)
    ranges = zip(ends[::2], ends[1::2], strict=True)
    return [(low, high) for low, high in ranges if low == 0 or high - low > prior.resolution]


def critical_undersampling(prior: Prior) -> float:
    """Return δ₀ of Theorem 5: least squares beats the oracle at every rate 0 < δ < δ₀.

    Parameters
    ----------
    prior : Prior
        The distribution of the signal's entries.

    Returns
    -------
    float
        δ₀. It is 0 if least squares does not win as δ → 0, or wins only below 1e-140.

    Examples
    --------
    >>> from sparselimits.compressibility import GeneralizedGaussian, Laplace
    >>> round(critical_undersampling(Laplace()), 4)
    0.1487
    >>> print(f"{critical_undersampling(GeneralizedGaussian(0.1)):.3g}")
    2.26e-14
    """
    check_prior(prior)
    if prior.regime != Regime.FINITE_FOURTH_MOMENT and prior.tail_exponent != 5:
        return 0.0  # By equation (39), the oracle wins as δ → 0.
    return next((high for low, high in least_squares_ranges(prior) if low == 0), 0.0)


def _magnitude(prior: Prior, level: Floats) -> Floats:
    """Return the |x| at which Y = X² / EX² equals the level."""
    with np.errstate(over="ignore"):
        return prior.norm(2) * np.sqrt(level)


def _rate(prior: Prior, level: Floats) -> Floats:
    """Return the rate at which this level w is the oracle's best: δ = E min(Y, w) / w."""
    t = _magnitude(prior, level)
    return prior.share_below(t, 2) / level + prior.share_above(t, 0)


def _best_level(prior: Prior, delta: Floats) -> Floats:
    """Return the level w that solves E min(Y, w) = δw.

    It lies between 1/δ and the value that Y exceeds with probability δ.
    """
    delta = np.maximum(delta, 1e-300)
    quantile = (prior.threshold(delta) / prior.norm(2)) ** 2
    inside = (quantile > 0) & (delta < 1)
    level = np.array(quantile)
    level[inside] = _solve_for_level(
        lambda w, target: _rate(prior, w) / target - 1,
        quantile[inside] / 2,
        2 / delta[inside],
        delta[inside],
    )
    return level


def _oracle_lead(prior: Prior, level: Floats) -> Floats:
    """Return a number that is positive if the oracle beats least squares where w is its best level.

    The number is (1 + w) E(Y − w)₊ − 1. For w < 1 that difference loses its digits, so it is
    divided by w², which gives (1 + w) E(w − Y)₊ / w² − 1.
    """
    t = _magnitude(prior, level)
    excess = prior.share_above(t, 2) - level * prior.share_above(t, 0)
    shortfall = level * prior.share_below(t, 0) - prior.share_below(t, 2)
    return (1 + level) * np.where(level < 1, shortfall / level**2, excess) - 1


def _solve_for_level(
    equation: Callable[..., Floats], low: ArrayLike, high: ArrayLike, *args: Floats
) -> Floats:
    """Solve an equation for w, working in ln w because levels span hundreds of decades."""
    return np.exp(
        bracketed_root(
            lambda log_level, *rest: equation(np.exp(log_level), *rest),
            np.log(low),
            np.log(high),
            *args,
        )
    )
