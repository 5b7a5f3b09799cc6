import numpy as np
import pytest
import scipy.sparse
from reference import highs_norm

from sparselimits.compressibility import (
    InfeasibleError,
    basis_pursuit,
    basis_pursuit_sweep,
    l1,
    least_squares_decoder,
    oracle_decoder,
    reference,
    reweighted_l1_decoder,
    trivial_decoder,
)
from sparselimits.compressibility.reference import reference_basis_pursuit


def assert_optimal(Phi, y, x):
    assert np.abs(Phi @ x - y).max() <= 1e-8 * np.abs(y).max()
    assert np.abs(x).sum() == pytest.approx(highs_norm(Phi, y), rel=1e-6)


def ill_conditioned(rng, m, N):
    mixing = np.linalg.qr(rng.normal(size=(m, m)))[0] * np.geomspace(1, 1e-3, m)
    return mixing @ rng.normal(size=(m, N))


MATRICES = {
    "gaussian": lambda rng, m, N: rng.normal(size=(m, N)),
    "signs": lambda rng, m, N: rng.choice([-1.0, 1.0], (m, N)),
    "mostly zeros": lambda rng, m, N: 1.0 * (rng.random((m, N)) < 0.2),
    "repeated columns": lambda rng, m, N: rng.normal(size=(m, N))[:, rng.integers(N, size=N)],
    "zero columns": lambda rng, m, N: rng.normal(size=(m, N)) * (rng.random(N) < 0.6),
    "repeated rows": lambda rng, m, N: rng.normal(size=(m, N))[rng.integers(m, size=m)],
    "low rank": lambda rng, m, N: rng.normal(size=(m, 3)) @ rng.normal(size=(3, N)),
    "square": lambda rng, m, N: rng.normal(size=(N, N)),
    "tall": lambda rng, m, N: rng.normal(size=(N + m, N)),
    "cosines": lambda rng, m, N: np.cos(np.pi * np.outer(rng.permutation(N)[:m], range(N)) / N),
    "ill conditioned": ill_conditioned,
}
SIGNALS = {
    "laplace": lambda rng, N: rng.laplace(size=N),
    "cauchy": lambda rng, N: rng.standard_cauchy(N),
    "sparse": lambda rng, N: rng.normal(size=N) * (rng.random(N) < 0.1),
    "integers": lambda rng, N: 1.0 * rng.integers(-1, 2, N),
}


@pytest.mark.parametrize("signal", SIGNALS)
@pytest.mark.parametrize("matrix", MATRICES)
def test_agrees_with_highs(matrix, signal):
    for seed in range(6):
        rng = np.random.default_rng(seed)
        N = rng.integers(2, 50)
        Phi = MATRICES[matrix](rng, rng.integers(1, N + 1), N)
        y = Phi @ SIGNALS[signal](rng, N)
        assert_optimal(Phi, y, basis_pursuit(Phi, y))
        rows = rng.integers(1, len(y) + 1, 3)
        for m, x in zip(rows, basis_pursuit_sweep(Phi, y, rows), strict=True):
            assert_optimal(Phi[:m], y[:m], x)


@pytest.mark.parametrize("matrix", MATRICES)
def test_the_first_attempt_is_certified(matrix, monkeypatch):
    """The fallbacks would hide a fault in the pivots. These sizes reach every length of delay."""
    monkeypatch.delattr(l1, "_solve_carefully")
    rng = np.random.default_rng(0)
    for m, N in [(20, 1100), (70, 150), (131, 200)] + [(420, 1000)] * (matrix == "gaussian"):
        Phi = MATRICES[matrix](rng, m, min(N, 200) if matrix in ("square", "tall") else N)
        y = Phi @ rng.laplace(size=Phi.shape[1])
        x, swept = basis_pursuit(Phi, y), basis_pursuit_sweep(Phi, y, [1, 7, 8, 19, len(y)])
        assert Phi @ x == pytest.approx(y, abs=1e-8)
        assert np.abs(swept[-1]).sum() == pytest.approx(np.abs(x).sum(), rel=1e-8)


def test_a_very_tall_system():
    """A solver that took a pass over all the rows to set each one aside would need minutes."""
    rng = np.random.default_rng(0)
    Phi, x = np.float32(rng.normal(size=(300_000, 3))), np.float32([1, -2, 3])
    assert basis_pursuit(Phi, Phi @ x) == pytest.approx(x)


@pytest.fixture
def system():
    rng = np.random.default_rng(0)
    Phi = rng.normal(size=(20, 48))
    return Phi, Phi @ rng.laplace(size=48)


@pytest.mark.parametrize("most_entries", [10**6, 0])
def test_agrees_with_cvxpy(system, most_entries, monkeypatch):
    monkeypatch.setattr(reference, "_MOST_REFERENCE_ENTRIES", most_entries)
    assert basis_pursuit(*system) == pytest.approx(reference_basis_pursuit(*system), abs=1e-5)


@pytest.mark.parametrize("matrix_scale", [1e-100, 1e-12, 1, 1e12])
@pytest.mark.parametrize("signal_scale", [1e-180, 1e-12, 1e12, 1e180])
def test_scale_does_not_matter(system, matrix_scale, signal_scale):
    Phi, y = system
    rows = np.geomspace(1e-12, 1e12, 20) * matrix_scale
    x = basis_pursuit(Phi * rows[:, None], y * rows * signal_scale)
    assert x / signal_scale == pytest.approx(basis_pursuit(Phi, y), abs=1e-9)


def test_columns_of_very_different_sizes(system):
    Phi, y = system
    sizes = np.geomspace(1e-12, 1e12, 20)
    x = basis_pursuit(Phi[:, :20] * sizes, y)
    assert x * sizes == pytest.approx(np.linalg.solve(Phi[:, :20], y))


def test_nearly_dependent_rows_give_the_same_answer(system):
    Phi, y = system
    rng = np.random.default_rng(1)
    left, right = (np.linalg.qr(rng.normal(size=(20, 20)))[0] for _ in range(2))
    mixing = left * np.geomspace(1, 1e-10, 20) @ right
    assert basis_pursuit(mixing @ Phi, mixing @ y) == pytest.approx(basis_pursuit(Phi, y), abs=1e-3)


def test_nearly_parallel_columns():
    for seed in range(30):
        rng = np.random.default_rng(seed)
        twins = rng.normal(size=(12, 15))[:, rng.integers(15, size=30)]
        Phi = twins + 1e-9 * rng.normal(size=(12, 30))
        x = rng.laplace(size=30)
        found = basis_pursuit(Phi, Phi @ x)
        assert Phi @ found == pytest.approx(Phi @ x, abs=1e-8)
        assert np.abs(found).sum() <= np.abs(x).sum()


def test_recovers_a_sparse_signal_exactly():
    rng = np.random.default_rng(1)
    Phi, x = rng.normal(size=(100, 256)), np.zeros(256)
    x[:8] = np.geomspace(1e-4, 1e4, 8)
    assert basis_pursuit(Phi, Phi @ x) == pytest.approx(x, abs=1e-9)


def test_nothing_to_explain(system):
    assert not basis_pursuit(system[0], np.zeros(20)).any()
    assert not basis_pursuit(np.zeros((3, 5)), np.zeros(3)).any()
    assert not basis_pursuit_sweep(*system, [0]).any()


def test_takes_lists_views_and_read_only_arrays(system):
    Phi, y = system
    frozen = np.asfortranarray(Phi)
    frozen.flags.writeable = False
    assert (basis_pursuit(frozen, y.tolist()) == basis_pursuit(Phi, y)).all()
    assert basis_pursuit([[1, 2]], [4]).tolist() == [0, 2]


def test_infeasible_systems_are_refused(system):
    Phi, y = system
    with pytest.raises(InfeasibleError, match="rank 20"):
        basis_pursuit(np.vstack([Phi, Phi[0] + Phi[1]]), np.append(y, y[0] + y[1] + 1e-5))
    with pytest.raises(InfeasibleError):
        basis_pursuit(np.zeros((2, 3)), [0, 1])


DECODERS = {
    "l1": basis_pursuit,
    "sweep": lambda Phi, y: basis_pursuit_sweep(Phi, y, [1]),
    "least squares": least_squares_decoder,
    "oracle": lambda Phi, y: oracle_decoder(Phi, y, [0, 1]),
    "reweighted": reweighted_l1_decoder,
    "trivial": trivial_decoder,
}


@pytest.mark.parametrize("name", DECODERS)
def test_takes_sparse_matrices_and_columns(system, name):
    decoder, (Phi, y) = DECODERS[name], system
    expected = decoder(Phi, y)
    for sparse in (scipy.sparse.csr_array, scipy.sparse.coo_matrix):
        np.testing.assert_array_equal(decoder(sparse(Phi), y[:, None]), expected, strict=True)
        np.testing.assert_array_equal(decoder(Phi, sparse(y[:, None])), expected, strict=True)


@pytest.mark.parametrize("name", DECODERS)
def test_bad_systems(name):
    for Phi, y, message in [
        ([[1, np.nan]], [1], "finite"),
        ([[1, 2]], [np.inf], "finite"),
        ([[1, 2]], [1, 2], "shapes"),
        ([[1, 2]], [[1, 2]], "shapes"),
        ([1, 2], [1], "shapes"),
        (None, None, "shapes"),
        ([[1j, 2]], [1], "real"),
        ([["1", "2"]], [1], "real"),
        ([[1, 2]], np.ma.array([1], mask=[True]), "masked"),
        (scipy.sparse.coo_array((10**6, 10**6)), [1], "at most"),
    ]:
        with pytest.raises(ValueError, match=message):
            DECODERS[name](Phi, y)


@pytest.mark.parametrize(
    ("decoder", "message", "values"),
    [
        (basis_pursuit_sweep, "rows", [[2], [-1], [0.5], None, "1"]),
        (oracle_decoder, "support", [[2], [-3], [0.5], [True], None, "0"]),
        (reweighted_l1_decoder, "scale", [0, np.nan, None, "1", [1, 2]]),
    ],
)
def test_bad_options(decoder, message, values):
    for value in values:
        with pytest.raises(ValueError, match=message):
            decoder([[1, 2]], [1], value)


def test_an_answer_that_would_overflow_is_refused():
    with pytest.raises(ValueError, match="overflow"):
        basis_pursuit([[1e-200, 0]], [1e200])


def test_the_support_is_a_set(system):
    expected = oracle_decoder(*system, [3, 47])
    mask = expected != 0
    for support in ([47, 3, 3], [3, -1, 47], {3, 47}, mask, np.nonzero(mask), np.uint8([3, 47])):
        assert oracle_decoder(*system, support) == pytest.approx(expected)
    assert not oracle_decoder(*system, []).any()


def test_linear_decoders(system):
    Phi, y = system
    assert least_squares_decoder(Phi, y) == pytest.approx(Phi.T @ np.linalg.solve(Phi @ Phi.T, y))
    x = oracle_decoder(Phi, y, [3, 7])
    assert np.flatnonzero(x).tolist() == [3, 7]
    assert Phi[:, [3, 7]].T @ (y - Phi @ x) == pytest.approx(0, abs=1e-10)
    assert trivial_decoder(Phi, y).tolist() == [0] * 48


def test_reweighting_ends_at_a_local_minimum_below_l1():
    rng = np.random.default_rng(0)
    Phi = rng.normal(size=(50, 120))
    y = Phi @ rng.standard_t(2, 120)
    x = reweighted_l1_decoder(Phi, y, scale=0.3)
    freedom = 0.3 + np.abs(x)
    assert_optimal(Phi * freedom, y, x / freedom)
    assert np.log(freedom).sum() < np.log(0.3 + np.abs(basis_pursuit(Phi, y))).sum()
