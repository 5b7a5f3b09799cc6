import numpy as np
import pytest
from scipy import stats

from sparselimits.compressibility import (
    Empirical,
    GeneralizedGaussian,
    Laplace,
    PowerTail,
    Regime,
    ScipyPrior,
    best_k_term_error,
    critical_undersampling,
    least_squares_ranges,
    oracle_error,
    tail_exponent_of,
)
from sparselimits.compressibility.tails import fit_generalized_gaussian, fit_power_tail

GRID = np.array([0.001, 0.05, 0.3, 0.7, 0.95])


@pytest.mark.parametrize(
    ("distribution", "ours"),
    [
        (stats.laplace(scale=1e-9), Laplace()),
        (stats.expon(), Laplace()),
        (stats.norm(scale=1e7), GeneralizedGaussian(2)),
        (stats.gennorm(0.3), GeneralizedGaussian(0.3)),
        (stats.t(6), PowerTail(2, 7)),
        (stats.t(4), PowerTail(2, 5)),
        (stats.t(2.1), PowerTail(2, 3.1)),
        (stats.t(2), PowerTail(2, 3)),
        (stats.cauchy(), PowerTail(2, 2)),
        (stats.lomax(5), PowerTail(1, 6)),
    ],
)
def test_scipy_distributions_match_closed_forms(distribution, ours):
    prior = ScipyPrior(distribution)
    assert prior.tail_exponent == pytest.approx(ours.tail_exponent)
    assert prior.regime == ours.regime
    assert best_k_term_error(prior, GRID, 1) == pytest.approx(best_k_term_error(ours, GRID, 1))
    assert oracle_error(prior, GRID) == pytest.approx(oracle_error(ours, GRID))
    assert critical_undersampling(prior) == pytest.approx(critical_undersampling(ours))


@pytest.mark.parametrize(
    "distribution",
    [
        stats.uniform(-1, 3),
        stats.norm(3, 0.5),
        stats.beta(0.4, 0.6, loc=-0.2),
        stats.gamma(0.5, loc=-1),
        stats.skewnorm(5),
        stats.triang(0.3, loc=-1, scale=4),
    ],
)
def test_skewed_shifted_and_bounded_match_their_quantiles(distribution):
    prior = ScipyPrior(distribution)
    quantiles = Empirical(distribution.ppf((np.arange(100_000) + 0.5) / 100_000))
    assert oracle_error(prior, GRID) == pytest.approx(oracle_error(quantiles, GRID), abs=3e-4)
    assert critical_undersampling(prior) == pytest.approx(
        critical_undersampling(quantiles), abs=1e-3
    )
    draws = np.abs(prior.sample(np.random.default_rng(0), 4000))
    assert stats.kstest(draws, lambda t: distribution.cdf(t) - distribution.cdf(-t)).pvalue > 1e-3


def test_a_lognormal_has_every_moment():
    assert ScipyPrior(stats.lognorm(3)).tail_exponent == np.inf


def test_least_squares_always_wins_on_flat_signals():
    assert least_squares_ranges(ScipyPrior(stats.uniform(1, 1))) == [(0, 1)]
    assert least_squares_ranges(Empirical([1, -1, 1])) == [(0, 1)]


def test_samples_with_zeros_and_ties_against_brute_force():
    rng = np.random.default_rng(2)
    samples = np.round(rng.laplace(size=400) * 2) * (rng.random(400) < 0.6)
    squares = np.sort(samples**2)[::-1]
    lost = np.append(np.cumsum(squares[::-1])[::-1], 0) / squares.sum()
    prior, k = Empirical(samples), np.arange(401)
    assert best_k_term_error(prior, k / 400, 2) == pytest.approx(lost)
    for m in (8, 60, 150, 300, 400):
        assert oracle_error(prior, m / 400) == pytest.approx((lost[:m] / (1 - k[:m] / m)).min())
    delta0 = critical_undersampling(prior)
    assert oracle_error(prior, delta0) == pytest.approx(1 - delta0)


@pytest.mark.parametrize(
    ("distribution", "count", "regime"),
    [
        (stats.cauchy(), 20_000, Regime.INFINITE_VARIANCE),
        (stats.t(3), 1_000_000, Regime.INFINITE_FOURTH_MOMENT),
        (stats.laplace(), 100_000, Regime.FINITE_FOURTH_MOMENT),
        (stats.poisson(2), 100_000, None),
        (stats.t(2), 100_000, None),
        (stats.t(4), 100_000, None),
        (stats.norm(), 20, None),
    ],
)
def test_the_column_is_decided_only_when_the_sample_can_tell(distribution, count, regime):
    sample = Empirical(distribution.rvs(count, random_state=np.random.default_rng(3)))
    assert tail_exponent_of(sample).regime == regime


def test_the_tail_interval_covers_the_truth():
    rng = np.random.default_rng(4)
    tails = [tail_exponent_of(Empirical(rng.standard_t(3, 5000))) for _ in range(100)]
    assert sum(tail.low < 4 < tail.high for tail in tails) >= 92


def test_fits_recover_their_parameters():
    rng = np.random.default_rng(5)
    fit = fit_generalized_gaussian(Empirical(stats.gennorm(0.7, scale=5).rvs(100_000, rng)))
    assert (fit.prior.tau, fit.scale) == pytest.approx((0.7, 5), rel=0.04)
    fit = fit_power_tail(Empirical(np.append(rng.standard_t(3, 100_000), np.zeros(5000))))
    assert (fit.prior.tau, fit.prior.s, fit.scale) == pytest.approx((2, 4, 3**0.5), rel=0.06)
