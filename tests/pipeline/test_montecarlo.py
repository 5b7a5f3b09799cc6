import numpy as np
import pytest
from scipy import stats

from sparselimits.numerics.crossings import last_fall
from sparselimits.pipeline.montecarlo import MAX_BLOCKS, Case, combine, simulate, stream


def case(name="a", trials=1003):
    return Case(name, trials, 2, lambda rng, count: 1e9 + rng.standard_normal((count, 3)))


def test_moments_are_those_of_the_samples():
    found = combine([simulate([case()], seed=5)])["a"]
    blocks = enumerate(case().block_sizes())
    samples = np.vstack([case().draw(stream(5, "a", block), size) for block, size in blocks])
    assert found.trials == len(samples) == 1003
    assert found.mean == pytest.approx(samples.mean(axis=0), abs=1e-5, rel=0)
    assert found.stderr == pytest.approx(stats.sem(samples - 1e9), rel=1e-5)


def test_neither_shards_nor_other_cases_change_a_bit():
    alone = combine([simulate([case()], 0)])["a"]
    shared = combine(simulate([case("b", 3), case()], 0, shard, 7) for shard in range(6, -1, -1))
    assert np.array_equal(shared["a"][1:], alone[1:])


def test_a_shard_does_not_grow_with_the_trials():
    assert len(simulate([case(trials=5000)], 0)["a"]) == MAX_BLOCKS


def test_every_part_of_the_seed_matters():
    keys = [(0, "a", 0), (1, "a", 0), (0, "b", 0), (0, "a", 1)]
    assert len({stream(*key).random() for key in keys}) == 4


def test_nan_is_never_a_result():
    with pytest.raises(ArithmeticError, match="NaN"):
        simulate([Case("a", 2, 2, lambda rng, count: np.full(count, np.nan))], 0)


def test_a_crossing_adds_correlated_errors_in_full():
    assert last_fall([0, 1, 2, 3], [-1, 3, -1, -2], 0.4) == pytest.approx((1.75, 0.1))
    assert last_fall([0, 1], [-1, 1]) is None


def test_a_crossings_error_is_how_far_it_moves_with_its_points():
    gap, stderr = np.array([3, -1]), np.array([1e-6, 5e-6])
    found, moved = last_fall([0, 2], gap, stderr), last_fall([0, 2], gap + stderr)
    assert found.stderr == pytest.approx(moved.position - found.position, rel=1e-4)
