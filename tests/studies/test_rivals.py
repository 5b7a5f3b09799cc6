"""The trained linear rivals, and the verdicts that they decide."""

import numpy as np
import pytest
import scipy
from numpy.lib.stride_tricks import sliding_window_view
from study_runs import cosines, hopping_tones, smooth_noise, spikes

from sparselimits import study

QUICK = {"N": 64, "trials": 60}


def counts(found, key="counts"):
    return found.summary[key]["20 dB"]


def unit_signals(windows):
    signals = windows - windows.mean(axis=1, keepdims=True)
    return signals / np.linalg.norm(signals, axis=1, keepdims=True)


def test_trained_projects_each_half_on_the_eigenvectors_of_the_other():
    halves = smooth_noise(1280).reshape(2, -1) * [[1], [5]]
    errors = []
    for lesson, test in (halves, halves[::-1]):
        vectors = np.linalg.svd(unit_signals(sliding_window_view(lesson, 32)), False)[2]
        kept = unit_signals(test.reshape(-1, 32)) @ vectors[:8].T
        errors += list(1 - (kept**2).sum(axis=1))
    table = study(samples=halves.ravel(), N=32, transform="dct", trials=2).table("decoders")
    found = table.query("decoder == 'trained' and m == 8").iloc[0]
    assert found.error == pytest.approx(np.mean(errors))
    energies = halves.reshape(-1, 32).var(axis=1)
    weights = np.roll(energies, energies.size // 2)
    assert found.overall_error == pytest.approx(np.average(errors, weights=weights))


@pytest.mark.parametrize(("N", "windows"), [(64, 8), (1500, 6)])
def test_white_noise_is_not_compressible_even_with_little_to_learn_from(N, windows):
    found = study(samples=np.random.default_rng(0).standard_normal(N * windows), N=N, trials=20)
    assert found.summary["worth_it"] == {"10 dB": False, "20 dB": False}
    for method in ("trained", "wiener", "low_pass", "l1"):
        assert counts(found)[method] > 0.95 * N


@pytest.mark.parametrize("signal", [spikes(12_800, 0.04), hopping_tones(64, 200)])
def test_sparse_signals_that_move_are_worth_it(signal):
    found = study(samples=signal, **QUICK)
    assert found.headline.startswith("Worth it. ")
    assert counts(found)["l1"] < 40 < 55 < counts(found)["trained"]


def test_three_steady_tones_take_six_trained_measurements():
    tones = np.sin(2 * np.pi * np.outer(np.arange(1280), [0.3117, 0.3791, 0.4423])).sum(axis=1)
    found = study(samples=tones, **QUICK)
    assert found.headline.startswith("Not worth it. ")
    assert "and trained linear measurements 6." in found.headline
    assert counts(found)["wiener"] <= 8 < 50 < counts(found)["low_pass"]


@pytest.mark.parametrize("N", [64, 1500])
def test_spikes_that_stay_in_place_are_learned_too(N):
    windows = np.zeros((12, N))
    windows[:, [5, 21, 40]] = np.random.default_rng(0).standard_normal((12, 3))
    found = study(samples=windows.ravel(), N=N, trials=20, transform="none")
    assert counts(found)["trained"] == 3
    assert found.summary["worth_it"]["20 dB"] is False


def test_long_windows_learn_the_strongest_coefficients_of_a_transform():
    """Twenty windows are too few for the principal components of forty dimensions."""
    spectra = np.zeros((20, 1500))
    spectra[:, 100:1300:30] = np.random.default_rng(0).choice([-1, 1], (20, 40))
    found = study(samples=scipy.fft.idct(spectra, norm="ortho").ravel(), N=1500, trials=20)
    assert (found.summary["trained_rivals"], counts(found)["trained"]) == ("dct", 40)
    assert 40 <= counts(found)["wiener"] < counts(found)["l1"]


def test_long_windows_learn_real_principal_components():
    """Each window mixes eight known spectra, which have twelve lines each."""
    rng = np.random.default_rng(0)
    spectra = rng.permuted(np.tile(np.arange(2048) < 12, (8, 1)), axis=1)
    values = (rng.standard_normal((60, 8)) @ spectra).ravel()
    found = study(samples=values, N=2048, transform="none", trials=20)
    assert (found.summary["trained_rivals"], counts(found)["trained"]) == ("eigenvectors", 8)
    assert found.summary["worth_it"]["20 dB"] is False
    assert found.table("example").query("curve == 'trained'").db.min() > 100


def test_photographs_are_never_split_between_the_halves():
    """Each image repeats its own tile, so a rival that had seen the image would need one value."""
    tiles = np.random.default_rng(0).random((4, 4, 4))
    found = study(images=[np.tile(tile, (3, 3)) for tile in tiles], side=4, trials=2)
    assert counts(found)["trained"] > 12


def test_with_too_little_to_learn_from_the_rivals_are_left_out_and_the_headline_says_so():
    found = study(samples=cosines(64, [40, 50], windows=3), **QUICK)
    assert set(counts(found)) == {"l1", "oracle", "low_pass", "least_squares"}
    assert found.summary["trained_rivals"] is None
    assert found.headline.startswith("Too few windows.")
    assert found.summary["worth_it"]["20 dB"] is None
    assert study(samples=cosines(64, [40, 50], windows=4), **QUICK).summary["worth_it"] == {
        "10 dB": False,
        "20 dB": False,
    }


def test_four_tiles_are_enough_however_the_photographs_share_them():
    rng = np.random.default_rng(0)
    found = study(images=[rng.random((4, 12)), rng.random((4, 4))], side=4, trials=2)
    assert found.summary["trained_rivals"] == "eigenvectors"
    assert "tiles of 4 × 4 pixels" in found.headline


def test_loud_smooth_windows_among_faint_spiky_ones_give_it_depends():
    windows = spikes(12_800, 0.04).reshape(-1, 64)
    windows[::40] = 1000 * cosines(64, [1, 2], windows=5).reshape(5, 64) - 5000
    found = study(samples=windows.ravel(), N=64, trials=100, transform="none", target_db=10)
    assert found.headline.startswith("It depends. Do faint windows matter")
    assert "The faintest 97% hold" in found.headline
    assert found.summary["worth_it"]["10 dB"] is None
    overall = found.summary["overall_counts"]["10 dB"]
    assert found.table("example").m.max() == overall[found.summary["overall_best_rival"]["10 dB"]]
