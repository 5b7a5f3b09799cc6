"""The parts of the ℓ¹ solver whose faults its answers would not show.

The answers themselves are tested in tests/compressibility/test_decoders.py.
"""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.optimize import minimize

from sparselimits.compressibility import basis_pursuit, l1
from sparselimits.kernels.jit import kernel
from sparselimits.kernels.simplex.certificate import is_optimal
from sparselimits.kernels.simplex.guess import guess_multipliers
from sparselimits.kernels.simplex.pivoting import empty_path, sweep
from sparselimits.kernels.simplex.scaling import equilibrate
from sparselimits.kernels.simplex.tableau import empty_tableau


@kernel
def final_tableau(Phi, y, rates, solutions):
    (m, N), scaling = Phi.shape, equilibrate(Phi, y, 0.0, 0.0)
    tableau = empty_tableau(1, m, N)
    sweep(Phi, scaling, rates, scaling.b, tableau, empty_path(rates.size, m, N), solutions)
    return scaling.columns, tableau.basic, tableau.nonbasic, tableau.sketch.lengths


def test_the_sketch_follows_the_tableau():
    """A wrong sketch gives the same answers, only slowly. Up to 16 columns it is exact."""
    Phi = np.random.default_rng(0).normal(size=(20, 36))
    found = final_tableau(Phi, Phi.sum(axis=1), np.array([9, 20]), np.zeros((2, 36)))
    columns, basic, nonbasic, lengths = found
    T = np.linalg.solve((Phi * columns)[:, basic], (Phi * columns)[:, nonbasic[:16]])
    assert lengths[:20] == pytest.approx((T**2).sum(axis=1), rel=1e-3)


@kernel
def certifies(Phi, y, u, multipliers, sensitivity, room):
    return is_optimal(Phi, equilibrate(Phi, y, 0.0, 0.0), u, multipliers, sensitivity, room)


def test_the_certificate_rejects_wrong_answers():
    Phi, y, room = np.array([[1.0, 0.5]]), np.ones(1), np.zeros((2, 64))

    def accepted(x, multiplier, sensitivity=1e6):
        return certifies(Phi, y, x * Phi[0], np.array([multiplier]), sensitivity, room)

    assert accepted([1.0, 0.0], 1.0)
    assert not accepted([0.9, 0.0], 0.9)  # infeasible
    assert not accepted([0.0, 2.0], 1.0)  # a duality gap
    assert not accepted([0.0, 2.0], 2.0)  # an infeasible dual
    assert not accepted([np.nan, 0.0], 1.0)
    assert not accepted([1.0, 0.0], np.nan)
    assert not accepted([1.0, 0.0], 1.0, sensitivity=1.0)


@pytest.mark.parametrize("m", [201, 202, 203, 204])
def test_the_guess_nears_the_optimum_of_the_smooth_problem(m):
    """A wrong guess, too, only slows the solver. The rows after the first m must be ignored."""
    rng = np.random.default_rng(m)
    Phi = rng.normal(size=(210, 603))
    y = Phi @ rng.uniform(-1, 1, 603)
    scaling = equilibrate(Phi, y, 0.0, 0.0)
    R, b = (Phi * scaling.rows[:, None])[:m], scaling.b[:m]

    def loss(multipliers):
        v = multipliers @ R
        return (v**8).sum() / 8 - b @ multipliers, R @ v**7 - b

    best = minimize(loss, np.zeros(m), jac=True, method="L-BFGS-B").fun
    assert loss(guess_multipliers(Phi, y, 0.0, 0.0, m))[0] == pytest.approx(best, rel=1e-2)


def test_a_sparse_signal_gets_no_guess():
    Phi = np.random.default_rng(0).normal(size=(100, 600))
    assert guess_multipliers(Phi, Phi[:, :3].sum(axis=1), 0.0, 0.0, 100).size == 0


LARGE = {
    "gaussian": lambda rng, Phi: Phi,
    "rank 3": lambda rng, Phi: Phi[:, :3] @ Phi[:3],
    "rank 30": lambda rng, Phi: Phi[:, :30] @ Phi[:30],
    "repeated rows": lambda rng, Phi: Phi[rng.integers(len(Phi), size=len(Phi))],
    "zero rows": lambda rng, Phi: Phi * (rng.random((len(Phi), 1)) < 0.7),
    "positive": lambda rng, Phi: 1.0 * (Phi > 0),
    "rows of all sizes": lambda rng, Phi: Phi * np.geomspace(1e-9, 1e9, len(Phi))[:, None],
    "huge": lambda rng, Phi: Phi * 1e200,
    "tiny": lambda rng, Phi: Phi * 1e-200,
}


@pytest.mark.parametrize("kind", LARGE)
def test_a_guess_changes_no_answer_and_needs_no_fallback(kind, monkeypatch):
    rng = np.random.default_rng(0)
    Phi = LARGE[kind](rng, rng.normal(size=(150, 500)))
    y = Phi @ rng.uniform(-1, 1, 500)
    monkeypatch.delattr(l1, "_solve_carefully")
    monkeypatch.setattr(l1, "_FEWEST_ENTRIES_FOR_A_GUESS", 0)
    guessed = basis_pursuit(Phi, y)
    monkeypatch.setattr(l1, "_FEWEST_ENTRIES_FOR_A_GUESS", np.inf)
    assert np.abs(guessed).sum() == pytest.approx(np.abs(basis_pursuit(Phi, y)).sum(), rel=1e-8)


def test_a_solve_holds_one_large_array_at_a_time():
    """The tableau and the stack of `multipliers` are each about as large as a square Φ."""
    Phi = np.random.default_rng(0).normal(size=(300, 300))
    basis_pursuit(Phi, Phi.sum(axis=1))  # This loads the kernels.
    tracemalloc.start()
    basis_pursuit(Phi, Phi.sum(axis=1))
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert Phi.nbytes < most < 1.6 * Phi.nbytes


def test_threads_can_solve_at_once():
    encoders = np.random.default_rng(0).normal(size=(24, 60, 150))
    measurements = encoders.sum(axis=2)
    in_turn = list(map(basis_pursuit, encoders, measurements))
    with ThreadPoolExecutor(4) as threads:
        assert np.array_equal(list(threads.map(basis_pursuit, encoders, measurements)), in_turn)
