"""Figures 1.2 and 1.3 share their noise between the frames, and that biases no curve."""

import numpy as np
import pytest
from project import experiment, table_of

from sparselimits.denoising import line_packing
from sparselimits.replication.experiments.noise_levels import turn_toward


def table_for(sizes, K, sigma):
    figure = experiment("thesis/fig1_3", K=K, M=sizes, sigma=sigma, trials=500)
    return table_of(figure, {f"4x{M}": line_packing(4, M) for M in sizes})


@pytest.mark.parametrize("K", [1, 2])
def test_every_frame_levels_off_at_the_same_height(K):
    table = table_for([4, 7, 20], K, {"start": 1e-6, "stop": 1e-6})
    assert np.ptp(table.mse) < table.stderr.min() / 1000


def test_adding_a_frame_changes_no_other_curve():
    sigma = {"start": 0.01, "stop": 1, "per_decade": 1}
    alone, among_others = table_for([7], 2, sigma), table_for([4, 7], 2, sigma)
    assert among_others[among_others.M == 7].mse.tolist() == pytest.approx(alone.mse.tolist())


def test_the_turn_is_the_orthogonal_factor_of_the_atoms():
    rng = np.random.default_rng(0)
    atoms, vectors = rng.standard_normal((20, 3, 5)), rng.standard_normal((20, 5))
    turns = np.linalg.qr(atoms.transpose(0, 2, 1), mode="complete").Q
    assert turn_toward(atoms, vectors) == pytest.approx(np.einsum("tmn,tn->tm", turns, vectors))


def test_the_turn_keeps_lengths_even_if_the_atoms_are_dependent():
    turned = turn_toward(np.tile([1.0, 0, 0], (3, 2, 1)), np.eye(3))
    assert turned @ turned.T == pytest.approx(np.eye(3))
