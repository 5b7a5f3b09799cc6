"""The paper's priors. Every result depends on the magnitude |X| alone, and not on its scale."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
import scipy
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats, check_type, real_number
from sparselimits.numerics.limits import TAU_RANGE

# Below e^-600 an argument is about to underflow, and the first term of the series is exact.
_LOG_TINY = -600.0
_LOG_HUGE = 690.0  # a draw is cut off here, short of overflow; that matters only as s → 1
_LOG_SMALL_QUANTILE = -50.0  # below this, the first term of a beta quantile's series is exact
_LOGITS = np.linspace(30, -36, 1321)  # of κ, from 1 − 1e-13 down to 2e-16


class Regime(StrEnum):
    """The three columns of Table 1."""

    INFINITE_VARIANCE = "infinite variance"
    INFINITE_FOURTH_MOMENT = "infinite fourth moment"
    FINITE_FOURTH_MOMENT = "finite fourth moment"

    @classmethod
    def of(cls, tail_exponent: float) -> "Regime":
        if tail_exponent <= 3:
            return cls.INFINITE_VARIANCE
        return cls.INFINITE_FOURTH_MOMENT if tail_exponent <= 5 else cls.FINITE_FOURTH_MOMENT

    @property
    def column(self) -> int:
        return list(Regime).index(self) + 1


class Prior(ABC):
    """The distribution of the independent entries X of a signal."""

    @property
    def tail_exponent(self) -> float:
        """The s with p(x) ~ |x|^−s far out; infinite for a tail lighter than every power."""
        return np.inf

    @property
    def regime(self) -> Regime:
        return Regime.of(self.tail_exponent)

    @property
    def resolution(self) -> float:
        """The width below which a range of δ is an accident of sampling."""
        return 0.0

    def has_moment(self, q: float) -> bool:
        return q + 1 < self.tail_exponent

    @abstractmethod
    def norm(self, q: float) -> float:
        """(E|X|^q)^(1/q), for a finite moment."""

    @abstractmethod
    def share_below(self, t: Floats, q: float) -> Floats:
        """E[|X|^q; |X| ≤ t] / E|X|^q. With q = 0 it is the distribution function of |X|."""

    @abstractmethod
    def share_above(self, t: Floats, q: float) -> Floats:
        """1 − share_below, accurate where it is tiny."""

    @abstractmethod
    def threshold(self, kappa: Floats) -> Floats:
        """The magnitude that a fraction κ of the entries exceed."""

    @abstractmethod
    def sample(self, rng: np.random.Generator, size: int | tuple[int, ...]) -> Floats:
        """Independent draws of X."""

    def share_discarded(self, kappa: Floats, q: float) -> Floats:
        """The share of E|X|^q outside the largest fraction κ of the entries."""
        return self.share_below(self.threshold(kappa), q)

    def magnitude_rule(self) -> tuple[Floats, Floats]:
        """Rising nodes, and weights, for the mean of a bounded g(|X|): trapezoids in logit κ."""
        kappa = scipy.special.expit(_LOGITS)
        return self.threshold(kappa), kappa * (1 - kappa) / (kappa * (1 - kappa)).sum()


def check_prior(prior: object) -> None:
    check_type("prior", prior, Prior, "a Prior, such as Laplace() or ScipyPrior(distribution)")


class SymmetricPrior(Prior):
    """A prior with a density in closed form that is even in x."""

    @abstractmethod
    def log_density(self, x: Floats) -> Floats:
        """ln p(x)."""


@dataclass(frozen=True)
class GeneralizedGaussian(SymmetricPrior):
    """p(x) ∝ exp(−|x|^τ), equation (37). |X|^τ has the gamma distribution of shape 1/τ."""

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
    """p(x) = exp(−|x|) / 2, equation (5)."""

    tau: float = field(default=1.0, init=False, repr=False)


class _BetaPrimePower(SymmetricPrior):
    """A prior for which |X|^power has the beta prime distribution with shapes a and b."""

    @abstractmethod
    def _shapes(self, q: float) -> tuple[float, float, float]:
        """power, a and b, for the density weighted by |x|^q."""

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
        # With v = u / (1 + u), ln u = ln v − ln(1 − v); each is found from its own small side.
        log_v = _log_beta_quantile(a, b, 1 - kappa, kappa)
        return _exp((log_v - _log_beta_quantile(b, a, kappa, 1 - kappa)) / power)

    def sample(self, rng: np.random.Generator, size: int | tuple[int, ...]) -> Floats:
        power, a, b = self._shapes(0)
        log_ratio = _log_gamma_draws(rng, a, size) - _log_gamma_draws(rng, b, size)
        return draw_signs(rng, size) * np.exp(np.minimum(log_ratio / power, _LOG_HUGE))


@dataclass(frozen=True)
class PowerTail(_BetaPrimePower):
    """p(x) ∝ (1 + |x|^τ)^(−s/τ), equation (38): generalized Pareto at τ = 1, Student at τ = 2."""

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
    """p₀(x) = 2|x| / (x² + 1)³, equation (33), for which the oracle ties with least squares."""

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
    """Gamma(a) = Gamma(a + 1) · U^(1/a), whose logarithm does not underflow for small a."""
    return np.log(rng.gamma(shape + 1, size=size)) - rng.standard_exponential(size) / shape


def _beta_prime_cdf(a: float, b: float, log_u: Floats) -> Floats:
    """I_v(a, b) at v = u / (1 + u), worked out from whichever of v and 1 − v is small."""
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
    special = scipy.special
    series = (_log(below) + np.log(a) + special.betaln(a, b)) / a
    v = np.where(below < 0.5, special.betaincinv(a, b, below), special.betainccinv(a, b, above))
    return np.where(series < _LOG_SMALL_QUANTILE, series, _log(v))
