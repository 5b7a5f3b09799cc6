"""Cutting windows, and choosing which of them to recover."""

import numpy as np
import pytest

from sparselimits.studies.reading.sampling import choose_windows
from sparselimits.studies.reading.windows import HALF, Windows


def windows_of(block, *arrays):
    return Windows(block, np.array([each.shape for each in arrays]), lambda: arrays)


def values_at(windows, corners):
    chunks = [pair for chunk in windows.take(corners) for pair in zip(*chunk, strict=True)]
    return [values.tolist() for _, values in sorted(chunks, key=lambda pair: pair[0])]


def test_cutting_starts_at_the_corner_and_drops_the_rest():
    tiles = windows_of((2, 2), np.ones((1, 9)), np.arange(15).reshape(3, 5), np.eye(2))
    corners = tiles.consecutive(np.arange(tiles.total))
    assert values_at(tiles, corners[::-1]) == [[1, 0, 0, 1], [2, 3, 7, 8], [0, 1, 5, 6]]


@pytest.mark.parametrize(
    ("block", "shapes"),
    [
        ((4, 1), [(22, 3)]),
        ((4, 1), [(7, 5)]),
        ((3, 3), [(7, 8)]),
        ((3, 3), [(4, 9), (2, 2), (5, 5)]),
    ],
)
@pytest.mark.parametrize("parts", [2, 3])
def test_the_two_halves_share_no_value(block, shapes, parts):
    arrays = [1000 * i + np.arange(np.prod(it)).reshape(it) for i, it in enumerate(shapes)]
    windows = windows_of(block, *arrays)
    (windows, cut), seen = windows.halved(windows.consecutive(np.arange(windows.total)), parts), []
    for half in (0, 1):
        overlapping = windows.overlapping(np.random.default_rng(0), half, 1000)
        assert len(overlapping) > np.count_nonzero(cut[:, HALF] == half) > 0
        both = np.concatenate([overlapping, cut[cut[:, HALF] == half]])
        seen.append(set(np.ravel(values_at(windows, both))))
    assert not seen[0] & seen[1]


def curve_of(sample, errors):
    chosen = errors[sample.places, None]
    return sample.curves({"l1": np.array([1])}, chosen, 0 * chosen, {})["l1"]


def test_a_sample_finds_the_rare_loud_and_hard_windows():
    rng = np.random.default_rng(0)
    hardness, energies = rng.uniform(0.01, 0.03, 50_000), np.ones(50_000)
    hardness[:100], energies[100:103] = 0.6, 1e5
    sample = choose_windows(rng, energies, hardness, 200)
    assert sample.places.size <= 200
    curve = curve_of(sample, hardness**2)
    for found, weights in ((curve.mean, None), (curve.overall, energies)):
        mean, stderr = found.error, found.stderr
        assert abs(mean - np.average(hardness**2, weights=weights)) < 3 * stderr < mean


@pytest.mark.parametrize("count", [12, 300, 2000])
def test_a_sample_has_the_quantiles_of_all_and_honest_standard_errors(count):
    """Each study has new windows, of which it recovers a hundred or all."""
    rng, curves = np.random.default_rng(0), []
    for _ in range(200):
        hardness, energies = rng.uniform(0.1, 1, count), rng.lognormal(0, 0.7, count)
        errors = hardness + rng.normal(0, 0.1, count)
        curves.append(curve_of(choose_windows(rng, energies, hardness, 100), errors))
    for measure in ("mean", "overall"):
        found = [getattr(curve, measure) for curve in curves]
        means, stderrs = [each.error for each in found], [each.stderr for each in found]
        assert np.std(means) * 0.75 < np.mean(stderrs) < np.std(means) * 1.4
    assert np.mean([curve.quantiles[1] for curve in curves]) == pytest.approx(0.55, abs=0.05)


def test_an_error_is_paired_with_the_first_linear_method_that_gets_as_low():
    rng = np.random.default_rng(0)
    a, b, c = 0.01 * rng.standard_normal((3, 20))
    errors = np.column_stack([0.55 + a + b, 0.25 + a + c, 0.5 + a, 0.1 + b, 0.2 + c])
    rows = {"l1": np.array([5, 9]), "wiener": np.array([2, 8]), "low_pass": np.array([3])}
    sample = choose_windows(rng, np.ones(20), np.ones(20), 20)
    found = sample.curves(rows, errors, 0 * errors, {})["l1"].mean
    pairs = np.corrcoef(errors.T)
    assert found.correlation == pytest.approx([pairs[0, 2], pairs[1, 4]])
    assert found.stderr == pytest.approx(errors.std(axis=0, ddof=1)[:2] / 20**0.5)


@pytest.mark.parametrize("count", [1, 4, 7, 29, 240])
def test_there_are_never_fewer_trials_than_were_asked_for(count):
    for seed in range(20):
        rng = np.random.default_rng(seed)
        sample = choose_windows(rng, rng.lognormal(size=count), rng.random(count), 30)
        assert sample.repeats.sum() >= 30
