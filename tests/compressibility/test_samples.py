import numpy as np
import pytest
from scipy import optimize, stats

from sparselimits.compressibility import (
    Empirical,
    Regime,
    ScipyPrior,
    TailShape,
    best_k_term_error,
    critical_undersampling,
    l1_limit,
    least_squares_ranges,
    oracle_error,
    predicted_l1_error,
    tail_exponent_of,
)
from sparselimits.compressibility.priors.tails import fit_generalized_gaussian, fit_power_tail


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


def mixture(rng, n):
    return rng.standard_normal(n) * np.where(rng.random(n) < 0.01, 100, 1)


@pytest.mark.parametrize(
    ("draw", "regime", "least", "shapes"),
    [
        (mixture, None, 100, {TailShape.FLATTENS}),
        (lambda rng, n: rng.lognormal(0, 2, n), None, 96, {TailShape.STEEPENS, TailShape.UNCLEAR}),
        (lambda rng, n: rng.standard_cauchy(n).clip(-300, 300), None, 100, {TailShape.TIES}),
        (lambda rng, n: rng.standard_cauchy(n), Regime.INFINITE_VARIANCE, 96, {TailShape.STRAIGHT}),
        (
            lambda rng, n: rng.standard_cauchy(n).round(),
            Regime.INFINITE_VARIANCE,
            93,
            {TailShape.STRAIGHT},
        ),
        (lambda rng, n: rng.normal(size=n), Regime.FINITE_FOURTH_MOMENT, 98, {TailShape.STEEPENS}),
    ],
)
def test_a_heavy_column_needs_a_straight_tail(draw, regime, least, shapes):
    rng = np.random.default_rng(6)
    tails = [tail_exponent_of(Empirical(draw(rng, 10_000))) for _ in range(100)]
    assert sum(tail.regime == regime for tail in tails) >= least
    assert sum(tail.shape in shapes for tail in tails) >= 90


@pytest.mark.parametrize("samples", [[1] * 95 + [1000], [1, -1] * 50])
def test_a_tail_of_ties_is_undecided(samples):
    tail = tail_exponent_of(Empirical(samples))
    assert (tail.regime, tail.shape) == (None, TailShape.TIES)


def test_the_fall_over_the_range_seen():
    quantiles = (1000 / np.arange(0.5, 1000)) ** (1 / 3)  # of a Pareto law with s = 4
    tail = tail_exponent_of(Empirical(quantiles))
    assert tail.seen_exponent == pytest.approx(4, rel=0.01)
    assert tail.seen_range == pytest.approx((10 ** (1 / 3), quantiles[0]), rel=0.01)


def test_masked_values_are_left_out():
    samples = np.ma.array([3, np.nan, -1, 1e9], mask=[0, 1, 0, 1])
    assert Empirical(samples).magnitudes.tolist() == [1, 3]
    assert Empirical([samples, samples]).magnitudes.tolist() == [1, 1, 3, 3]


@pytest.mark.parametrize("n", [100, 1000, 10_000])
def test_a_normal_sample_has_one_range_and_no_sliver(n):
    rng = np.random.default_rng(7)
    for _ in range(10):
        ((low, high),) = least_squares_ranges(Empirical(rng.standard_normal(n)))
        assert (low, high) == pytest.approx((0, 0.571), abs=5 / n**0.5)


def test_a_floor_under_the_magnitudes_keeps_its_range():
    floor = 1 / 10.9  # the crossing solves (1 + w) · 0.9 (w − floor) = w²
    w = np.roots([0.1, -0.9 * (1 - floor), 0.9 * floor]).min()
    assert least_squares_ranges(Empirical([1] * 9 + [10]))[-1] == pytest.approx((1 / (1 + w), 1))


def test_l1_is_exact_past_the_phase_transition():
    def rate_needed(alpha):  # Donoho and Tanner's, with a tenth of the entries non-zero
        beyond = (1 + alpha**2) * stats.norm.sf(alpha) - alpha * stats.norm.pdf(alpha)
        return 0.1 * (1 + alpha**2) + 0.9 * 2 * beyond

    transition = optimize.minimize_scalar(rate_needed, bounds=(0, 5)).fun
    sparse = Empirical([0] * 9 + [1])
    assert l1_limit(sparse, 0.6) == 0
    delta = np.append(np.linspace(0.01, 0.99, 99), transition + np.array([-1e-4, 1e-4]))
    assert ((l1_limit(sparse, delta) == 0) == (delta > transition)).all()


def test_the_limit_for_a_sample_is_the_prediction_for_that_vector():
    rng = np.random.default_rng(8)
    x, rows = rng.standard_t(2, 5000) * (rng.random(5000) < 0.5), np.array([100, 1000, 3000])
    assert l1_limit(Empirical(x), rows / 5000) == pytest.approx(predicted_l1_error(x, rows), 3e-3)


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


def test_resampling_gives_either_sign():
    drawn = Empirical([1, 1, 1, 2]).sample(np.random.default_rng(0), 8000)
    values, counts = np.unique(drawn, return_counts=True)
    assert values.tolist() == [-2, -1, 1, 2]
    assert counts == pytest.approx([1000, 3000, 3000, 1000], abs=150)
