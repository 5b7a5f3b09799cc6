"""Each method under each encoder, with and without noise, against a plain computation."""

import numpy as np
import pytest
import scipy

from sparselimits.compressibility import least_squares_decoder, oracle_decoder
from sparselimits.compressibility.patches import Transform
from sparselimits.studies.recovery.contest import full_contest, measurement_counts
from sparselimits.studies.recovery.encoders import RANDOM_ENCODERS, Gaussian, UsersMatrix
from sparselimits.studies.recovery.methods.basis import Basis, Components
from sparselimits.studies.recovery.methods.interface import relative_errors
from sparselimits.studies.recovery.methods.linear import LeastSquares, Wiener, low_pass
from sparselimits.studies.recovery.methods.sparse import L1, Oracle
from sparselimits.studies.recovery.signals import Signals

N, ROWS = 24, np.array([1, 5, 6, 12, 23])
HAAR = Transform("wavelet", (N,), "haar")


def encoder_of(name, noise_ratio):
    if name != "file":
        return RANDOM_ENCODERS[name](HAAR, noise_ratio)
    matrix = np.random.default_rng(0).random((N, N))
    matrix[5] = 3 * matrix[1]
    return UsersMatrix(HAAR, noise_ratio, matrix)


def measured(encoder, seed=1):
    rng = np.random.default_rng(seed)
    return encoder.measure(Signals.of(rng.standard_cauchy(encoder.N)), rng, encoder.N)


def basis_of(variances):
    vectors = scipy.stats.ortho_group.rvs(variances.size, random_state=0)
    return Basis(transform=Components(vectors), variances=variances / variances.sum())


def test_the_random_encoders_act_on_the_samples():
    rng = np.random.default_rng(0)
    signs, picks = (HAAR.inverse(encoder_of(it, 0).draw(rng, 20)) for it in ("signs", "subsample"))
    assert set(signs.round(9).flat) == {-1, 1}
    assert abs(signs.mean()) < 0.1
    assert sorted(picks.round(9).flat) == [0] * 20 * (N - 1) + [1] * 20
    assert np.unique(picks.argmax(axis=1)).size == 20
    assert (np.diff(picks.argmax(axis=1)) < 0).any()


@pytest.mark.parametrize("name", [*RANDOM_ENCODERS, "file"])
def test_no_method_stays_noiseless(name):
    """At m = N each is exact or nearly so, until there is noise."""
    flat = Basis.flat(HAAR)
    for noise_ratio in (0, 0.1):
        encoder = UsersMatrix(HAAR, noise_ratio, np.tri(N))
        encoder = encoder if name == "file" else encoder_of(name, noise_ratio)
        methods = full_contest(encoder, N, (flat, flat)).methods
        for method in [*methods.values(), low_pass(np.array([N]), encoder)]:
            error = method.errors(measured(encoder))[-1]
            assert error > 1e-3 if noise_ratio else error < 1e-8


@pytest.mark.parametrize("name", ["signs", "file"])
def test_least_squares_is_the_pseudoinverse(name):
    seen = measured(encoder := encoder_of(name, 0))
    fits = np.array([least_squares_decoder(seen.Phi[:m], seen.y(m)) for m in ROWS])
    assert LeastSquares(ROWS, encoder).errors(seen) == pytest.approx(relative_errors(fits, seen.x))


@pytest.mark.parametrize("noise_ratio", [0, 0.02])
@pytest.mark.parametrize("name", ["signs", "file"])
def test_the_oracle_takes_the_best_k(name, noise_ratio):
    seen = measured(encoder := encoder_of(name, noise_ratio))
    order = np.argsort(-np.abs(seen.x))
    fits = (
        [oracle_decoder(seen.Phi[:m], seen.y(m), order[:k]) for k in range(m + 1)] for m in ROWS
    )
    best = [relative_errors(np.array(each), seen.x).min() for each in fits]
    assert Oracle(ROWS, encoder).errors(seen) == pytest.approx(best, abs=1e-4)


@pytest.mark.parametrize("noise_ratio", [0, 0.02])
@pytest.mark.parametrize("name", [*RANDOM_ENCODERS, "file"])
def test_the_wiener_filter_and_regularised_least_squares(name, noise_ratio):
    encoder, basis = encoder_of(name, noise_ratio), basis_of(1 / np.arange(1.0, N + 1) ** 2)
    covariance = basis.transform.vectors.T * basis.variances @ basis.transform.vectors
    methods = Wiener(ROWS, encoder, (basis, basis)), LeastSquares(ROWS, encoder)
    for seed in (1, 2):
        seen = measured(encoder, seed)
        Phi = HAAR.inverse(seen.Phi[: ROWS[-1]])
        for method, C in zip(methods, (covariance, np.eye(N)), strict=True):
            gram = Phi @ C @ Phi.T
            gram += noise_ratio * gram.diagonal().mean() * np.eye(len(Phi))
            fits = [C @ Phi[:m].T @ np.linalg.pinv(gram[:m, :m], 1e-12) @ seen.y(m) for m in ROWS]
            np.testing.assert_allclose(HAAR.inverse(method.estimates(seen)), fits, atol=1e-4)


@pytest.mark.parametrize("noise_ratio", [0, 0.01])
@pytest.mark.parametrize("rank", [6, 128])
def test_the_wiener_formula_is_the_mean_of_real_filters(rank, noise_ratio):
    rng, rows = np.random.default_rng(0), np.array([3, 12, 40, 100])
    variances = np.where(np.arange(128) < rank, 1 / np.arange(1.0, 129), 1e-6)
    encoder, basis = Gaussian(Transform("dct", (128,)), noise_ratio), basis_of(variances)
    signal = Signals.of(basis.transform.inverse(rng.standard_normal(128) * np.sqrt(variances)))
    wiener = Wiener(rows, encoder, (basis, basis))
    trials = [encoder.measure(signal, rng, 100) for _ in range(200)]
    real = np.mean([relative_errors(wiener.estimates(it), it.x) for it in trials], axis=0)
    assert wiener.errors(trials[0]) == pytest.approx(real, rel=0.15)


def test_low_pass_goes_by_radius_and_its_noise_grows_with_what_it_keeps():
    """Besides the mean, which is free, eight frequencies lie nearer than (0, 3), as (2, 2) does."""
    spectrum = np.zeros((8, 8))
    spectrum[2, 2], spectrum[0, 3] = 3e200, 1e200
    signal = Signals.of(scipy.fft.idctn(spectrum, norm="ortho").ravel())
    encoder, rng = Gaussian(Transform("wavelet", (8, 8)), 0.02), np.random.default_rng(0)
    method = low_pass(np.array([7, 8, 9, 64]), encoder)
    assert method.errors(encoder.without_drawing(signal)) == pytest.approx([1, 0.118, 0.02, 0.02])
    trials = [encoder.measure(signal, rng, 0) for _ in range(100)]
    real = np.mean([relative_errors(method.estimates(it), it.x) for it in trials], axis=0)
    assert real == pytest.approx([1, 0.118, 0.02, 0.02], rel=0.1)


@pytest.mark.parametrize("noise_ratio", [0, 0.03])
def test_the_picture_of_a_recovery_too_large_to_solve_has_the_predicted_error(noise_ratio):
    rng, rows, shape = np.random.default_rng(0), np.array([2000, 6000]), (10_000,)
    encoder = Gaussian(Transform("wavelet", shape), noise_ratio)
    smooth = Basis.low_frequencies(Transform("none", shape))
    seen = encoder.measure(Signals.of(np.cumsum(rng.standard_normal(shape))), rng, 0)
    for method in (
        L1(rows, encoder),
        Wiener(rows, encoder, (smooth, smooth)),
        LeastSquares(rows, encoder),
    ):
        drawn = relative_errors(method.estimates(seen), seen.x)
        assert drawn == pytest.approx(method.errors(seen), rel=0.25)


def test_the_first_and_last_few_measurements_are_resolved():
    assert {1, 2, 3, 253, 254, 255, 256} <= set(measurement_counts(256, 64, 1.25))
    for length in (4, 5, 100, 2048):
        assert set(measurement_counts(length, 64, 1.25)) <= set(range(1, length + 1))


@pytest.mark.parametrize("name", [*RANDOM_ENCODERS, "file"])
def test_a_contest_that_reuses_its_memory_gives_the_trials_of_fresh_ones(name):
    encoder, signal = encoder_of(name, 0.01), Signals.of(np.arange(N) ** 3.0)
    contest, rng, twin = (
        full_contest(encoder, N),
        np.random.default_rng(0),
        np.random.default_rng(0),
    )
    held = measured(encoder)
    before = held.Phi.copy()
    for _ in range(3):
        fresh = full_contest(encoder, N).errors(signal, twin)
        np.testing.assert_array_equal(contest.errors(signal, rng), fresh)
    np.testing.assert_array_equal(held.Phi, before)
