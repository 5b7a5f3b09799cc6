"""Studies of samples, images and priors, against reference rates and direct recovery."""

import re

import numpy as np
import pytest
import pywt.data
import scipy
import skimage.data
from legibility import STYLES, faults
from PIL import Image
from study_runs import cosines, page_of, run_study, spikes, study_of_values

from sparselimits.experiments.studies.sampling import choose_windows
from sparselimits.experiments.studies.sweep import measurement_counts
from sparselimits.plots.render import draw
from sparselimits.studies import survey

pytestmark = pytest.mark.xdist_group("studies of signals")


def both(summary, decoder, key="rates"):
    return [summary[key][target][decoder] for target in ("10 dB", "20 dB")]


def near(*rates):
    return pytest.approx(rates, abs=0.025)


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos")
    for name in ("astronaut", "chelsea", "coffee"):
        Image.fromarray(getattr(skimage.data, name)()).save(folder / f"{name}.bmp")
    return str(folder)


@pytest.fixture(scope="module")
def ecg(tmp_path_factory):
    return study_of_values(tmp_path_factory.mktemp("ecg"), pywt.data.ecg(), trials=100)


# The reference rates were found with SPAMS, and for the large tiles checked against SPGL1.
def test_the_electrocardiogram(ecg):
    found = ecg.summary
    assert (found["transform"], found["l1_length"], found["l1_method"]) == (
        "wavelet",
        256,
        "solved",
    )
    assert both(found, "l1") == near(0.29, 0.61)
    assert both(found, "l1", "overall_rates") == near(0.28, 0.48)
    assert both(found, "low_pass") == near(0.13, 0.25)
    assert both(found, "least_squares") == pytest.approx([0.9, 0.99])
    assert both(found, "dct", "l1_rates_by_transform") == near(0.47, 0.67)
    assert found["worth_it"] == {"10 dB": False, "20 dB": False}
    assert found["headline"].endswith("and a low-pass filter 64.")
    assert found["answer_for_10_db"].endswith("and a low-pass filter 33: not worth it.")
    easiest, half, most = found["l1_rates_by_share_of_windows"]["20 dB"].values()
    assert easiest < half < found["rates"]["20 dB"]["l1"] < most


@pytest.mark.parametrize(
    ("side", "l1", "overall", "low_pass"),
    [
        (16, (0.71, 0.95), (0.61, 0.91), (0.31, 0.89)),
        (256, (0.18, 0.57), (0.15, 0.50), (0.014, 0.36)),
    ],
)
def test_the_photographs(photos, side, l1, overall, low_pass):
    found = run_study(images=photos, side=side, transform="wavelet", effort=0.01).summary
    assert both(found, "l1") == near(*l1)
    assert both(found, "l1", "overall_rates") == near(*overall)
    assert both(found, "low_pass") == pytest.approx(low_pass, rel=0.04)
    assert (found["l1_length"], found["images_used"]) == (side**2, 3)


def test_it_says_yes_to_high_tones_and_no_to_low_ones(tmp_path):
    high = study_of_values(tmp_path, cosines(100, [70, 81, 93]), N=100, trials=60).summary
    assert high["transform"] == "dct"
    assert high["headline"].startswith("Worth it. For 20 dB")
    assert high["headline"].endswith("of 100 measurements, and a low-pass filter 94.")
    assert 0.02 < high["rates"]["20 dB"]["oracle"] <= 0.05
    low = study_of_values(tmp_path, cosines(100, [1, 2, 3]), N=100, trials=60).summary
    assert low["headline"].startswith("Not worth it.")


def test_tones_between_the_bins_leak_and_are_only_just_worth_it(tmp_path):
    tones = np.sin(2 * np.pi * np.outer(np.arange(2560), [0.31, 0.375, 0.44])).sum(axis=1)
    headline = study_of_values(tmp_path, tones, transform="dct", trials=40).summary["headline"]
    assert re.fullmatch(r"Worth it, but only just\. For 20 dB, .*, a saving of [12]\d%\.", headline)


def test_windows_of_zeros_are_skipped_and_not_scored_as_perfect(tmp_path):
    values = spikes(20_010, 0.002)
    result = study_of_values(tmp_path, values, N=64, trials=100)
    found, empty = result.summary, (~values[:19_968].reshape(-1, 64).any(axis=1)).sum()
    assert (found["transform"], found["worth_it"]["20 dB"]) == ("none", True)
    assert (found["windows"], found["windows_flat"], found["values_left_over"]) == (312, empty, 42)
    assert (found["count"], found["zeros"]) == (20_010, (values == 0).sum())
    assert result.tables["decoders"].query("decoder == 'l1' and m == 1").error.item() > 0.8


def test_a_lone_spike_in_a_long_window_carries_a_warning(tmp_path):
    found = study_of_values(tmp_path, np.arange(8192.0) == 77, N=4096).summary
    assert 0.001 < found["rates"]["20 dB"]["l1"] < 0.005
    assert found["headline"].endswith("can be 15 too low.")


def test_least_squares_pays_for_the_dependent_rows_of_short_signs():
    """Two rows of four signs are parallel one time in eight."""
    table = run_study(prior="norm", N=4, encoder="signs", trials=2000).tables["decoders"]
    found = table.query("decoder == 'least_squares' and m == 2")
    assert found.error.item() == pytest.approx(1 / 2 + 1 / 32, abs=0.02)


@pytest.mark.parametrize("law", ["standard_normal", "laplace"])
def test_a_tie_goes_to_no_transform(tmp_path, law):
    values = getattr(np.random.default_rng(0), law)(size=40_000)
    found = study_of_values(tmp_path, values, N=1000).summary
    assert (found["transform"], found["l1_method"]) == ("none", "state evolution")
    assert found["headline"].startswith("Not worth it.")
    assert 0.97 < found["rates"]["20 dB"]["l1"] < 1


def test_the_last_few_measurements_are_resolved():
    assert {1, 2, 3, 253, 254, 255, 256} <= set(measurement_counts(256, 64, 1.25))
    for N in (4, 5, 100, 2048):
        assert set(measurement_counts(N, 64, 1.25)) <= set(range(1, N + 1))


def test_pooled_columns_are_cut_one_by_one(tmp_path):
    columns = np.column_stack([cosines(32, [20])[:100], 7 + cosines(32, [25])[:100]])
    found = study_of_values(tmp_path, columns, column="all", N=32, trials=20).summary
    assert (found["windows"], found["values_left_over"], found["transform"]) == (6, 8, "dct")
    assert found["rates"]["20 dB"]["oracle"] <= 3 / 32
    assert "This is rough, from only" in found["headline"]


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        (np.sort(spikes(50_000, 0.0002)), "sorted"),
        (np.array([5.0, -4, 3, -2, 1] + [0] * 300), "sorted"),
        (np.array([1.0, 0, -2]), "short"),
        (np.append(np.zeros(64), [1, 0, 2]), "flat"),
        (np.ones(100), "sorted"),
    ],
)
def test_only_a_file_without_real_windows_is_resampled(tmp_path, values, reason):
    result = study_of_values(tmp_path, values, N=32, trials=60)
    assert (result.summary["resampled"], result.summary["transform"]) == (reason, "none")
    assert result.summary["windows_flat"] == 0
    assert result.tables["decoders"].query("decoder == 'l1' and m == 1").error.item() > 0.8
    assert "<b>resampled</b>" in page_of(tmp_path, result)


@pytest.mark.parametrize("zeros", [(0, 0), (1, 0), (0, 5)])
def test_a_square_wave_is_not_taken_for_a_file_sorted_by_magnitude(tmp_path, zeros):
    wave = np.pad(np.tile(np.repeat([1.0, -1.0], 16), 4), zeros)
    found = study_of_values(tmp_path, wave, N=32, trials=60, wavelet="haar").summary
    assert (found["resampled"], found["windows"]) == (None, 4)
    assert found["rates"]["20 dB"]["l1"] < 0.8  # independent signs would need every measurement


def test_asking_for_a_transform_cuts_a_rising_signal_as_it_is(tmp_path):
    found = study_of_values(tmp_path, np.arange(64.0), N=16, trials=20, transform="dct").summary
    assert (found["resampled"], found["windows"]) == (None, 4)
    with pytest.raises(ValueError, match="change `N`"):
        study_of_values(tmp_path, np.arange(64.0), transform="dct")


@pytest.mark.parametrize("scale", [1e-250, 1e250])
def test_the_units_do_not_matter(tmp_path, scale):
    values = pywt.data.ecg()[:256]
    plain, scaled = (study_of_values(tmp_path, values * s, N=32, trials=20) for s in (1, scale))
    for key in ("rates", "overall_rates"):
        assert scaled.summary[key]["20 dB"] == pytest.approx(plain.summary[key]["20 dB"])


def test_a_heavy_sample_is_never_said_to_have_infinite_variance(tmp_path):
    result = study_of_values(tmp_path, np.random.default_rng(0).standard_t(1.5, 100_000), N=2048)
    text = page_of(tmp_path, result)
    assert (result.summary["column"], result.summary["transform"]) == (1, "none")
    assert "Over the range seen" in text
    assert "infinite" not in text


def test_tiles_keep_the_energy_apart_from_their_means(tmp_path):
    pixels = np.random.default_rng(0).integers(256, size=(20, 50), dtype=np.uint8)
    pixels[:, 16:32] = 9
    Image.fromarray(pixels).save(tmp_path / "one.png")
    Image.fromarray(pixels[:5]).save(tmp_path / "small.png")
    result = run_study(images=str(tmp_path), transform="dct", side=16, N=64, trials=4)
    found, energy = result.summary, 256 * (pixels[:16, :16].var() + pixels[:16, 32:48].var())
    assert (result.data["magnitudes"] ** 2).sum() == pytest.approx(energy)
    assert (found["images"], found["images_used"], found["windows_flat"]) == (2, 1, 1)
    assert "has no effect on images" in page_of(tmp_path, result)


def test_a_sample_of_windows_finds_the_rare_loud_and_hard_ones():
    rng = np.random.default_rng(0)
    hardness, energies = rng.uniform(0.01, 0.03, 50_000), np.ones(50_000)
    hardness[:100], energies[100:103], hardness[-999:] = 0.6, 1e5, 0
    errors, used = hardness[:, None] ** 2, hardness > 0
    sample = choose_windows(rng, energies, hardness, 200)
    assert sample.places.size <= 200
    assert used[sample.places].all()
    for overall, weights in ((False, used), (True, used * energies)):
        mean, stderr = sample.mean(errors[sample.places], 0 * errors[sample.places], overall)
        assert abs(mean - np.average(errors[:, 0], weights=weights)) < 3 * stderr < mean


def test_a_sample_of_windows_has_the_quantiles_of_all_and_an_honest_error():
    rng = np.random.default_rng(0)
    hardness, energies = rng.uniform(0.1, 1, 5000), np.ones(5000)
    errors = (hardness + rng.normal(0, 0.1, 5000))[:, None]
    means, stderrs, medians = [], [], []
    for _ in range(200):
        sample = choose_windows(rng, energies, hardness + rng.normal(0, 1e-3, 5000), 100)
        mean, stderr = sample.mean(errors[sample.places], 0 * errors[sample.places])
        means.append(mean)
        stderrs.append(stderr)
        medians.append(sample.quantile(errors[sample.places], 0.5))
    assert np.mean(stderrs) == pytest.approx(np.std(means), rel=0.25)
    assert np.mean(medians) == pytest.approx(np.median(errors), abs=0.02)


def test_a_lone_window_has_the_error_of_its_encoders_draws(tmp_path):
    """Only the spike's own sample finds it, so each error is 0 or 1."""
    keys = {"N": 8, "trials": 50, "transform": "none", "encoder": "subsample"}
    table = study_of_values(tmp_path, np.arange(8.0) == 3, **keys).tables["decoders"]
    found = table.query("decoder == 'l1' and m == 4").iloc[0]
    assert 0.3 < found.error < 0.7
    assert found.stderr == pytest.approx(np.sqrt(found.error * (1 - found.error) / 49))


def test_too_many_windows_or_values_are_thinned_and_the_page_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(survey, "_MOST_WINDOWS", 50)
    monkeypatch.setattr(survey, "MOST_POOLED", 800)
    result = study_of_values(tmp_path, cosines(32, [9, 20], windows=200), N=32, trials=20)
    assert (result.summary["windows_examined"], result.summary["transform"]) == (50, "dct")
    assert result.summary["pooled"] == pytest.approx(800, rel=0.15)
    assert "50 were picked at random" in page_of(tmp_path, result)


def test_a_prior_has_the_oracle_at_its_own_length(tmp_path):
    heavy = run_study(prior="cauchy", N=32, trials=200)
    assert heavy.summary["oracle_rates_in_the_limit"] == {"10 dB": 0, "20 dB": 0}
    assert 0.1 < heavy.summary["rates"]["10 dB"]["oracle"] < heavy.summary["rates"]["10 dB"]["l1"]
    assert not heavy.summary["headline"].startswith("Worth it")
    assert "column 1" in page_of(tmp_path, heavy)
    light = run_study(prior={"name": "t", "df": 6}, N=32, trials=20).summary
    assert (light["column"], light["delta0"]) == (3, pytest.approx(0.272165527))
    t = scipy.stats.t(6)
    top = 2 * t.expect(np.square, lb=t.isf(0.05)) / t.var()
    assert light["energy_in_top_tenth"] == pytest.approx(top)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("name", ["decoders", "transforms"])
def test_the_figures_are_legible(ecg, name, style):
    assert faults(draw(ecg.figures[name].plot_module, ecg.tables[name], style)) == []
