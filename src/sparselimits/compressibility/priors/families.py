"""What every prior provides, and the paper's four families of priors.

The paper's results depend only on the magnitude |X| of an entry, and not on its scale or sign.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
import scipy
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats, check_type, real_number
from sparselimits.numerics.limits import TAU_RANGE

# Below e^-600, the argument of an incomplete gamma or beta function is about to underflow. The
# first term of the function's series is exact there, and is used instead.
_LOG_TINY = -600.0
_LOG_HUGE = 690.0  # Draws are capped at e^690, short of overflow. That matters only as s → 1.
# Below e^-25, two terms of a beta quantile's series are exact. SciPy's inverse must not be used
# there, because for some shapes it is wrong or NaN from about e^-32 down.
_LOG_SMALL_QUANTILE = -25.0
_LOGITS = np.linspace(30, -36, 1321)  # ln(κ / (1 − κ)), for κ from 1 − 1e-13 down to 2e-16


class Regime(StrEnum):
    """The three kinds of prior in the columns of the paper's Table 1.

    With an infinite variance, the error of ℓ¹ tends to 0 at any rate. With a finite fourth moment,
    least squares beats even the oracle at low rates. In between, it does not.
    """

    INFINITE_VARIANCE = "infinite variance"
    INFINITE_FOURTH_MOMENT = "infinite fourth moment"
    FINITE_FOURTH_MOMENT = "finite fourth moment"

    @classmethod
    def of(cls, tail_exponent: float) -> "Regime":
        """Return the regime of a prior whose density falls as |x|^−`tail_exponent`."""
        if tail_exponent <= 3:
            return cls.INFINITE_VARIANCE
        return cls.INFINITE_FOURTH_MOMENT if tail_exponent <= 5 else cls.FINITE_FOURTH_MOMENT

    @property
    def column(self) -> int:
        """The number of the regime's column in Table 1, from 1 to 3."""
        return list(Regime).index(self) + 1


class Prior(ABC):
    """The distribution of the independent entries X of a signal.

    This is the base class of all priors. To use a distribution of your own, wrap it in
    `ScipyPrior`, or a sample of it in `Empirical`. The methods take and return NumPy arrays,
    element by element, and do not check their arguments.
    """

    @property
    def tail_exponent(self) -> float:
        """The s with p(x) ~ |x|^−s for large |x|; infinite for a tail lighter than any power."""
        return np.inf

    @property
    def regime(self) -> Regime:
        """The column of the paper's Table 1 to which the prior belongs."""
        return Regime.of(self.tail_exponent)

    @property
    def resolution(self) -> float:
        """The width of the narrowest range of rates that `least_squares_ranges` reports.

        For a finite sample, least squares can beat the oracle on a very narrow range of δ merely
        because of one value. A prior with a density has no such ranges, so its resolution is 0.
        """
        return 0.0

    def has_moment(self, q: float) -> bool:
        """Say whether E|X|^q is finite."""
        return q + 1 < self.tail_exponent

    @abstractmethod
    def norm(self, q: float) -> float:
        """Return (E|X|^q)^(1/q), for a q > 0 whose moment is finite."""

    @abstractmethod
    def share_below(self, t: Floats, q: float) -> Floats:
        """Return the share of E|X|^q that comes from |X| ≤ t. For q = 0 that is P(|X| ≤ t)."""

    @abstractmethod
    def share_above(self, t: Floats, q: float) -> Floats:
        """Return 1 − `share_below`, computed so that it keeps its digits where it is tiny."""

    @abstractmethod
    def threshold(self, kappa: Floats) -> Floats:
        """Return the magnitude that a fraction κ of the entries exceed."""

    @abstractmethod
    def sample(self, rng: np.random.Generator, size: int | tuple[int, ...]) -> Floats:
        """Return independent draws of X from the generator `rng`, in an array of this size."""

    def share_discarded(self, kappa: Floats, q: float) -> Floats:
        """Return the share of E|X|^q that lies outside the largest fraction κ of the entries."""
        return self.share_below(self.threshold(kappa), q)

    def magnitude_rule(self) -> tuple[Floats, Floats]:
        """Return increasing nodes t and weights w such that E g(|X|) ≈ Σ w g(t), for a bounded g.

        By default this is the trapezoid rule in the logit of κ = P(|X| > t).
        """
        kappa = scipy.special.expit(_LOGITS)
        return self.threshold(kappa), kappa * (1 - kappa) / (kappa * (1 - kappa)).sum()


def check_prior(prior: object) -> None:
    check_type("prior", prior, Prior, "a Prior, such as Laplace() or ScipyPrior(distribution)")


class SymmetricPrior(Prior):
    """A prior with a density in closed form that is even in x."""

    @abstractmethod
    def log_density(self, x: Floats) -> Floats: ...


@dataclass(frozen=True)
class GeneralizedGaussian(SymmetricPrior):
    """The prior p(x) ∝ exp(−|x|^τ), equation (37). All of its moments are finite.

    Parameters
    ----------
    tau : float
        The shape τ, from 0.02 to 100. It is 1 for Laplace and 2 for a Gaussian, and a smaller τ
        gives a sharper peak and a heavier tail.

    Raises
    ------
    ValueError
        If `tau` is out of range.

    Notes
    -----
    The methods use the fact that |X|^τ has the gamma distribution of shape 1/τ.
    """

    tau: float

    def __post_init__(self) -> None:
        _check_tau(self.tau)

    def log_density(self, x: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return -(np.abs(x) ** self.tau) - np.log(2) - scipy.special.gammaln(1 + 1 / self.tau)

    def norm(self, q: float) -> float:
        gammaln = scipy.special.gammaln
        return np.exp((gammaln((q + 1) / self.tau) - gammaln(1 / self.tau)) / q)

    def share_below(self, t: Floats, q: float) -> Floats:
        shape, log_u = (q + 1) / self.tau, self.tau * _log(t)
        series = np.exp(shape * np.minimum(log_u, 0) - scipy.special.gammaln(shape + 1))
        return np.where(log_u < _LOG_TINY, series, scipy.special.gammainc(shape, _exp(log_u)))

    def share_above(self, t: Floats, q: float) -> Floats:
        log_u = self.tau * _log(t)
        upper = scipy.special.gammaincc((q + 1) / self.tau, _exp(log_u))
        return np.where(log_u < _LOG_TINY, 1 - self.share_below(t, q), upper)

    def threshold(self, kappa: Floats) -> Floats:
        shape = 1 / self.tau
        u = scipy.special.gammainccinv(shape, kappa)
        return np.where(_log(u) < _LOG_TINY, (1 - kappa) * scipy.special.gamma(1 + shape), u**shape)

    def sample(self, rng: np.random.Generator, size: int | tuple[int, ...]) -> Floats:
        return draw_signs(rng, size) * np.exp(_log_gamma_draws(rng, 1 / self.tau, size) / self.tau)


@dataclass(frozen=True)
class Laplace(GeneralizedGaussian):
    """The prior p(x) = exp(−|x|) / 2, equation (5), for which ℓ¹ finds the most probable x."""

    tau: float = field(default=1.0, init=False, repr=False)


class _BetaPrimePower(SymmetricPrior):
    """A prior for which some power of |X| has a beta prime distribution.

    That is the distribution of V / (1 − V), where V is Beta(a, b).
    """

    @abstractmethod
    def _shapes(self, q: float) -> tuple[float, float, float]:
        """Return (c, a, b) such that |X|^c is beta prime with the shapes a and b.

        Here X has the density proportional to |x|^q p(x), which for q = 0 is the prior itself.
        """

    def log_density(self, x: Floats) -> Floats:
        power, a, b = self._shapes(0)
        rise = scipy.special.xlogy(round(power * a - 1, 12), np.abs(x))
        fall = (a + b) * np.logaddexp(0, power * _log(np.abs(x)))
        return rise - fall + np.log(power / 2) - scipy.special.betaln(a, b)

    def norm(self, q: float) -> float:
        betaln = scipy.special.betaln
        return np.exp((betaln(*self._shapes(q)[1:]) - betaln(*self._shapes(0)[1:])) / q)

    def share_below(self, t: Floats, q: float) -> Floats:
        power, a, b = self._shapes(q)
        return _beta_prime_cdf(a, b, power * _log(t))

    def share_above(self, t: Floats, q: float) -> Floats:
        power, a, b = self._shapes(q)
        return _beta_prime_cdf(b, a, -power * _log(t))

    def threshold(self, kappa: Floats) -> Floats:
        power, a, b = self._shapes(0)
        # The threshold's power is v / (1 − v), for a quantile v of Beta(a, b). 1 − v is found as a
        # quantile of Beta(b, a), because the subtraction would lose its digits.
        log_v = _log_beta_quantile(a, b, 1 - kappa, kappa)
        return _exp((log_v - _log_beta_quantile(b, a, kappa, 1 - kappa)) / power)

    def sample(self, rng: np.random.Generator, size: int | tuple[int, ...]) -> Floats:
        power, a, b = self._shapes(0)
        log_ratio = _log_gamma_draws(rng, a, size) - _log_gamma_draws(rng, b, size)
        return draw_signs(rng, size) * np.exp(np.minimum(log_ratio / power, _LOG_HUGE))


@dataclass(frozen=True)
class PowerTail(_BetaPrimePower):
    """The prior p(x) ∝ (1 + |x|^τ)^(−s/τ), equation (38), whose tail falls as |x|^−s.

    Parameters
    ----------
    tau : float
        The shape τ of the peak, from 0.02 to 100. It is 1 for the generalized Pareto distribution,
        and 2 for Student's t with s − 1 degrees of freedom, up to scale.
    s : float
        The tail exponent, above 1. E|X|^q is finite for q < s − 1.

    Raises
    ------
    ValueError
        If `tau` or `s` is out of range.

    Examples
    --------
    >>> print(PowerTail(1, 2.69).regime)
    infinite variance
    """

    tau: float
    s: float

    def __post_init__(self) -> None:
        _check_tau(self.tau)
        if not real_number("s", self.s) > 1:
            raise ValueError(f"s must be above 1, not {self.s}")

    @property
    def tail_exponent(self) -> float:
        return self.s

    def _shapes(self, q: float) -> tuple[float, float, float]:
        return self.tau, (q + 1) / self.tau, (self.s - q - 1) / self.tau


@dataclass(frozen=True)
class BreakEven(_BetaPrimePower):
    """The prior p₀(x) = 2|x| / (x² + 1)³, equation (33).

    For this prior, the oracle ties with least squares at every rate.
    """

    @property
    def tail_exponent(self) -> float:
        return 5.0

    def _shapes(self, q: float) -> tuple[float, float, float]:
        return 2.0, 1 + q / 2, 2 - q / 2


def _check_tau(tau: float) -> None:
    if not TAU_RANGE[0] <= real_number("tau", tau) <= TAU_RANGE[1]:
        raise ValueError(f"tau must be from {TAU_RANGE[0]} to {TAU_RANGE[1]:g}, not {tau}")


def _log(t: ArrayLike) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(t)


def _exp(t: ArrayLike) -> Floats:
    with np.errstate(over="ignore"):
        return np.exp(t)


def draw_signs(rng: np.random.Generator, size: int | tuple[int, ...]) -> Floats:
    return 2.0 * rng.integers(2, size=size) - 1


def _log_gamma_draws(rng: np.random.Generator, shape: float, size: int | tuple[int, ...]) -> Floats:
    """Return the logarithms of draws from the gamma distribution of this shape a.

    For a small a the draws themselves underflow, so this uses Gamma(a) = Gamma(a + 1) · U^(1/a),
    where U is uniform.
    """
    return np.log(rng.gamma(shape + 1, size=size)) - rng.standard_exponential(size) / shape


def _beta_prime_cdf(a: float, b: float, log_u: Floats) -> Floats:
    """Return the distribution function of the beta prime distribution at u, given ln u.

    It is the incomplete beta function I_v(a, b) at v = u / (1 + u). To keep its digits, it is
    worked out from the smaller of v and 1 − v.
    """
    special = scipy.special
    low = log_u <= 0
    log_small = -np.logaddexp(0, np.abs(log_u))
    first, second = np.where(low, a, b), np.where(low, b, a)
    series = _exp(first * log_small - np.log(first) - special.betaln(a, b))
    tiny = log_small < _LOG_TINY
    near = np.asarray(np.where(tiny, series, special.betainc(first, second, np.exp(log_small))))
    share = np.where(low, near, 1 - near)
    cancelled = ~low & ~tiny & (near > 0.99)
    return special.betaincc(b, a, np.exp(log_small), out=share, where=cancelled)


def _log_beta_quantile(a: float, b: float, below: Floats, above: Floats) -> Floats:
    """Return ln v for the v that has the probabilities `below` and `above` it under Beta(a, b).

    The two sum to 1. Both are given because only the smaller one is accurate.
    """
    special = scipy.special
    v = np.where(below < 0.5, special.betaincinv(a, b, below), special.betainccinv(a, b, above))
    # 1 − v is a quantile of Beta(b, a), so one series serves both ends. It is NaN in between.
    near_zero, near_one = _log_small_quantile(a, b, below), _log_small_quantile(b, a, above)
    log_v = np.where(np.isnan(near_one), _log(v), -np.exp(near_one))
    return np.where(np.isnan(near_zero), log_v, near_zero)


def _log_small_quantile(a: float, b: float, below: Floats) -> Floats:
    """Return ln v for the v that has the probability `below` under Beta(a, b), if v is tiny.

    This inverts I_v(a, b) ≈ v^a (1 − a(b − 1)v / (a + 1)) / (a B(a, b)). The result is NaN where v
    is too large for that.
    """
    first = (_log(below) + np.log(a) + scipy.special.betaln(a, b)) / a
    first = np.where(first < _LOG_SMALL_QUANTILE, first, np.nan)
    return first + (b - 1) / (a + 1) * np.exp(first)
