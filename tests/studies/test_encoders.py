"""Whole studies with another encoder than the Gaussian one, and with noise."""

import numpy as np
import pytest
import pywt.data
import scipy
from study_runs import hopping_tones, spikes

from sparselimits import study
from sparselimits.compressibility import basis_pursuit, basis_pursuit_denoise


def test_subsampling_misses_spikes_but_finds_tones():
    keys = {"N": 32, "trials": 40, "encoder": "subsample"}
    missed = study(samples=spikes(3200, 0.1), transform="none", **keys).summary
    assert True not in missed["worth_it"].values()
    for decoder in ("l1", "oracle", "least_squares"):
        assert missed["rates"]["10 dB"][decoder] > 0.75
    found = study(samples=hopping_tones(32, 200), **keys).summary
    assert (found["transform"], found["worth_it"]["20 dB"]) == ("dct", True)


def test_a_matrix_acts_on_the_samples_and_sets_the_length():
    values, Phi = pywt.data.ecg()[:480], np.random.default_rng(0).random((30, 48))
    found = study(samples=values, transform="dct", encoder=Phi)
    x = values.reshape(10, 48) - values.reshape(10, 48).mean(axis=1, keepdims=True)
    synthesis, y = scipy.fft.idct(np.eye(48), axis=0, norm="ortho"), x @ Phi[:20].T
    direct = {
        "l1": [synthesis @ basis_pursuit(Phi[:20] @ synthesis, each) for each in y],
        "least_squares": y @ np.linalg.pinv(Phi[:20]).T,
    }
    table = found.table("decoders").query("m == 20").set_index("decoder")
    for name, estimates in direct.items():
        errors, energies = ((estimates - x) ** 2).sum(axis=1), (x**2).sum(axis=1)
        assert table.error[name] == pytest.approx((errors / energies).mean())
        assert table.overall_error[name] == pytest.approx(errors.sum() / energies.sum())
    assert found.summary["rates"]["20 dB"]["l1"] is None
    assert "not worth it with this encoder." in found.headline
    assert "needs more than 30 of 48 measurements (it gets to " in found.headline


def test_least_squares_pays_for_the_dependent_rows_of_short_signs():
    """Two rows of four signs are parallel one time in eight."""
    table = study(prior="norm", N=4, encoder="signs", trials=1000).table("decoders")
    found = table.query("decoder == 'least_squares' and m == 2")
    assert found.error.item() == pytest.approx(1 / 2 + 1 / 32, abs=0.025)


def test_a_lone_window_has_the_error_of_its_encoders_draws():
    """Only the spike's own sample finds it, so each error is 0 or 1."""
    keys = {"N": 8, "trials": 50, "transform": "none", "encoder": "subsample"}
    table = study(samples=np.arange(8.0) == 3, **keys).table("decoders")
    found = table.query("decoder == 'l1' and m == 4").iloc[0]
    assert 0.3 < found.error < 0.7
    assert found.stderr == pytest.approx(np.sqrt(found.error * (1 - found.error) / 49))


def test_a_faint_window_adds_to_the_standard_error_of_the_mean_but_not_to_the_overall_one():
    values = np.append(np.arange(8) == 3, 1e6 * np.cos(np.arange(8)))
    keys = {"N": 8, "transform": "none", "target_db": 3}
    found = study(samples=values, encoder=np.eye(8), **keys)
    l1 = found.table("decoders").query("decoder == 'l1' and m == 3").iloc[0]
    assert l1.overall_stderr < 1e-6 < 0.01 < l1.stderr


def test_the_scale_of_a_matrix_does_not_matter():
    keys = {"samples": pywt.data.ecg(), "trials": 30, "snr_db": 40, "transform": "dct"}
    plain, tiny = (study(**keys, encoder=scale * np.tri(8)).summary for scale in (1, 2.0**-600))
    assert plain["rates"] == tiny["rates"]
    assert plain["counts"]["10 dB"]["wiener"] < 8


def test_with_noise_regularised_least_squares_follows_marchenko_and_pastur():
    """At m = N its error is (√(ν² + 4ν) − ν)/2, where the pseudoinverse's has no bound."""
    for N in (64, 128):  # solved, and by the formula
        found = study(prior="norm", N=N, snr_db=10, trials=40)
        error = found.table("decoders").query(f"decoder == 'least_squares' and m == {N}").error
        assert error.item() == pytest.approx((np.sqrt(0.41) - 0.1) / 2, rel=0.12)
        assert found.summary["best_db"]["least_squares"] == pytest.approx(5.7, abs=0.5)
        assert "For 20 dB at an SNR of 10 dB" in found.headline
        assert "least squares reaches only 5." in found.headline


def test_l1_can_reach_a_target_above_the_snr_which_no_linear_method_can():
    found = study(samples=spikes(12_800, 0.01), N=64, snr_db=17, trials=40, transform="none")
    counts = found.summary["counts"]["20 dB"]
    assert [name for name, count in counts.items() if count] == ["oracle", "l1"]
    assert found.summary["best_db"]["low_pass"] == pytest.approx(17)
    assert found.summary["worth_it"]["20 dB"] is True


def test_a_fixed_matrix_meets_fresh_noise_in_each_trial():
    keys = {"samples": np.cos(np.arange(16.0)), "encoder": np.eye(16), "transform": "none"}
    assert study(**keys, trials=40).summary["trials"] == 1
    assert study(**keys, trials=40, snr_db=30).summary["trials"] == 40


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"encoder": "signs", "N": 4096}, "up to 2,048 values"),
        ({"encoder": "gausian"}, "must be gaussian, signs, subsample or a file"),
        ({"encoder": np.ones((9, 5))}, "transpose it"),
        ({"encoder": np.ones((9, 5)), "N": 9}, "a signal's 9 values"),
        ({"encoder": {"file": np.ones((9, 5)), "variabel": "x"}}, "variabel"),
        ({"target_db": 0}, "target_db"),
        ({"snr_db": float("nan")}, "snr_db"),
    ],
)
def test_bad_conditions_are_refused_before_any_job(keys, message):
    with pytest.raises(ValueError, match=f"(?s)cannot be run.*{message}"):
        study(samples=np.ones(9), **keys)


def blur(N, width):
    return np.exp(-0.5 * (np.subtract.outer(range(N), range(N)) / width) ** 2)


def test_a_narrow_blur_whose_far_entries_underflow_is_studied():
    found = study(samples=spikes(1280, 0.05), encoder=blur(64, 1), transform="none", trials=10)
    assert found.summary["best_db"]["oracle"] > 60


def test_l1_does_not_fit_the_noise_under_a_blur():
    """The yardstick is the textbook's bound, with room for the noise to be larger than usual."""
    N, Phi, values, rng = 32, blur(32, 3), spikes(1280, 0.05), np.random.default_rng(1)
    errors = []
    for x in (x for x in values.reshape(-1, N) if x.any()):
        sigma = np.sqrt(np.mean((Phi @ x) ** 2) / 1000)
        y = Phi @ x + sigma * rng.normal(size=N)
        errors.append(
            ((basis_pursuit_denoise(Phi, y, 1.3 * sigma * N**0.5) - x) ** 2).sum() / (x @ x)
        )
    found = study(samples=values, encoder=Phi, transform="none", snr_db=30, trials=40).summary
    assert found["best_db"]["l1"] > -10 * np.log10(np.mean(errors)) - 2 > 3
