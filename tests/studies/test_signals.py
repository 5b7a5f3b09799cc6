"""Studies of samples, images and priors, against reference rates and direct recovery."""

import numpy as np
import pandas as pd
import pytest
import pywt.data
import scipy
import skimage.data
from PIL import Image
from study_runs import cosines, hopping_tones, smooth_noise, spikes

from sparselimits import study
from sparselimits.studies.reading import projections, survey


def both(summary, decoder, key="rates"):
    return [summary[key][target][decoder] for target in ("10 dB", "20 dB")]


def near(*rates):
    return pytest.approx(rates, abs=0.025)


# The reference rates were found with SPAMS, and for the large tiles checked against SPGL1.
def test_the_electrocardiogram():
    found = study(samples=pywt.data.ecg(), trials=100).summary
    assert (found["transform"], found["l1_length"]) == ("wavelet", 256)
    assert (found["l1_method"], found["mean_left_out"]) == ("solved", True)
    assert both(found, "l1") == near(0.29, 0.61)
    assert both(found, "l1", "overall_rates") == near(0.28, 0.48)
    assert both(found, "low_pass", "counts") == [32, 63]  # The mean is free.
    assert both(found, "least_squares") == pytest.approx([0.9, 0.99])
    assert both(found, "dct", "l1_rates_by_transform") == near(0.47, 0.67)
    assert found["worth_it"] == {"10 dB": False, "20 dB": False}
    assert "This rests on only 4 windows." in found["headline"]
    assert 256 * found["rates_stderr"]["20 dB"]["l1"] > 8
    assert found["answer_for_10_db"].endswith(": not worth it.")
    easiest, half, most = found["l1_rates_by_share_of_windows"]["20 dB"].values()
    assert easiest < half < found["rates"]["20 dB"]["l1"] < most


@pytest.mark.parametrize(
    ("side", "l1", "overall", "low_pass"),
    [
        (16, (0.71, 0.95), (0.61, 0.91), (0.31, 0.89)),
        (256, (0.18, 0.57), (0.15, 0.50), (0.014, 0.36)),
    ],
)
def test_the_photographs(side, l1, overall, low_pass):
    photos = [getattr(skimage.data, name)() for name in ("astronaut", "chelsea", "coffee")]
    found = study(images=photos, side=side, transform="wavelet", effort=0.01).summary
    assert both(found, "l1") == near(*l1)
    assert both(found, "l1", "overall_rates") == near(*overall)
    assert both(found, "low_pass") == pytest.approx(low_pass, rel=0.04)
    assert (found["l1_length"], found["images_used"]) == (side**2, 3)


def test_a_few_spikes_in_a_long_window_are_solved_for_real():
    """SPAMS needs about 37 measurements, where state evolution alone says 24."""
    rng = np.random.default_rng(0)
    windows = rng.permuted(np.tile(np.arange(1024) < 3, (3, 1)), axis=1)
    found = study(samples=windows.ravel(), N=1024, transform="none", trials=600)
    assert found.summary["counts"]["20 dB"]["l1"] == pytest.approx(37, abs=2)
    assert found.summary["l1_method"] == "solved"
    l1 = found.table("decoders").query("decoder == 'l1'")
    assert (l1.trials > 0).tolist() == (l1.m <= found.summary["l1_solved_up_to"]).tolist()
    assert 40 < found.summary["l1_solved_up_to"] < 60


def test_windows_of_zeros_are_skipped_and_not_scored_as_perfect():
    values = spikes(20_010, 0.002)
    result = study(samples=values, N=64, trials=100)
    found, empty = result.summary, (~values[:19_968].reshape(-1, 64).any(axis=1)).sum()
    assert (found["transform"], found["worth_it"]["20 dB"]) == ("none", True)
    assert (found["windows"], found["windows_flat"], found["values_left_over"]) == (312, empty, 42)
    assert (found["count"], found["zeros"]) == (20_010, (values == 0).sum())
    assert result.table("decoders").query("decoder == 'l1' and m == 1").error.item() > 0.8


def test_a_tie_goes_to_no_transform():
    found = study(samples=np.random.default_rng(0).laplace(size=24_000), N=600).summary
    assert (found["transform"], found["l1_method"]) == ("none", "state evolution")
    assert 0.97 < found["rates"]["20 dB"]["l1"] < 1


def test_pooled_columns_are_cut_one_by_one():
    columns = np.column_stack([cosines(32, [20])[:100], 7 + cosines(32, [25])[:100]])
    found = study(samples=columns, column="all", N=32, trials=20).summary
    assert (found["windows"], found["values_left_over"], found["transform"]) == (6, 8, "dct")
    assert found["rates"]["20 dB"]["oracle"] <= 3 / 32


def test_only_fewer_than_30_trials_are_called_rough():
    for seed in range(3):
        keys = {"samples": smooth_noise(3000), "N": 16, "transform": "dct", "seed": seed}
        assert "rough" not in study(**keys, trials=30).headline
    assert "This is rough, from only 2" in study(**keys, trials=20).headline


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        (np.sort(spikes(50_000, 0.0002)), "sorted"),
        (np.array([5.0, -4, 3, -2, 1] + [0] * 300), "sorted"),
        (np.array([1.0, 0, -2]), "short"),
        (np.append(np.zeros(64), [1, 0, 2]), "flat"),
    ],
)
def test_a_file_without_real_windows_is_resampled_only_when_asked(values, reason):
    with pytest.raises(ValueError, match="set `independent: true`"):
        study(samples=values, N=16)
    found = study(samples=values, N=16, trials=30, independent=True)
    assert (found.summary["resampled"], found.summary["transform"]) == (reason, "none")
    assert found.summary["windows_flat"] == 0
    assert f"independent draws from your {values.size:,} values" in found.headline


def test_independent_draws_lose_the_order_and_keep_the_share_of_zeros():
    values = np.tile([0.0] * 12 + [1, 2, 3, 4], 8) * np.repeat([1, -1], 64)
    cut, drawn = (study(samples=values, N=16, trials=200, independent=it) for it in (None, True))
    assert cut.summary["counts"]["20 dB"]["trained"] == 1
    assert drawn.summary["counts"]["20 dB"]["trained"] == 16
    assert drawn.summary["resampled"] == "asked"
    # The oracle is exact once m reaches a window's number of non-zero values, which is binomial.
    oracle = drawn.table("decoders").query("decoder == 'oracle'").set_index("m")
    assert oracle.error_p50[3] > 0 == oracle.error_p50[5]


@pytest.mark.parametrize("keys", [{"independent": False}, {"transform": "dct"}])
def test_a_discharge_curve_can_be_cut_as_it_stands(keys):
    curve = np.exp(-np.arange(640) / 300)
    found = study(samples=curve, N=32, trials=20, **keys).summary
    assert (found["resampled"], found["windows"], found["worth_it"]["20 dB"]) == (None, 20, False)
    with pytest.raises(ValueError, match="lower `N`"):
        study(samples=curve, N=1000, **keys)
    with pytest.raises(ValueError, match="leave out either"):
        study(samples=curve, independent=True, transform="dct")


@pytest.mark.parametrize("zeros", [(0, 0), (1, 0), (0, 5)])
def test_a_square_wave_is_not_taken_for_a_file_sorted_by_magnitude(zeros):
    wave = np.pad(np.tile(np.repeat([1.0, -1.0], 16), 4), zeros)
    found = study(samples=wave, N=32, trials=20, wavelet="haar").summary
    assert (found["resampled"], found["windows"]) == (None, 4)


@pytest.mark.parametrize("snr_db", [None, 35])
def test_the_units_do_not_matter(snr_db):
    keys = {"N": 32, "trials": 10, "snr_db": snr_db}
    plain, *others = (study(samples=pywt.data.ecg()[:256] * s, **keys) for s in (1, 1e-250, 1e250))
    for scaled in others:
        for key in ("counts", "overall_counts"):
            assert scaled.summary[key] == plain.summary[key]


@pytest.mark.parametrize(
    "keys",
    [
        {"samples": spikes(3200, 0.1), "N": 32},
        {"samples": spikes(3200, 1), "N": 32, "transform": "none", "snr_db": 30},
        {"samples": spikes(320, 0.1), "N": 32, "independent": True},
        {"images": spikes(4096, 0.1).reshape(64, 64), "side": 8},
    ],
)
def test_an_offset_changes_no_count(keys):
    kind = next(iter(keys))
    plain, raised = (study(**keys | {kind: keys[kind] + it}, trials=20).summary for it in (0, 2048))
    for key in ("transform", "counts", "overall_counts"):
        assert raised[key] == plain[key]
    assert plain["baseline_db"] < 1 < 60 < raised["baseline_db"] or "independent" in keys


def test_tiles_are_counted_and_pooled_without_their_means(tmp_path):
    pixels = np.random.default_rng(0).integers(256, size=(20, 50), dtype=np.uint8)
    pixels[:, 16:32] = 9
    Image.fromarray(pixels).save(tmp_path / "one.png")
    Image.fromarray(pixels[:5]).save(tmp_path / "small.png")
    found = study(images=tmp_path, transform="dct", side=16, trials=4)
    counts = [found.summary[key] for key in ("images", "images_used", "windows_flat", "pooled")]
    assert counts == [2, 1, 1, 2 * 255]
    spectra = [scipy.fft.dctn(pixels[:16, at : at + 16], norm="ortho") for at in (0, 32)]
    largest = found.table("magnitudes").query("curve == 'data'").magnitude.max()
    assert largest == pytest.approx(max(np.abs(each.ravel()[1:]).max() for each in spectra))


def test_too_many_windows_or_values_are_thinned(monkeypatch):
    monkeypatch.setattr(survey, "_MOST_WINDOWS", 50)
    monkeypatch.setattr(projections, "MOST_POOLED", 800)
    found = study(samples=cosines(32, [9, 20], windows=200), N=32, trials=20).summary
    assert (found["windows"], found["windows_examined"], found["transform"]) == (200, 50, "dct")
    assert found["pooled"] == pytest.approx(800, rel=0.15)


def test_a_prior_has_the_oracle_at_its_own_length():
    heavy = study(prior="cauchy", N=32, trials=200, target_db=15).summary
    assert heavy["oracle_rates_in_the_limit"] == {"10 dB": 0, "15 dB": 0, "20 dB": 0}
    assert 0.1 < heavy["rates"]["10 dB"]["oracle"] < heavy["rates"]["10 dB"]["l1"]
    assert heavy["worth_it"]["20 dB"] is not True
    light = study(prior={"name": "t", "df": 6}, N=32, trials=20).summary
    assert (light["column"], light["delta0"]) == (3, pytest.approx(0.272165527))
    t = scipy.stats.t(6)
    top = 2 * t.expect(np.square, lb=t.isf(0.05)) / t.var()
    assert light["energy_in_top_tenth"] == pytest.approx(top)


def tone(*frequencies, size=4096):
    """A cosine whose frequency steps through these values, in cycles for each sample."""
    return np.cos(2 * np.pi * np.repeat(frequencies, size // len(frequencies)) * np.arange(size))


@pytest.mark.parametrize("silent", [slice(2048, None), slice(3000)])
def test_silence_in_one_half_leaves_enough_to_train_on(silent):
    values = tone(0.41)
    values[silent] = 0
    found = study(samples=values, N=32, trials=40).summary
    assert found["counts"]["10 dB"]["trained"] == 2  # A steady tone spans two dimensions.
    assert found["worth_it"]["10 dB"] is False


def test_a_win_that_comes_from_a_change_halfway_says_so():
    changing = study(samples=tone(0.3, 0.45, size=16384), trials=40)
    assert changing.summary["counts"]["20 dB"]["trained"] > 240
    assert changing.summary["worth_it"]["20 dB"] is None
    assert changing.headline.startswith("It depends.")
    assert changing.headline.endswith("need only 4.")  # Two tones span four dimensions.
    assert study(samples=hopping_tones(64, 200), N=64, trials=60).summary["worth_it"]["20 dB"]


def test_keys_that_an_array_would_ignore_are_refused():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(64, 2)))
    with pytest.raises(ValueError, match="choose its columns yourself"):
        study(samples=frame, column=1, N=8)
    with pytest.raises(ValueError, match="`skip_lines` is for files"):
        study(samples=frame[0], skip_lines=3, N=8)
