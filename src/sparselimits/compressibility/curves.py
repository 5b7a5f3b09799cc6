"""The large-N curves of a prior: G_q, the oracle's error H, and where least squares beats it.

With Y = X² / EX², the oracle does best by keeping the entries with Y above a level w. At that
optimum δ = E min(Y, w) / w and H(δ) = δw, so no search over ρ is needed. The derivation is in
docs/replication.md.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.compressibility.priors.families import Prior, Regime, check_prior
from sparselimits.numerics.arrays import Floats, fractions, real_number
from sparselimits.numerics.roots import bracketed_root

# Where crossings are looked for, in ln w. Past w = 1e140 a power tail's mass underflows.
_LOG_LEVELS = np.concatenate([np.arange(-16, 24, 0.02), np.arange(24, 322, 0.5)])
_TIE = 1e-8  # a smaller lead of either decoder is rounding


def best_k_term_error(prior: Prior, kappa: ArrayLike, q: float) -> Floats:
    """G_q(κ), equation (14): the share of ‖x‖_q^q lost by keeping the largest κN entries.

    It is 0 for every κ > 0 where E|X|^q is infinite, equation (16).
    """
    check_prior(prior)
    kappa = fractions("kappa", kappa)
    if not (q := real_number("q", q)) > 0:
        raise ValueError(f"q must be positive, not {q}")
    lost = prior.share_discarded(kappa, q) if prior.has_moment(q) else 0.0
    return np.where(kappa == 0, 1.0, np.where(kappa == 1, 0.0, lost))[()]


def oracle_error(prior: Prior, delta: ArrayLike) -> Floats:
    """H(δ) = inf over ρ of G₂(ρδ) / (1 − ρ), equation (32)."""
    check_prior(prior)
    delta = fractions("delta", delta)
    if not prior.has_moment(2):
        return np.where(delta == 0, 1.0, 0.0)[()]
    return np.where(delta == 0, 1.0, np.minimum(delta * _best_level(prior, delta), 1))[()]


def oracle_sparsity(prior: Prior, delta: ArrayLike) -> Floats:
    """The ρ = k/m that attains H(δ), for δ > 0."""
    check_prior(prior)
    delta = fractions("delta", delta)
    if not prior.has_moment(2) or not delta.all():
        raise ValueError("the best rho needs a finite variance and delta > 0")
    return (prior.share_above(_magnitude(prior, _best_level(prior, delta)), 0) / delta)[()]


def oracle_rate(prior: Prior, error: float) -> float:
    """The smallest δ with H(δ) ≤ error; 0 if any δ will do, and 1 if no δ < 1 does."""
    check_prior(prior)
    if not 0 < real_number("error", error) < 1:
        raise ValueError(f"error must lie strictly between 0 and 1, not {error}")
    if not prior.has_moment(2):
        return 0.0
    level = _solve_for_level(lambda w: _rate(prior, w) * w - error, error / 2, 1e280)
    return min(float(_rate(prior, level)), 1.0)


def least_squares_ranges(prior: Prior) -> list[tuple[float, float]]:
    """Every range of δ on which least squares strictly beats the oracle: 1 − δ < H(δ).

    An end below 1e-140 is reported as 0. A sample's smallest value alone makes least squares win
    just short of δ = 1, so ranges narrower than `prior.resolution` are left out.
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
    """δ₀ of Theorem 5: least squares beats the oracle on all of 0 < δ < δ₀.

    It is 0.0 where least squares does not win as δ → 0, or wins only below 1e-140.
    """
    check_prior(prior)
    if prior.regime != Regime.FINITE_FOURTH_MOMENT and prior.tail_exponent != 5:
        return 0.0  # equation (39)
    return next((high for low, high in least_squares_ranges(prior) if low == 0), 0.0)


def _magnitude(prior: Prior, level: Floats) -> Floats:
    with np.errstate(over="ignore"):
        return prior.norm(2) * np.sqrt(level)


def _rate(prior: Prior, level: Floats) -> Floats:
    """δ = E min(Y, w) / w."""
    t = _magnitude(prior, level)
    return prior.share_below(t, 2) / level + prior.share_above(t, 0)


def _best_level(prior: Prior, delta: Floats) -> Floats:
    """The w with E min(Y, w) = δw. It lies between the δ-quantile of Y and 1/δ."""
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
    """Positive where the oracle wins: (1 + w) E(Y − w)₊ − 1.

    That cancels for small w, where it equals w² times (1 + w) E(w − Y)₊ / w² − 1.
    """
    t = _magnitude(prior, level)
    excess = prior.share_above(t, 2) - level * prior.share_above(t, 0)
    shortfall = level * prior.share_below(t, 0) - prior.share_below(t, 2)
    return (1 + level) * np.where(level < 1, shortfall / level**2, excess) - 1


def _solve_for_level(
    equation: Callable[..., Floats], low: ArrayLike, high: ArrayLike, *args: Floats
) -> Floats:
    """Solve in ln w, as the levels span hundreds of decades."""
    return np.exp(
        bracketed_root(
            lambda log_level, *rest: equation(np.exp(log_level), *rest),
            np.log(low),
            np.log(high),
            *args,
        )
    )
