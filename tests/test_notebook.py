"""`sparselimits.study`, and the picture of a typical window."""

import numpy as np
import pandas as pd
import pytest
import pywt.data
import skimage.data
from PIL import Image
from study_runs import spikes

from sparselimits import study
from sparselimits.compressibility import basis_pursuit

QUICK = {"N": 32, "trials": 10}


def without_names(summary):
    return {key: value for key, value in summary.items() if "file" not in key and key != "columns"}


def test_an_array_gives_what_its_file_gives_and_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    values, photo = pywt.data.ecg(), skimage.data.chelsea()[:40, :50]
    from_arrays = [
        study(samples=each, **QUICK) for each in (values, list(values), pd.Series(values))
    ]
    from_photo = study(images=photo, side=4, trials=10)
    assert not list(tmp_path.iterdir())
    np.save("ecg.npy", values)
    Image.fromarray(photo).save("cat.png")
    expected = without_names(study(samples="ecg.npy", **QUICK).summary)
    assert [without_names(each.summary) for each in from_arrays] == [expected] * 3
    expected = without_names(study(images="cat.png", side=4, trials=10).summary)
    assert without_names(from_photo.summary) == expected


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "exactly one of the keys"),
        ({"samples": [1, 2, np.nan]}, "NaN"),
        ({"samples": np.exp(1j * np.arange(300))}, "complex"),
        ({"samples": np.ones(300), "target": 30}, "did you mean target_db"),
        ({"images": np.ones(300)}, "shape"),
        ({"images": np.full((8, 8), np.inf)}, "(?i)finite"),
    ],
)
def test_bad_input_is_refused_by_name(keys, message):
    with pytest.raises(ValueError, match=message):
        study(**keys)


@pytest.mark.parametrize("keys", [{"dictionary": np.eye(3)}, {"prior": "laplace", "N": 8}])
def test_every_figure_of_a_study_has_a_plot(keys):
    found = study(**keys, trials=2)
    names = ("denoising", "bounds") if "dictionary" in keys else ("decoders", "compressibility")
    assert all(found.figure(name).axes for name in names)


def test_it_shows_itself_with_the_users_text_as_text():
    found = study(samples=pywt.data.ecg(), **QUICK, decoders={"<b>x": basis_pursuit})
    shown = found._repr_html_()
    assert found.headline.partition("<")[0] in shown
    assert "without its mean" in shown
    assert "&lt;b&gt;x" in shown
    assert "<b>x" not in shown
    assert shown.count('src="data:image/png') == 2
    with pytest.raises(ValueError, match="It has decoders, example"):
        found.table("denoising")


@pytest.mark.parametrize(
    "keys",
    [
        {"samples": 100 + pywt.data.ecg(), "N": 64},
        {"samples": spikes(6400, 0.05), "N": 64, "snr_db": 40, "encoder": "signs"},
        {"images": skimage.data.camera()[:128, :256], "side": 64},
    ],
)
def test_the_example_is_a_real_window_recovered_with_the_winners_count(keys):
    found = study(**keys, trials=20)
    curves = dict(list(found.table("example").groupby("curve")))
    rival, counts = found.summary["best_rival"]["20 dB"], found.summary["counts"]["20 dB"]
    sparse = found.summary["best_sparse"]["20 dB"]
    assert set(curves) == {"original", sparse, rival}
    original = curves.pop("original").value.to_numpy()
    if "samples" in keys:
        assert np.abs(keys["samples"].reshape(-1, 64) - original).max(axis=1).min() < 1e-3
    energy = ((original - original.mean() * found.summary["mean_left_out"]) ** 2).sum()
    for rows in curves.values():
        assert set(rows.m) == {min(counts[sparse], counts[rival])}
        error = ((rows.value.to_numpy() - original) ** 2).sum() / energy
        assert -10 * np.log10(error) == pytest.approx(rows.db.iloc[0], abs=0.1)
    assert max(rows.db.iloc[0] for rows in curves.values()) > 10
