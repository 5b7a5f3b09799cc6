import numpy as np
import pytest
from known_tails import known_exponent
from scipy import optimize, special, stats
from scipy.stats._distr_params import distcont

from sparselimits.compressibility import (
    BreakEven,
    Empirical,
    GeneralizedGaussian,
    Laplace,
    PowerTail,
    ScipyPrior,
    best_k_term_error,
    critical_undersampling,
    expected_order_statistics,
    l1_limit,
    least_squares_ranges,
    oracle_error,
)

GRID = np.array([0.001, 0.05, 0.3, 0.7, 0.95])
SLOW_OR_REFUSED = {"ksone", "kstwo", "levy_stable", "studentized_range", "vonmises"}
EXTREME = [
    ("gamma", (0.001,)),
    ("invgauss", (1e6,)),  # a power for twelve decades, and then a cutoff
    ("crystalball", (10, 3.5)),  # the reverse
    ("lognorm", (10,)),
    ("weibull_min", (0.05,)),
    ("gennorm", (0.02,)),
    ("gennorm", (1e4,)),
    ("t", (0.1,)),
    ("t", (1e5,)),
    ("nct", (140, 1)),
    ("burr12", (100, 0.02)),
    ("fisk", (0.05,)),
    ("genpareto", (0.001,)),
    *(("tukeylambda", (lam,)) for lam in (-2, -0.5, -0.3, -0.25, -0.1, 0)),
]


@pytest.mark.parametrize(
    ("name", "shapes"), [each for each in distcont if each[0] not in SLOW_OR_REFUSED] + EXTREME
)
def test_every_family_has_its_known_tail(name, shapes):
    prior, s = ScipyPrior(getattr(stats, name)(*shapes)), known_exponent(name, shapes)
    assert prior.tail_exponent == pytest.approx(s, rel=1e-4)
    assert prior.regime == prior.regime.of(s)


@pytest.mark.parametrize(
    ("distribution", "ours"),
    [
        (stats.laplace(scale=1e-90), Laplace()),
        (stats.expon(), Laplace()),
        (stats.norm(scale=1e7), GeneralizedGaussian(2)),
        (stats.Normal(), GeneralizedGaussian(2)),
        (stats.gennorm(0.3), GeneralizedGaussian(0.3)),
        (stats.gennorm(0.05), GeneralizedGaussian(0.05)),
        (stats.t(6), PowerTail(2, 7)),
        (stats.t(4), PowerTail(2, 5)),
        (stats.t(2.01), PowerTail(2, 3.01)),
        (stats.t(2), PowerTail(2, 3)),
        (stats.cauchy(), PowerTail(2, 2)),
        (stats.lomax(5), PowerTail(1, 6)),
        (stats.burr12(2, 2), BreakEven()),
    ],
)
def test_scipy_distributions_match_closed_forms(distribution, ours):
    prior = ScipyPrior(distribution)
    assert prior.tail_exponent == pytest.approx(ours.tail_exponent)
    assert prior.regime == ours.regime
    curves = [
        lambda p: best_k_term_error(p, GRID, 1),
        lambda p: oracle_error(p, GRID),
        lambda p: np.ravel(least_squares_ranges(p)),
        lambda p: p.has_moment(2) and l1_limit(p, 0.3),
        lambda p: np.divide(*expected_order_statistics(p, 1000, [2, 500])),
    ]
    for curve in curves:
        assert curve(prior) == pytest.approx(curve(ours))


@pytest.mark.parametrize("a", [0.03, 0.01])
def test_a_gamma_with_a_sharp_pole(a):
    def lead(w):
        t = np.sqrt(w * a * (a + 1))
        return (1 + w) * (special.gammaincc(a + 2, t) - w * special.gammaincc(a, t)) - 1

    prior = ScipyPrior(stats.gamma(a))
    assert critical_undersampling(prior) == pytest.approx(1 / (1 + optimize.brentq(lead, 10, 1e6)))
    assert best_k_term_error(prior, 0.5, 2) < l1_limit(prior, 0.5) < l1_limit(prior, 0.1)
    assert prior.threshold(GRID) == pytest.approx(special.gammainccinv(a, GRID), rel=1e-5, abs=0)


@pytest.mark.parametrize(
    "distribution",
    [
        stats.uniform(-1, 3),
        stats.norm(3, 0.5),
        stats.beta(0.4, 0.6, loc=-0.2),
        stats.beta(0.1, 0.1),
        stats.gamma(0.5, -1),
        stats.dgamma(0.2, 1),
        stats.skewnorm(5),
        stats.triang(0.3, loc=-1, scale=4),
        stats.rv_histogram(([5, 0, 90, 1, 0, 4], [-3, -2, 0.1, 0.2, 1, 7, 7.01]), density=False),
        stats.rv_histogram(([5, 1, 3], [-3, -2, 0.1, 1]), density=False)(1, 2),
    ],
)
def test_skewed_shifted_and_bounded_match_their_quantiles(distribution):
    prior = ScipyPrior(distribution)
    quantiles = Empirical(distribution.ppf((np.arange(100_000) + 0.5) / 100_000))
    assert oracle_error(prior, GRID) == pytest.approx(oracle_error(quantiles, GRID), abs=3e-4)
    assert critical_undersampling(prior) == pytest.approx(
        critical_undersampling(quantiles), abs=1e-3
    )
    assert prior.norm(2) ** 2 == pytest.approx(distribution.moment(2))
    draws = np.abs(prior.sample(np.random.default_rng(0), 4000))
    assert stats.kstest(draws, quantiles.magnitudes).statistic < 0.04


def test_no_part_of_a_mixture_is_missed():
    rare = stats.Mixture([stats.Normal(), stats.Normal(mu=1e4)], weights=[1 - 1e-6, 1e-6])
    assert ScipyPrior(rare).norm(2) ** 2 == pytest.approx(101)
    faint = stats.make_distribution(stats.t)(df=3) * 1e-6
    assert ScipyPrior(stats.Mixture([stats.Normal(), faint])).tail_exponent == 4


class LogarithmicTail(stats.rv_continuous):
    """P(X > x) = 1 / (1 + ln x): heavier than every power."""

    def _pdf(self, x):
        return 1 / x / (1 + np.log(x)) ** 2

    def _ppf(self, p):
        return np.exp(p / (1 - p))


@pytest.mark.parametrize(
    ("distribution", "message"),
    [
        (LogarithmicTail(a=1), "cannot tell"),
        (stats.vonmises(2), "cannot tell"),
        (stats.studentized_range(3, 10), "cannot tell"),
        (stats.lognorm(30), "further out"),
        (stats.poisson(2), "continuous"),
        (stats.t, "parameters"),
        (stats.t(-1), "parameters"),
        (stats.t([3, 4]), "parameters"),
    ],
)
def test_what_cannot_be_judged_is_refused(distribution, message):
    with pytest.raises(ValueError, match=message):
        ScipyPrior(distribution)


@pytest.mark.parametrize(("loc", "scale"), [(0, 1), (-5, 0.3)])
def test_a_histogram_keeps_its_faint_lone_bins(loc, scale):
    counts = np.zeros(20_000)
    counts[[0, 7_777, 15_001, -1]] = 1
    counts[100:600] = np.random.default_rng(0).integers(10**6, size=500)
    edges = np.arange(20_001.0) - 350
    prior = ScipyPrior(stats.rv_histogram((counts, edges), density=False)(loc, scale))
    fourth_powers = np.diff((loc + scale * edges) ** 5) / (5 * scale)
    assert prior.norm(4) ** 4 == pytest.approx(np.average(fourth_powers, weights=counts), rel=1e-9)
