from itertools import combinations

import numpy as np
import pytest

from sparselimits.denoising import random_frame, sparse_approximation
from sparselimits.denoising.search import approximate_each


def projection(atoms, signals):
    return signals @ (atoms @ np.linalg.pinv(atoms, rtol=1e-9))


def assert_optimal(dictionary, signals, K):
    found = sparse_approximation(dictionary, signals, K)
    distances = [
        np.linalg.norm(signals - projection(dictionary[:, subset], signals), axis=1)
        for subset in combinations(range(dictionary.shape[1]), K)
    ]
    ours = np.linalg.norm(signals - found.estimate, axis=1)
    assert ours == pytest.approx(np.min(distances, axis=0), abs=1e-7)
    assert (np.diff(found.support) > 0).all()
    for signal, estimate, support in list(zip(signals, *found, strict=True))[-5:]:
        assert estimate == pytest.approx(projection(dictionary[:, support], signal), abs=1e-8)


DICTIONARIES = {
    "gaussian": lambda rng, N, M: rng.normal(size=(N, M)) * rng.lognormal(size=M),
    "ternary": lambda rng, N, M: rng.integers(-1, 2, (N, M)),
    "repeated": lambda rng, N, M: rng.normal(size=(N, 4))[:, rng.integers(4, size=M)],
    "in a plane": lambda rng, N, M: rng.normal(size=(N, 2)) @ rng.normal(size=(2, M)),
    "nearly parallel": lambda rng, N, M: 1 + 1e-4 * rng.normal(size=(N, M)),
}


@pytest.mark.parametrize("kind", DICTIONARIES)
def test_agrees_with_brute_force(kind):
    for seed in range(25):
        rng = np.random.default_rng(seed)
        N, M = rng.integers(1, 8), rng.integers(1, 10)
        signals = rng.normal(size=(rng.choice([1, 7, 300]), N))
        assert_optimal(DICTIONARIES[kind](rng, N, M), signals, rng.integers(1, M + 1))


@pytest.mark.parametrize("count", [1, 2, 3, 70])
@pytest.mark.parametrize(("N", "M", "K"), [(3, 300, 1), (5, 37, 2), (4, 18, 3)])
def test_more_atoms_than_a_vector_holds(N, M, K, count):
    rng = np.random.default_rng(count)
    assert_optimal(rng.normal(size=(N, M)), rng.normal(size=(count, N)), K)


@pytest.mark.parametrize("gap", [1e-5, 1e-7, 1e-9, 1e-11])
def test_near_ties_are_decided_in_double_precision(gap):
    rng = np.random.default_rng(0)
    atoms = random_frame(rng, 64, 50)
    for _ in range(40):
        signals = rng.normal(size=(rng.integers(3, 20), 64))
        winner, rival = atoms.T[rng.permutation(50)[:2]]
        signals[rng.integers(len(signals))] = (1 + gap) * winner + rival
        found = sparse_approximation(atoms, signals, 1).support[:, 0]
        assert (found == np.abs(signals @ atoms).argmax(axis=1)).all()


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_scale_does_not_matter(scale):
    rng = np.random.default_rng(0)
    dictionary, signals = rng.normal(size=(5, 12)), rng.normal(size=(9, 5))
    plain = sparse_approximation(dictionary, signals, 2)
    scaled = sparse_approximation(dictionary / scale, signals * scale, 2)
    assert (scaled.support == plain.support).all()
    assert scaled.estimate / scale == pytest.approx(plain.estimate)


def test_each_dictionary_gets_its_own_signals():
    rng = np.random.default_rng(1)
    dictionaries, signals = rng.normal(size=(6, 4, 9)), rng.normal(size=(6, 3, 4))
    together = approximate_each(dictionaries, signals, 2)
    for index in range(6):
        alone = sparse_approximation(dictionaries[index], signals[index], 2)
        assert together.estimate[index] == pytest.approx(alone.estimate)


def test_one_signal_none_and_zero():
    assert sparse_approximation(np.eye(3), [1, -5, 2], 2).estimate.tolist() == [0, -5, 2]
    assert sparse_approximation(np.eye(3), np.empty((0, 3)), 2).support.shape == (0, 2)
    assert not sparse_approximation(np.eye(3), np.zeros((1, 3)), 2).estimate.any()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((np.eye(3), np.ones((2, 4)), 1), "T × 3"),
        ((np.eye(3), np.ones(3), 4), "K must"),
        ((np.eye(3), np.ones(3), 1.5), "K must"),
        ((np.eye(3), [1, np.nan, 0], 1), "finite"),
        ((np.eye(3), np.vstack([np.ones((40, 3)), [1, np.inf, 0]]), 1), "finite"),
        ((np.eye(3), np.ones(3), None), "K must"),
        ((np.eye(3), None, 1), "signals"),
        ((None, np.ones(3), 1), "dictionary"),
        ((np.ones((8, 1000)), np.ones(8), 4), "41,417,124,750 subsets"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(ValueError, match=message):
        sparse_approximation(*arguments)
