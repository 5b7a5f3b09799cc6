"""Basis pursuit denoising, against cvxpy and closed forms."""

from contextlib import suppress
from fractions import Fraction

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
    for matrix, sigma in [(Phi, 0), (Phi, 1e-9), (0 * Phi, 1)]:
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


def blur(N, width):
    return np.exp(-0.5 * (np.subtract.outer(range(N), range(N)) / width) ** 2)


def nearly_parallel(rng, distance):
    return rng.normal(size=(12, 4))[:, rng.integers(4, size=20)] + rng.normal(0, distance, (12, 20))


def exact_residual(Phi, x, y):
    rational = np.vectorize(Fraction)
    return np.linalg.norm((rational(Phi) @ rational(x) - rational(y)).astype(float))


@pytest.mark.parametrize("distance", [1e-3, 1e-6, 1e-8, 1e-9])
def test_a_huge_solution_still_meets_its_bound(distance):
    for seed in range(10):
        rng = np.random.default_rng(seed)
        Phi, y = nearly_parallel(rng, distance), rng.normal(size=12)
        x = basis_pursuit_denoise(Phi, y, 1e-4)
        assert 0.9e-4 < exact_residual(Phi, x, y) <= 1e-4 * (1 + 1e-8)


def test_a_bound_below_the_rounding_of_the_fit_is_refused():
    rng = np.random.default_rng(0)
    with pytest.raises(ArithmeticError, match="so small a sigma"):
        basis_pursuit_denoise(nearly_parallel(rng, 1e-10), rng.normal(size=12), 1e-10)


def test_rows_and_columns_in_very_different_units_are_solved():
    """A square Φ has one exact fit. As sigma falls, ‖x‖₁ rises to that fit's, and is convex."""
    for seed in range(150):
        rng = np.random.default_rng(seed)
        rows, columns = 10 ** rng.uniform(-4, 4, (2, 12))
        core, y = rng.normal(size=(12, 12)), rng.normal(size=12)
        inverse = np.linalg.inv(core) / columns[:, None] / rows
        slope = np.linalg.norm(np.sign(inverse @ y) @ inverse)
        x = basis_pursuit_denoise(rows[:, None] * core * columns, y, 1e-3)
        assert np.abs(x).sum() == pytest.approx(np.abs(inverse @ y).sum() - 1e-3 * slope, rel=1e-3)


@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_what_least_squares_can_fit_is_never_called_infeasible(kind):
    for seed in range(30):
        rng = np.random.default_rng(seed)
        Phi = kind(
            blur(20 + seed, 4) if seed % 2 else nearly_parallel(rng, 10 ** (-13 - seed / 30))
        )
        y = rng.normal(size=len(Phi))
        sigma = 1.01 * np.linalg.norm(Phi @ np.linalg.lstsq(Phi, y)[0] - y)
        with suppress(ArithmeticError):
            x = basis_pursuit_denoise(Phi, y, sigma)
            assert exact_residual(np.float64(Phi), x, y) <= sigma + 1e-4


def test_a_float32_matrix_gives_the_answer_of_the_numbers_that_it_holds():
    Phi, y = np.float32(blur(30, 3)), np.random.default_rng(0).normal(size=30)
    x = basis_pursuit_denoise(Phi, y, 0.5)
    assert x == pytest.approx(basis_pursuit_denoise(np.float64(Phi), y, 0.5))
    assert np.linalg.norm(Phi @ x - y) == pytest.approx(0.5)


@pytest.mark.parametrize("power", [20, 30, 44])
def test_an_answer_that_the_last_digit_of_phi_would_change_is_refused(power):
    """Φ has the singular values 2 − d and d. With the least ‖x‖₁, x is (1 − σ/√2)·y/d."""
    d, y = 2.0**-power, np.array([1.0, -1.0])
    Phi = np.array([[1, 1 - d], [1 - d, 1]])
    if power < 40:
        assert basis_pursuit_denoise(Phi, y, 0.5**0.5) == pytest.approx(y / d / 2, rel=1e-5)
    else:
        with pytest.raises(ArithmeticError):
            basis_pursuit_denoise(Phi, y, 0.5**0.5)


@pytest.mark.parametrize("width", [2, 4, 8])
def test_a_sweep_answers_where_a_blur_hides_the_noise_that_the_bound_asks_it_to_fit(width):
    rng, Phi, rows = np.random.default_rng(0), blur(48, width), [12, 24, 48]
    y, sigmas = Phi @ rng.laplace(size=48) + rng.normal(0, 0.1, 48), np.tile([0, 0.1, 0.3], (3, 1))
    for m, fits in zip(rows, basis_pursuit_denoise_sweep(Phi, y, rows, sigmas), strict=True):
        assert np.linalg.norm(fits @ Phi[:m].T - y[:m], axis=1).max() < 0.125 * m**0.5
