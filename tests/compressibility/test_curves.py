import numpy as np
import pytest
from reference import assert_matches, prior_of, values
from scipy import integrate, optimize, stats

from sparselimits.compressibility import (
    BreakEven,
    GeneralizedGaussian,
    Laplace,
    PowerTail,
    Regime,
    best_k_term_error,
    critical_undersampling,
    expected_order_statistics,
    l1_limit,
    least_squares_ranges,
    oracle_error,
    oracle_rate,
    oracle_sparsity,
    posterior_mean_limit,
)

PRIORS = [Laplace(), GeneralizedGaussian(0.4), PowerTail(1, 4), PowerTail(3, 6.5), BreakEven()]


@pytest.mark.parametrize(
    ("name", "compute"),
    [
        ("G", lambda c: best_k_term_error(prior_of(c), c.kappa, c.q)),
        ("H", lambda c: oracle_error(prior_of(c), c.delta)),
        ("rho_star", lambda c: oracle_sparsity(prior_of(c), c.delta)),
        ("delta_0", lambda c: critical_undersampling(prior_of(c))),
        ("crossing", lambda c: least_squares_ranges(prior_of(c))[0][c.index]),
        ("oracle_delta_for_sdr", lambda c: oracle_rate(prior_of(c), 10 ** (-c.sdr_db / 10))),
    ],
)
def test_reference_values(name, compute):
    assert_matches(name, compute)


def test_laplace_closed_forms_on_arrays():
    kappa = np.geomspace(1e-9, 0.9, 12).reshape(3, 4)
    log = np.log(1 / kappa)
    assert best_k_term_error(Laplace(), kappa, 1) == pytest.approx(1 - kappa * (1 + log))
    expected = 1 - kappa * (1 + log + log**2 / 2)
    assert best_k_term_error(Laplace(), kappa, 2) == pytest.approx(expected)


@pytest.mark.parametrize("prior", PRIORS)
def test_curves_run_from_one_to_zero(prior):
    grid = np.linspace(0, 1, 41)
    for curve in (best_k_term_error(prior, grid, 2), oracle_error(prior, grid)):
        assert (curve[0], curve[-1]) == (1, 0)
        assert (np.diff(curve) < 0).all()
    assert isinstance(oracle_error(prior, 0.5), float)


@pytest.mark.parametrize(
    "prior", [GeneralizedGaussian(0.05), GeneralizedGaussian(100), PowerTail(60, 3.2), *PRIORS]
)
def test_oracle_error_is_the_infimum_over_rho(prior):
    for delta in (1e-3, 0.4, 0.999):
        found = optimize.minimize_scalar(
            lambda logit, delta=delta: np.log(
                best_k_term_error(prior, delta / (1 + np.exp(-logit)), 2) * (1 + np.exp(logit))
            ),
            bounds=(-30, 12),
            options={"xatol": 1e-8},
        )
        assert oracle_error(prior, delta) == pytest.approx(np.exp(found.fun), rel=1e-6, abs=0)


@pytest.mark.parametrize("prior", [BreakEven(), PowerTail(1, 2.69), PowerTail(4, 4.8)])
def test_no_critical_rate_unless_least_squares_wins_near_zero(prior):
    assert critical_undersampling(prior) == 0.0


def test_at_s_five_the_winner_depends_on_tau():
    tau = values("s5_critical_tau")[0].value
    assert critical_undersampling(PowerTail(tau * 0.999, 5)) == 0
    assert critical_undersampling(PowerTail(tau * 1.001, 5)) > 0
    assert least_squares_ranges(BreakEven()) == []


def test_regimes_change_at_three_and_five():
    regimes = [PowerTail(1, s).regime for s in (3, 3.01, 5, 5.01)]
    assert [list(Regime).index(regime) for regime in regimes] == [0, 1, 1, 2]


@pytest.mark.parametrize("prior", PRIORS)
def test_density_samples_and_distribution_agree(prior):
    t = np.array(1.7)
    mass = 2 * integrate.quad(lambda x: np.exp(prior.log_density(x)), 0, t)[0]
    assert prior.share_below(t, 0) == pytest.approx(mass)
    draws = prior.sample(np.random.default_rng(0), 5000)
    assert stats.kstest(np.abs(draws), lambda t: prior.share_below(t, 0)).pvalue > 1e-3
    assert abs(np.sign(draws).mean()) < 0.05


@pytest.mark.parametrize("prior", [GeneralizedGaussian(0.7), PowerTail(2, 6), PowerTail(1, 2.69)])
def test_order_statistics_against_sampling(prior):
    ranks = np.array([2, 3, 10, 40, 64])
    draws = np.sort(np.abs(prior.sample(np.random.default_rng(1), (20_000, 64))))[:, -ranks]
    gap = expected_order_statistics(prior, 64, ranks) - draws.mean(axis=0)
    assert (np.abs(gap) < 4 * stats.sem(draws)).all()


def test_order_statistics_closed_forms():
    harmonic = np.cumsum(1 / np.arange(65536, 0, -1))[::-1]
    ranks = np.array([1, 2, 500, 65536])
    assert expected_order_statistics(Laplace(), 65536, ranks) == pytest.approx(harmonic[ranks - 1])
    k = np.arange(1, 101)
    largest_pareto = np.prod(k / (k - 1 / 1.69)) - 1
    assert expected_order_statistics(PowerTail(1, 2.69), 100, 1) == pytest.approx(largest_pareto)
    assert expected_order_statistics(PowerTail(2, 2), 100, 1) == np.inf


def test_a_long_curve_has_the_values_of_its_single_points():
    delta = np.linspace(0.001, 0.999, 500)
    assert l1_limit(Laplace(), delta)[::83] == pytest.approx(l1_limit(Laplace(), delta[::83]))


def test_state_evolution():
    delta = np.array([0.1, 0.3, 0.5, 0.7, 0.9])
    known = [1.1819, 0.8942, 0.5820, 0.3014, 0.0777]
    assert l1_limit(Laplace(), delta) == pytest.approx(known, abs=6e-5)
    assert posterior_mean_limit(GeneralizedGaussian(2), delta) == pytest.approx(1 - delta)
    for prior in (Laplace(), PowerTail(1, 3.3), PowerTail(1, 4.9)):
        best = posterior_mean_limit(prior, delta)
        assert (best < np.minimum(1 - delta, l1_limit(prior, delta))).all()


@pytest.mark.parametrize("tau", [0.02, 0.1])
def test_the_l1_limit_of_a_very_sharp_prior(tau):
    """Δ₁ keeps a fraction δ of the entries, and does about as well as the best sixth of them."""
    prior = GeneralizedGaussian(tau)
    low, high = best_k_term_error(prior, [0.125, 0.125 / 6], 2)
    assert low < l1_limit(prior, 0.125) < 10 * high


def test_the_posterior_mean_of_a_sharp_prior_against_sampling():
    prior, delta = GeneralizedGaussian(0.3), 0.3
    error = posterior_mean_limit(prior, delta)
    tau = prior.norm(2) * np.sqrt(error / delta)
    x = prior.threshold((np.arange(4000) + 0.5) / 4000)
    x, y = np.append(x, -x), tau * np.linspace(-20, 20, 801)[:, None]
    joint = stats.norm.pdf(y, x, tau)
    evidence = joint.sum(axis=1) + 1e-300
    # Brown's identity needs no posterior for the few entries that are too large for this grid.
    score = (joint * (x - y)).sum(axis=1) / tau
    information = (score**2 / evidence)[np.abs(y[:, 0]) < 6 * tau].sum() * 0.05 * tau / x.size
    assert 1 - information == pytest.approx(delta, abs=2e-3)


@pytest.mark.parametrize(
    "call",
    [
        lambda: GeneralizedGaussian(0),
        lambda: GeneralizedGaussian(np.nan),
        lambda: PowerTail(1, 1),
        lambda: best_k_term_error(Laplace(), 1.1, 1),
        lambda: best_k_term_error(Laplace(), 0.5, 0),
        lambda: oracle_error(Laplace(), [0.5, np.nan]),
        lambda: l1_limit(PowerTail(1, 2.5), 0.5),
        lambda: posterior_mean_limit(GeneralizedGaussian(0.02), 0.5),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(ValueError, match=r"must|needs|too sharp"):
        call()
