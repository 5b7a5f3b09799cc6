"""Basis pursuit denoising, against cvxpy and closed forms."""

import cvxpy
import numpy as np
import pytest
import scipy.sparse

from sparselimits.compressibility import InfeasibleError, basis_pursuit, basis_pursuit_denoise
from sparselimits.compressibility.l1_denoise import basis_pursuit_denoise_sweep


def with_means_of_neighbours(columns):
    return np.hstack([columns, (columns + np.roll(columns, 1, axis=1)) / 2])


MATRICES = {
    "gaussian": lambda rng, m, N: rng.normal(size=(m, N)),
    "signs": lambda rng, m, N: rng.choice([-1.0, 1.0], (m, N)),
    "zeros and ones": lambda rng, m, N: 1.0 * (rng.random((m, N)) < 0.3),
    "repeated columns": lambda rng, m, N: rng.normal(size=(m, N))[:, rng.integers(N, size=N)],
    "zero columns": lambda rng, m, N: rng.normal(size=(m, N)) * (np.arange(N) % 3 > 0),
    "tied columns": lambda rng, m, N: with_means_of_neighbours(rng.normal(size=(m, N))),
    "repeated rows": lambda rng, m, N: rng.normal(size=(m, N))[rng.integers(m, size=m)],
    "zero rows": lambda rng, m, N: rng.normal(size=(m, N)) * (np.arange(m) % 3 > 0)[:, None],
    "low rank": lambda rng, m, N: rng.normal(size=(m, 3)) @ rng.normal(size=(3, N)),
    "tall": lambda rng, m, N: rng.normal(size=(N + m, N)),
    "scaled columns": lambda rng, m, N: rng.normal(size=(m, N)) * np.geomspace(1e-2, 1e2, N),
    "scaled rows": lambda rng, m, N: rng.normal(size=(m, N)) * np.geomspace(1e-2, 1e2, m)[:, None],
    "blur": lambda rng, m, N: np.exp(-50 * np.subtract.outer(rng.random(m), rng.random(N)) ** 2),
}


def least_norm_by_cvxpy(Phi, y, sigma):
    x, unit = cvxpy.Variable(Phi.shape[1]), np.linalg.norm(y)
    fits = cvxpy.norm(Phi / unit @ x - y / unit) <= sigma / unit
    return cvxpy.Problem(cvxpy.Minimize(cvxpy.norm1(x)), [fits]).solve(solver="CLARABEL")


def tall_system():
    """Return Φ of rank 4, a y outside its range, and the least residual."""
    rng = np.random.default_rng(0)
    Phi, y = rng.normal(size=(9, 4)) @ rng.normal(size=(4, 6)), rng.normal(size=9)
    return Phi, y, np.linalg.norm(y - Phi @ np.linalg.lstsq(Phi, y)[0])


@pytest.mark.parametrize("matrix", MATRICES)
def test_agrees_with_cvxpy(matrix):
    for seed, share in enumerate([0.9, 0.5, 0.1, 0.1, 0.01, 0.001]):
        rng = np.random.default_rng(seed)
        Phi = MATRICES[matrix](rng, rng.integers(5, 20), rng.integers(10, 40))
        y = Phi @ rng.choice([-1, 0, 0, 1], Phi.shape[1])
        sigma, noise = share * np.linalg.norm(y), rng.normal(size=y.size)
        y += seed % 2 * 0.8 * sigma * noise / np.linalg.norm(noise)
        x = basis_pursuit_denoise(Phi, y, sigma)
        assert np.linalg.norm(Phi @ x - y) <= sigma * (1 + 1e-9)
        assert np.abs(x).sum() == pytest.approx(least_norm_by_cvxpy(Phi, y, sigma), rel=1e-5)


@pytest.mark.parametrize("share", [0, 1e-300, 1e-14, 1e-12, 1e-10])
@pytest.mark.parametrize("matrix", [name for name in MATRICES if name != "blur"])
def test_a_tiny_bound_gives_basis_pursuit(matrix, share):
    rng = np.random.default_rng(1)
    Phi = MATRICES[matrix](rng, 12, 30)
    y = Phi @ rng.laplace(size=Phi.shape[1])
    x = basis_pursuit_denoise(Phi, y, share * np.linalg.norm(y))
    assert np.linalg.norm(Phi @ x - y) <= (share + 1e-12) * np.linalg.norm(y)
    assert np.abs(x).sum() == pytest.approx(np.abs(basis_pursuit(Phi, y)).sum(), rel=1e-6)


def test_a_bound_of_at_least_the_length_of_y_gives_zero():
    Phi, y, _ = tall_system()
    for sigma in (np.linalg.norm(y), 10, 1e308):
        assert not basis_pursuit_denoise(Phi, y, sigma).any()
    assert not basis_pursuit_denoise(Phi, 0 * y, 0).any()
    assert basis_pursuit_denoise(np.zeros((0, 3)), [], 0).tolist() == [0, 0, 0]


def test_a_bound_below_the_least_residual_is_refused():
    Phi, y, least = tall_system()
    with pytest.raises(InfeasibleError, match=f"rank 4.*misses y by {str(least)[:7]}"):
        basis_pursuit_denoise(Phi, y, least * (1 - 1e-6))
    for matrix, sigma in [(Phi, 0), (Phi, 1e-9), (0 * Phi, 1), (np.float32(Phi), least / 2)]:
        with pytest.raises(InfeasibleError):
            basis_pursuit_denoise(matrix, y, sigma)


@pytest.mark.parametrize("excess", [0, 1e-15, 1e-12])
def test_the_least_residual_as_the_bound_gives_a_least_squares_fit(excess):
    Phi, y, least = tall_system()
    expected = basis_pursuit(Phi, Phi @ np.linalg.lstsq(Phi, y)[0])
    assert basis_pursuit_denoise(Phi, y, least + excess) == pytest.approx(expected, abs=1e-5)


def test_a_column_of_rounding_noise_cannot_explain_y():
    Phi = np.column_stack([np.ones(8), np.sin(np.pi * np.arange(8))])
    with pytest.raises(InfeasibleError):
        basis_pursuit_denoise(Phi, Phi[:, 1] * 1e16, 0.1)


@pytest.mark.parametrize(("Phi_unit", "y_unit"), [(1e-200, 1), (1e200, 1e200), (1, 1e-250)])
def test_the_units_do_not_matter(Phi_unit, y_unit):
    Phi, y, least = tall_system()
    x = basis_pursuit_denoise(Phi * Phi_unit, y * y_unit, 1.1 * least * y_unit)
    assert x * Phi_unit / y_unit == pytest.approx(basis_pursuit_denoise(Phi, y, 1.1 * least))


def test_an_answer_that_overflows_is_refused():
    with pytest.raises(ValueError, match="overflows"):
        basis_pursuit_denoise([[1e-200]], [1e200], 1e199)


def test_scales_far_apart_have_the_answer_of_their_closed_form():
    """For a diagonal Φ with entries d, the residual is λ/d wherever x is not 0."""
    diagonal = np.geomspace(1e-5, 1e5, 11)
    x = basis_pursuit_denoise(np.diag(diagonal), diagonal, np.linalg.norm(1e-11 / diagonal))
    assert x == pytest.approx(1 - 1e-11 / diagonal**2, rel=1e-8)


@pytest.mark.parametrize(
    "kind", [np.float32, np.asfortranarray, scipy.sparse.csr_array, np.ndarray.tolist, np.int8]
)
def test_every_kind_of_matrix_gives_the_same_answer(kind):
    rng = np.random.default_rng(2)
    Phi, y = 1.0 * rng.integers(-9, 9, (6, 15)), rng.normal(size=6)
    expected = basis_pursuit_denoise(Phi, y, 0.2)
    assert basis_pursuit_denoise(kind(Phi), y[:, None], 0.2) == pytest.approx(expected)


def test_a_sweep_gives_the_answers_of_separate_calls():
    rng, rows = np.random.default_rng(3), [20, 0, 1, 40, 7]
    Phi, signals, sigmas = rng.normal(size=(40, 40)), rng.normal(size=(5, 40)), rng.random((5, 3))
    sigmas[0, 1] = 0
    swept = basis_pursuit_denoise_sweep(Phi, signals, rows, sigmas)
    for (i, j), sigma in np.ndenumerate(sigmas):
        expected = basis_pursuit_denoise(Phi[: rows[i]], signals[i, : rows[i]], sigma)
        assert swept[i, j] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("sigma", [0, 0.1])
def test_a_sweep_raises_a_bound_that_cannot_be_met(sigma):
    Phi, y, least = tall_system()
    [x] = basis_pursuit_denoise_sweep(Phi, y, [9], np.array([sigma]))
    assert x == pytest.approx(basis_pursuit_denoise(Phi, y, least), abs=1e-6)
