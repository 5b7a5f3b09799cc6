"""The LASSO kernel, without the careful second attempt that could hide a fault in it."""

import numba
import numpy as np
import pytest

from sparselimits.kernels.lasso.certificate import is_optimal
from sparselimits.kernels.lasso.solver import solve


def run(Phi, signals, penalties, sigmas):
    penalties, sigmas = (np.array(a, float) for a in np.broadcast_arrays(penalties, sigmas))
    solutions, magnifications = np.zeros((sigmas.size, Phi.shape[1])), np.empty(sigmas.size)
    solve(Phi, np.atleast_2d(signals), penalties, sigmas, solutions, magnifications)
    return solutions, np.isfinite(magnifications)


def identity_and_cosines(rng, m, N):
    return np.hstack([np.eye(m), np.cos(np.pi * np.outer(np.arange(m) + 0.5, range(N)) / N)])


MATRICES = {
    "gaussian": lambda rng, m, N: rng.normal(size=(m, N)),
    "signs": lambda rng, m, N: rng.choice([-1.0, 1.0], (m, N)),
    "small integers": lambda rng, m, N: rng.normal(size=(m, N)).round(),
    "repeated columns": lambda rng, m, N: np.tile(rng.normal(size=(m, N)), 2),
    "identity and cosines": identity_and_cosines,
}


@pytest.mark.parametrize("matrix", MATRICES)
def test_the_duality_gap_closes_at_every_size_and_bound(matrix):
    rng = np.random.default_rng(0)
    for m, N in [*rng.integers(1, 35, (60, 2)), *rng.integers(90, 150, (6, 2))]:
        Phi = MATRICES[matrix](rng, m, N)
        y = Phi @ rng.choice([-1, 0, 0, 1], Phi.shape[1])
        sigmas = np.linalg.norm(y) * rng.permutation([0.9, 0.3, 0.1, 1e-2, 1e-4])
        solutions, certified = run(Phi, y, 0, sigmas)
        assert certified.all()
        for x, sigma in zip(solutions[sigmas > 0], sigmas, strict=False):
            residual = y - Phi @ x
            lower_bound = (y @ residual - sigma**2) / np.abs(residual @ Phi).max()
            assert np.linalg.norm(residual) == pytest.approx(sigma, rel=1e-9)
            assert np.abs(x).sum() == pytest.approx(lower_bound, rel=1e-8)


def test_passing_through_nearly_dependent_supports_loses_no_digits():
    """With more rows than cosines, the cosines alias, and many supports are nearly singular."""
    rng = np.random.default_rng(0)
    for _ in range(60):
        Phi = identity_and_cosines(rng, rng.integers(100, 140), rng.integers(45, 65))
        y = Phi @ (rng.normal(size=Phi.shape[1]) * (rng.random(Phi.shape[1]) < 0.3))
        assert run(Phi, y, 0, [1e-4 * np.linalg.norm(y)])[1].all()


def test_on_an_orthonormal_basis_the_lasso_is_the_soft_threshold():
    rng = np.random.default_rng(1)
    basis = np.linalg.qr(rng.normal(size=(37, 37)))[0]
    coefficients = rng.normal(size=(6, 37)) * [[1], [100], [0], [1], [0.01], [1]]
    penalties = np.array([0.5, 3, 1, 9, 1e-4, 1])
    solutions, certified = run(basis, coefficients @ basis.T, penalties, 0)
    shrunk = np.sign(coefficients) * np.maximum(np.abs(coefficients) - penalties[:, None], 0)
    assert certified.all()
    assert solutions == pytest.approx(shrunk, abs=1e-11)


def test_a_bound_that_cannot_be_met_stops_the_solver():
    _, certified = run(np.ones((2, 3)), [1.0, 3.0], 0, [2, 1, 2])  # The least residual is √2.
    assert certified.tolist() == [True, False, False]


@numba.njit
def accepts(A, y, x, residual, level, room):
    return is_optimal(A, y, 2, 2, x, residual, level, room)


@pytest.mark.parametrize(
    ("x", "residual", "expected"),
    [
        ([2, 0], [1, 0.5], True),
        ([0, 0], [3, 0.5], False),  # A column that should enter has not.
        ([2.5, 0], [0.5, 0.5], False),  # The weight is shrunk too little.
        ([2, 1.5], [1, -1], False),  # A weight's sign opposes its correlation.
        ([2.001, 0], [1, 0.5], False),  # The residual is not that of x.
        ([np.nan, 0], [1, 0.5], False),
    ],
)
@pytest.mark.parametrize("sign", [1, -1])
def test_the_certificate_accepts_only_the_optimum(x, residual, expected, sign):
    A, padded_x = np.eye(2, 16), np.pad(sign * np.array(x, float), (0, 14))
    y, room = sign * np.array([3, 0.5]), np.zeros((2, 16))
    assert accepts(A, y, padded_x, sign * np.array(residual, float), 1.0, room) == expected
