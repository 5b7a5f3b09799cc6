"""The user's own decoders."""

import sys
from pathlib import Path

import numpy as np
import pytest
import pywt.data
from legibility import faults

from sparselimits import study
from sparselimits.compressibility import basis_pursuit
from sparselimits.project import load_settings
from sparselimits.studies.recovery.own_code import source_files


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my.py").write_text("def f(Phi, y):\n    return Phi.T @ y\n")


def vandal(Phi, y):
    Phi[:], y[:] = 0, 0
    return np.random.random(Phi.shape[1])  # noqa: NPY002


def errors_of(found):
    return found.table("decoders").pivot(index="m", columns="decoder", values="error")


@pytest.mark.parametrize("encoder", ["gaussian", "signs"])
def test_decoders_get_the_same_draws_and_cannot_change_them(encoder):
    keys = {"samples": pywt.data.ecg()[:64], "N": 16, "trials": 8, "transform": "dct"}
    decoders = {"vandal": vandal, "again": basis_pursuit}
    first, second, plain = (
        study(**keys, encoder=encoder, decoders=each) for each in (decoders, decoders, {})
    )
    assert first.table("decoders").equals(second.table("decoders"))
    errors = errors_of(first)
    assert errors.again.dropna().index.tolist() == list(range(4, 16))
    assert errors.again.dropna().tolist() == pytest.approx(errors.l1.loc[4:15].tolist(), abs=0.02)
    assert errors.l1.equals(errors_of(plain).l1)
    assert first.summary["rates"]["20 dB"]["vandal"] is None
    assert set(first.summary["overall_counts"]["10 dB"]) > set(decoders)


def test_a_decoder_cannot_change_the_users_own_matrix():
    keys = {"prior": "laplace", "trials": 3, "encoder": np.random.default_rng(0).random((7, 8))}
    plain, raided = (errors_of(study(**keys, decoders={"x": f})) for f in (basis_pursuit, vandal))
    assert raided.l1.equals(plain.l1)


def test_the_encoder_has_variance_one_over_m():
    """Then ΦᵀΦx misses x by (N + 1)/m of its energy."""
    found = study(prior="laplace", N=16, trials=300, decoders={"c": "my.py:f"})
    assert errors_of(found).c[8] == pytest.approx(17 / 8, rel=0.12)


@pytest.mark.parametrize("encoder", ["gaussian", "signs", "subsample", 1e-3 * np.tri(16)])
@pytest.mark.parametrize("snr_db", [None, 6])
def test_a_decoder_is_told_the_true_size_of_the_noise_in_the_files_units(encoder, snr_db):
    x, calls = 1000 * np.cos(np.arange(16.0)), []

    def spy(Phi, y, sigma):
        calls.append((Phi @ x, y, sigma))
        return x

    keys = {"N": 16, "transform": "none", "trials": 30, "encoder": encoder, "snr_db": snr_db}
    study(samples=x, **keys, decoders={"spy": spy})
    for clean, y, sigma in calls:
        expected = 0 if snr_db is None else np.sqrt(np.mean(clean**2) / 10**0.6)
        assert sigma == pytest.approx(expected)
        assert sigma or y == pytest.approx(clean)
    if snr_db:
        noise = np.concatenate([(y - clean) / sigma for clean, y, sigma in calls if y.size == 15])
        assert noise.std() == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return np.zeros(3)", r"returned an array of shape \(3,\), not \(8,\)"),
        ("return np.zeros((8, 1))", r"returned an array of shape \(8, 1\)"),
        ("return np.full(8, np.nan)", "returned NaN or infinity"),
        ("return np.zeros(8) * 1j", "returned complex128"),
        ("return np.zeros(8), [1]", "returned tuple"),
        ("pass", "returned NoneType"),
        ("return {}['k']", r"failed for Phi of shape \(2, 8\), in line 3: KeyError"),
        ("raise SystemExit(0)", "failed .* SystemExit"),
        ("return (", "could not be loaded: SyntaxError"),
        ("pass\ndel f", "could not be loaded: AttributeError"),
    ],
)
def test_a_faulty_decoder_is_named(body, message):
    Path("bad.py").write_text(f"import numpy as np\ndef f(Phi, y):\n    {body}\n")
    with pytest.raises(ValueError, match=rf"Mine \(bad.py:f\) {message}"):
        study(prior="laplace", N=8, trials=2, decoders={"Mine": "bad.py:f"})


@pytest.mark.parametrize(
    ("name", "place", "message"),
    [
        ("l1", "my.py:f", "one of our methods"),
        ("Least squares", "my.py:f", "one of our methods"),
        ("Wiener", "my.py:f", "one of our methods"),
        ("=SUM(A1)", "my.py:f", "spreadsheets"),
        ("two\nlines", "my.py:f", "one line"),
        ("A", "my.py", "FILE:FUNCTION"),
        ("A", "gone.py:f", "there is no file"),
    ],
)
def test_bad_names_and_places_are_refused(name, place, message):
    with pytest.raises(ValueError, match=message):
        study(prior="laplace", decoders={name: place})


@pytest.mark.parametrize(
    "source",
    [
        "from utils import VALUE\ndef f(Phi, y):\n    return Phi[0] * 0 + VALUE\n",
        "def f(Phi, y):\n    import utils\n    return Phi[0] * 0 + utils.VALUE\n",
    ],
)
def test_two_versions_of_a_decoder_each_get_their_own_utils(source, monkeypatch):
    for version, value in (("v1", 0), ("v2", 3)):
        Path(version).mkdir()
        Path(version, "amp.py").write_text(source)
        Path(version, "utils.py").write_text(f"VALUE = {value}\n")
    monkeypatch.setitem(sys.modules, "utils", pytest)  # as if the caller had a third
    keys = {"samples": np.ones(8), "N": 8, "independent": False, "transform": "none", "trials": 2}
    decoders = {"old": "v1/amp.py:f", "new": "v2/amp.py:f"}
    errors = errors_of(study(**keys, decoders=decoders))
    assert (errors.old[4], errors.new[4]) == (1, 4)
    Path("v2/utils.py").write_text("VALUE = 4\n")  # an edit within the same second
    assert errors_of(study(**keys, decoders=decoders)).new[4] == 9
    assert sys.modules["utils"] is pytest


@pytest.mark.parametrize(
    ("helper", "loading"),
    [
        ("algos/lib/shared.py", "sys.path.insert(0, str(HERE / 'lib')); import shared"),
        ("shared.py", "sys.path.append(str(HERE.parent)); import shared"),
        ("algos/shared.py", "shared = importlib.import_module('sha' + 'red')"),
    ],
)
def test_two_versions_keep_apart_the_helpers_that_they_find_for_themselves(helper, loading):
    for version, value in (("v1", 0), ("v2", 3)):
        Path(version, "algos/lib").mkdir(parents=True)
        Path(version, helper).write_text(f"VALUE = {value}\n")
        Path(version, "algos/amp.py").write_text(
            "import importlib, pathlib, sys\nHERE = pathlib.Path(__file__).parent\n"
            f"{loading}\ndef f(Phi, y):\n    return Phi[0] * 0 + shared.VALUE\n"
        )
    keys = {"samples": np.ones(8), "N": 8, "independent": False, "transform": "none", "trials": 2}
    decoders, path = {"old": "v1/algos/amp.py:f", "new": "v2/algos/amp.py:f"}, sys.path[:]
    errors = errors_of(study(**keys, decoders=decoders))
    assert (errors.old[4], errors.new[4]) == (1, 4)
    assert sys.path == path


def test_a_module_that_is_imported_by_a_call_is_watched():
    Path("main.py").write_text("import importlib\nimportlib.import_module('helper')\n")
    Path("helper.py").touch()
    assert source_files({"mine": "main.py:f"}) == [Path("main.py"), Path("helper.py")]


def test_modules_beside_a_method_are_imported_and_watched_but_hide_no_library():
    Path("code/tools").mkdir(parents=True)
    Path("code/numpy").mkdir()
    Path("code/main.py").write_text(
        "from numpy import pi\nfrom wave import Wave_read\nfrom beside import f\n"
    )
    Path("code/beside.py").write_text("def f(Phi, y):\n    import tools\n    return Phi[0] * 0\n")
    for name in ("tools/__init__", "unused", "wave", "numpy/setup"):
        Path(f"code/{name}.py").touch()
    decoders, watched = {"zero": "code/main.py:f"}, {"main", "beside", "wave", "setup", "__init__"}
    assert {path.stem for path in source_files(decoders)} == watched
    assert errors_of(study(prior="laplace", N=8, trials=2, decoders=decoders)).zero[4] == 1


def test_a_study_watches_each_of_its_files():
    for name in ("Phi.npy", "values.npy", "atoms.npy", "signals.npy"):
        np.save(name, np.eye(6))
    studies = {
        "a": {"samples": "values.npy", "encoder": "Phi.npy", "decoders": {"x": "my.py:f"}},
        "b": {"dictionary": "atoms.npy", "signals": "signals.npy", "denoisers": {"x": "my.py:f"}},
    }
    a, b = load_settings({"studies": studies}).studies.values()
    assert {path.stem for path in a.files()} == {"values", "Phi", "my"}
    assert {path.stem for path in b.files()} == {"atoms", "signals", "my"}


def test_the_figure_stays_legible_with_odd_names_and_a_diverging_decoder():
    decoders = {"_$\\oops": "my.py:f", "far off": lambda Phi, y: np.full(Phi.shape[1], 1e300)}
    found = study(prior="laplace", N=32, trials=20, decoders=decoders)
    figure = found.figure("decoders")
    assert faults(figure) == []
    assert "_\\$\\oops" in [text.get_text() for text in figure.legends[0].get_texts()]
