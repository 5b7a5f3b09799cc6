"""Studies with another encoder than the Gaussian one."""

import numpy as np
import pytest
import pywt.data
import scipy
from study_runs import cosines, page_of, spikes, study_of_values

from sparselimits.compressibility import basis_pursuit


def test_subsampling_acts_on_the_samples(tmp_path):
    """It misses spikes, which a Gaussian encoder finds, but it does find cosines."""
    keys = {"N": 64, "trials": 60, "encoder": "subsample"}
    missed = study_of_values(tmp_path, spikes(6400, 0.05), transform="none", **keys).summary
    assert missed["l1_beats_least_squares_from"] is None
    for decoder in ("l1", "oracle", "least_squares"):
        assert missed["rates"]["10 dB"][decoder] > 0.75
    found = study_of_values(tmp_path, cosines(64, [40, 55]), **keys).summary
    assert (found["transform"], found["worth_it"]["20 dB"]) == ("dct", True)


def test_a_matrix_acts_on_the_samples_and_sets_the_length(tmp_path):
    values, Phi = pywt.data.ecg()[:480], np.random.default_rng(0).random((30, 48))
    np.save(tmp_path / "Phi.npy", Phi)
    result = study_of_values(tmp_path, values, transform="dct", encoder=str(tmp_path / "Phi.npy"))
    x = values.reshape(10, 48) - values.reshape(10, 48).mean(axis=1, keepdims=True)
    synthesis, y = scipy.fft.idct(np.eye(48), axis=0, norm="ortho"), x @ Phi[:20].T
    direct = {
        "l1": [synthesis @ basis_pursuit(Phi[:20] @ synthesis, each) for each in y],
        "least_squares": y @ np.linalg.pinv(Phi[:20]).T,
    }
    table = result.tables["decoders"].query("m == 20").set_index("decoder")
    for name, estimates in direct.items():
        errors, energies = ((estimates - x) ** 2).sum(axis=1), (x**2).sum(axis=1)
        assert table.error[name] == pytest.approx((errors / energies).mean())
        assert table.overall_error[name] == pytest.approx(errors.sum() / energies.sum())
    assert result.summary["rates"]["20 dB"]["l1"] is None
    assert "this encoder. For 20 dB, ℓ¹ needs more than 30 of 48" in result.summary["headline"]
    assert "up to 30" in page_of(tmp_path, result)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"encoder": "signs", "N": 4096}, "up to 2,048 values"),
        ({"encoder": "gausian"}, "must be gaussian, signs, subsample or a file"),
        ({"encoder": "tall.npy"}, "transpose it"),
        ({"encoder": "tall.npy", "N": 9}, "a signal's 9 values"),
        ({"encoder": {"file": "tall.npy", "variabel": "x"}}, "variabel"),
    ],
)
def test_bad_encoders_are_refused_before_any_job(tmp_path, monkeypatch, keys, message):
    monkeypatch.chdir(tmp_path)
    np.save("tall.npy", np.ones((9, 5)))
    with pytest.raises(ValueError, match=message):
        study_of_values(tmp_path, np.ones(9), **keys)
