import numpy as np
import pytest
from reference import assert_matches
from scipy import special, stats

from sparselimits import denoising
from sparselimits.denoising.bounds import rate_constant
from sparselimits.denoising.isotropic import one_atom_trials


def gamma(case):
    return 10 ** (case.snr_db / 10)


@pytest.mark.parametrize(
    ("name", "compute"),
    [
        ("c_1", lambda c: rate_constant(c.N, c.M, c.K)),
        ("bound_3_1", lambda c: denoising.approximation_bound(c.N, c.M, c.K)),
        (
            "bound_3_2_corrected",
            lambda c: denoising.approximation_bound(c.N, c.M, c.K, zero_mean=True),
        ),
        ("random_frame_error", lambda c: denoising.random_frame_error(c.N, c.M)),
        ("gamma_crit", lambda c: denoising.critical_snr(c.N, c.M, c.K)),
        ("p_err_hat", lambda c: denoising.estimated_error_probability(c.N, c.M, c.K, gamma(c))),
        ("E_MSE_hat", lambda c: denoising.estimated_mse(c.N, c.M, c.K, gamma(c))),
        ("p_err_exact", lambda c: denoising.exact_error_probability(c.N, c.M, gamma(c))),
        ("E_MSE_exact", lambda c: denoising.exact_mse(c.N, c.M, gamma(c))),
    ],
)
def test_reference_values(name, compute):
    assert_matches(name, compute)


def test_entropy_tightens_the_bound_by_the_formula():
    expected = 2 ** (-2 * 3 / 8) * 0.2 ** (2 / 8) * 0.8
    assert denoising.approximation_bound(10, 50, 2, entropy=3) == pytest.approx(expected)
    assert denoising.low_snr_bound(10, 50, 2, entropy=3) == pytest.approx(1 - expected)
    # An estimate may exceed log₂ J, but the entropy cannot, so Theorem 1 still holds.
    assert rate_constant(10, 50, 2, entropy=11) == rate_constant(10, 50, 2)


@pytest.mark.parametrize(("N", "M", "snr"), [(5, 1000, 30), (10, 100, 2), (10, 100, 0.2)])
def test_bound_4_4_against_sampling_its_integrand(N, M, snr):
    rng, r = np.random.default_rng(0), (N - 1) / 2
    au = rng.chisquare(N - 1, 400_000) / (N * snr)
    G = au / (au + (1 - np.sqrt(rng.chisquare(1, au.size) / (N * snr))) ** 2)
    rb = r * special.beta(r, 0.5)
    wrong = 1 - np.exp(-(M - 1) / rb * G**r / (1 - G)) * (rb ** (1 / (r - 1)) >= G)
    bound = denoising.error_probability_bound(N, M, 1, snr)
    assert abs(bound - wrong.mean()) < 4 * stats.sem(wrong)


def test_simulation_meets_the_exact_formulas():
    sizes, gammas = [(5, 200), (2, 5), (10, 100), (5, 7)], np.array([0.1, 1, 3, 0.5])
    outcomes = one_atom_trials(np.random.default_rng(1), sizes, gammas, 40_000)
    formulas = (denoising.exact_error_probability, denoising.exact_mse)
    exact = [[formula(N, M, gammas) for formula in formulas] for N, M in sizes]
    assert (np.abs(outcomes.mean(axis=0) - exact) < 4 * stats.sem(outcomes)).all()


@pytest.mark.parametrize(("N", "M"), [(2, 4), (3, 40), (4, 30), (12, 60)])
def test_the_trials_are_distributed_as_those_with_whole_dictionaries(N, M):
    count, gammas, rng = 10_000, np.geomspace(0.1, 30, 5), np.random.default_rng(2)
    atoms = rng.normal(size=(count, M, N))
    atoms /= np.linalg.norm(atoms, axis=2, keepdims=True)
    x = np.sqrt(N) * atoms[:, :1]
    y = x + rng.normal(size=(count, 1, N)) / np.sqrt(gammas)[:, None]
    chosen = np.abs(y @ atoms.mT).argmax(axis=2)
    best = np.take_along_axis(atoms, chosen[..., None], axis=1)
    errors = ((best * (y * best).sum(axis=2, keepdims=True) - x) ** 2).mean(axis=2) * gammas

    wrong, ours = one_atom_trials(rng, [(N, M)], gammas, count)[:, 0].swapaxes(0, 1)
    assert stats.ks_2samp(ours, errors, method="asymp").pvalue.min() > 1e-3
    # One dictionary serves every SNR, so the number of wrong choices in a trial must agree too.
    mistakes = wrong.sum(axis=1), (chosen != 0).sum(axis=1)
    assert stats.ks_2samp(*mistakes, method="asymp").pvalue > 1e-3


def test_one_subspace_is_never_wrong():
    assert denoising.estimated_error_probability(5, 1, 1, 1.0) == 0
    assert denoising.exact_error_probability(5, 1, 1.0) == 0
    assert denoising.estimated_mse(5, 1, 1, 1.0) == denoising.exact_mse(5, 1, 1.0) == 0.2


def test_asymptotic_mse():
    assert denoising.asymptotic_mse([0.5, 2, 2.01], 2) == pytest.approx([2.5 / 3, 4 / 3, 0])
