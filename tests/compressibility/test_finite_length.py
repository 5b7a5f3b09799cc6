"""State evolution and the oracle on given vectors, against real solves and slower methods."""

import numpy as np
import pytest
import scipy

from sparselimits.compressibility import Laplace, basis_pursuit_sweep, l1_limit, oracle_decoder
from sparselimits.compressibility.finite_length import (
    finite_oracle_error,
    mean_l1_error,
    mean_oracle_error,
    predicted_l1_error,
)
from sparselimits.compressibility.l1_denoise import basis_pursuit_denoise_sweep
from sparselimits.numerics.crossings import last_fall


def vectors(N):
    rng = np.random.default_rng(N)
    return {
        "gaussian": rng.standard_normal(N),
        "cauchy": rng.standard_cauchy(N),
        "zeros": rng.laplace(size=N) * (np.arange(N) % 3 == 0),
        "equal": np.ones(N),
        "range": 10.0 ** np.linspace(150, 130, N),
        "two scales": np.where(np.arange(N) < N // 20, 1e-200, 1e-209) * rng.standard_normal(N),
    }


def fixed_point(x, m):
    """State evolution by nested root finding, on the entries themselves."""
    x = np.abs(x) / np.abs(x).max()
    x, normal = x / np.linalg.norm(x), scipy.special.ndtr

    def imbalance(log_tau):
        mu = np.minimum(x / np.exp(log_tau), 1e3)
        alpha = scipy.optimize.brentq(
            lambda a: (normal(mu - a) + normal(-mu - a)).sum() - m, 0, 2e3
        )
        risk = mu**2 * (normal(alpha - mu) - normal(-alpha - mu))
        for start in (alpha - mu, alpha + mu):  # the integral of (z − α)² φ(z) from there on
            density = np.exp(-(start**2) / 2) / np.sqrt(2 * np.pi)
            risk += (1 + alpha**2) * normal(-start) + (start - 2 * alpha) * density
        return risk.sum() - m

    if imbalance(-35) < 0:
        return 0.0
    return m * np.exp(2 * scipy.optimize.brentq(imbalance, -35, 2))


@pytest.mark.parametrize("name", vectors(2))
def test_the_tables_solve_the_equations(name):
    x, rows = vectors(1000)[name], [1, 3, 14, 100, 300, 500, 800, 990, 999]
    exact = [fixed_point(x, m) for m in rows]
    assert predicted_l1_error(x, rows) == pytest.approx(exact, rel=0.01, abs=1e-28)


@pytest.mark.parametrize("name", ["gaussian", "cauchy", "zeros", "equal"])
def test_state_evolution_predicts_real_solves(name):
    x, rows, rng = vectors(256)[name], np.array([32, 64, 112]), np.random.default_rng(0)
    encoders = rng.standard_normal((40, rows[-1], x.size))
    found = np.array([basis_pursuit_sweep(Phi, Phi @ x, rows) for Phi in encoders])
    errors = ((found - x) ** 2).sum(axis=2).mean(axis=0) / (x @ x)
    assert np.abs(10 * np.log10(predicted_l1_error(x, rows) / errors)).max() < 0.8  # dB


def test_the_mean_over_encoders_spreads_the_fall_as_real_solves_do():
    """Real solves need about 37 measurements for 3 spikes in 1,024, and 167 for 30."""
    rows = np.arange(1, 300)
    for spikes, real in ((3, 37), (30, 167)):
        errors = mean_l1_error(1.0 * (np.arange(1024) < spikes), rows)
        assert last_fall(rows, errors - 0.01).position == pytest.approx(real, rel=0.04)


@pytest.mark.parametrize("name", ["cauchy", "zeros"])
def test_state_evolution_predicts_the_best_of_real_solves_with_noise(name):
    x, rows, rng = vectors(128)[name], np.array([48, 96]), np.random.default_rng(0)
    x, sigma = x / np.linalg.norm(x), 0.15
    bounds = sigma * np.sqrt(rows)[:, None] * [0.8, 0.6, 0.4]
    found = [
        basis_pursuit_denoise_sweep(Phi, Phi @ x + rng.normal(0, sigma, 96), rows, bounds)
        for Phi in rng.standard_normal((60, 96, 128))
    ]
    errors = ((np.array(found) - x) ** 2).sum(axis=-1).mean(axis=0).min(axis=-1)
    assert mean_l1_error(x, rows, sigma**2) == pytest.approx(errors, rel=0.12)


def test_the_oracle_with_noise_is_the_mean_of_real_fits_with_the_best_k():
    x, rng = np.append([9.0, -8.0, 7.0], np.full(27, 0.1)), np.random.default_rng(0)
    Phi = rng.standard_normal((4000, 12, 30))
    y = Phi @ x + rng.normal(0, np.sqrt(0.05 * x @ x), (4000, 12))
    fits = (np.linalg.pinv(Phi[..., :3]) @ y[..., None])[..., 0]
    error = (((fits - x[:3]) ** 2).sum(axis=1).mean() + x[3:] @ x[3:]) / (x @ x)
    assert mean_oracle_error(x, np.array([12]), 0.05) == pytest.approx([error], rel=0.04)


def test_a_million_laplace_quantiles_give_the_limit():
    N, delta = 10**6, np.array([0.001, 0.1, 0.5, 0.9, 0.99])
    x = np.log((np.arange(N) + 0.5) / N)
    assert predicted_l1_error(x, delta * N) == pytest.approx(l1_limit(Laplace(), delta), rel=2e-3)


def test_sparse_vectors_are_recovered_from_the_phase_transition_on():
    """Donoho and Tanner's ρ is 0.3857 at δ = 1/2."""
    x = np.arange(20_000) < 3857
    before, after, square = predicted_l1_error(x, [9990, 10_010, 20_000])
    assert before > 0
    assert after == square == 0


@pytest.mark.parametrize("name", vectors(2))
def test_the_oracle_takes_the_best_k(name):
    x = vectors(60)[name]
    shares = np.sort((x / np.abs(x).max()) ** 2)[::-1]
    shares, rows = shares / shares.sum(), np.arange(2, np.count_nonzero(x))
    best = [min(shares[k:].sum() / (1 - k / (m - 1)) for k in range(m - 1)) for m in rows]
    assert finite_oracle_error(x, rows) == pytest.approx(best, rel=1e-9, abs=0)
    assert finite_oracle_error(x, [1, np.count_nonzero(x), 60]) == pytest.approx([1, 0, 0])


def test_the_oracle_formula_is_the_mean_of_real_decodes():
    x, rng = np.append([9.0, -8.0, 7.0], np.full(27, 0.1)), np.random.default_rng(0)
    found = [oracle_decoder(Phi, Phi @ x, [0, 1, 2]) for Phi in rng.standard_normal((2000, 12, 30))]
    error = ((found - x) ** 2).sum(axis=1).mean() / (x @ x)
    assert finite_oracle_error(x, [12]) == pytest.approx([error], rel=0.02)


@pytest.mark.parametrize("error", [predicted_l1_error, finite_oracle_error])
def test_stacks_and_bad_input(error):
    stack = np.array(list(vectors(50).values())).reshape(2, 3, 50)
    assert (error(stack, [5, 20])[1, 2] == error(stack[1, 2], [5, 20])).all()
    for x, rows in [([0, 0], [1]), ([1, np.nan], [1]), ([1, 2], [3]), ([1, 2], [0]), (1, [1])]:
        with pytest.raises(ValueError):
            error(x, rows)
