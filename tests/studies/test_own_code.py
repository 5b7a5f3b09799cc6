"""The user's own decoders."""

import random
import sys
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pytest
import pywt.data
from legibility import faults

from sparselimits import study
from sparselimits.compressibility import basis_pursuit
from sparselimits.project import load_settings
from sparselimits.studies.recovery.own_code import _imported_by, imported_by


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my.py").write_text("def f(Phi, y):\n    return Phi.T @ y\n")


def watched(**decoders):
    _imported_by.cache_clear()
    return imported_by(decoders)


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
    x -= np.sort(x)[7]  # its median, which a decoder does not see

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
    for copy, value in (("v1", 0), ("v2", 3)):
        Path(copy).mkdir()
        Path(copy, "amp.py").write_text(source)
        Path(copy, "utils.py").write_text(f"VALUE = {value}\n")
    monkeypatch.setitem(sys.modules, "utils", pytest)  # as if the caller had a third
    keys = {
        "samples": np.arange(8) // 4,
        "N": 8,
        "independent": False,
        "transform": "none",
        "trials": 2,
    }
    decoders = {"old": "v1/amp.py:f", "new": "v2/amp.py:f"}
    errors = errors_of(study(**keys, decoders=decoders))
    assert (errors.old[4], errors.new[4]) == (1, 13)
    Path("v2/utils.py").write_text("VALUE = 4\n")  # an edit within the same second
    assert errors_of(study(**keys, decoders=decoders)).new[4] == 25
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
    for copy, value in (("v1", 0), ("v2", 3)):
        Path(copy, "algos/lib").mkdir(parents=True)
        Path(copy, helper).write_text(f"VALUE = {value}\n")
        Path(copy, "algos/amp.py").write_text(
            "import importlib, pathlib, sys\nHERE = pathlib.Path(__file__).parent\n"
            f"{loading}\ndef f(Phi, y):\n    return Phi[0] * 0 + shared.VALUE\n"
        )
    keys = {
        "samples": np.arange(8) // 4,
        "N": 8,
        "independent": False,
        "transform": "none",
        "trials": 2,
    }
    decoders, path = {"old": "v1/algos/amp.py:f", "new": "v2/algos/amp.py:f"}, sys.path[:]
    errors = errors_of(study(**keys, decoders=decoders))
    assert (errors.old[4], errors.new[4]) == (1, 13)
    assert sys.path == path


@pytest.mark.parametrize(
    ("helper", "loading"),
    [
        ("code/helper.py", "def later():\n    importlib.import_module('helper')"),
        ("code/helper.py", "importlib.import_module('hel' + 'per')"),
        ("lib/helper.py", "sys.path.insert(0, 'lib'); import helper"),
        ("lib/helper.py", "sys.path.append('lib')\ndef later():\n    import helper"),
        ("lib/helper.py", "def g(y):\n a = 1 / y\n p = 'lib'\n sys.path += [p]\n import helper"),
        ("lib/tools/helper.py", "sys.path.append('lib'); from tools import helper"),
    ],
)
def test_the_modules_that_a_method_really_imports_are_watched_with_their_libraries(helper, loading):
    for name in ("code/unused.py", "lib/unused.py", helper):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("def later():\n    import yaml, xdist\n")
    Path("code/main.py").write_text(f"import importlib, sys\n{loading}\nf = print\n")
    files, libraries = watched(mine="code/main.py:f")
    assert {path.resolve() for path in files} == {
        Path(it).resolve() for it in ("code/main.py", helper)
    }
    assert dict(libraries) == {name: version(name) for name in ("pyyaml", "pytest-xdist")}


def test_finding_the_imports_runs_nothing_in_this_process():
    Path("my.py").write_text("import os\nos.chdir('..')\nf = print\n")
    assert watched(mine="my.py:f").files == (Path("my.py").absolute(),)
    Path("my.py").write_text("import os\nos._exit(1)\n")
    with pytest.raises(ValueError, match="loading mine crashed Python"):
        watched(mine="my.py:f")


def test_the_global_generators_go_on_as_if_no_study_had_run():
    def draws(between):
        np.random.seed(5), random.seed(5)  # noqa: NPY002
        between()
        return np.random.random(), random.random()  # noqa: NPY002

    Path("my.py").write_text("import random\nrandom.seed(1)\nf = lambda Phi, y: Phi.T @ y\n")
    keys = {"prior": "laplace", "N": 8, "trials": 2, "decoders": {"a": vandal, "b": "my.py:f"}}
    assert draws(lambda: study(**keys)) == draws(lambda: None)
    own = {"dictionary": np.eye(3), "trials": 2, "denoisers": {"a": lambda atoms, y, K: y}}
    assert draws(lambda: study(**own)) == draws(lambda: None)


def test_modules_beside_a_method_are_imported_and_watched_but_hide_no_library():
    Path("code/tools").mkdir(parents=True)
    Path("code/numpy").mkdir()
    Path("code/main.py").write_text(
        "from numpy import pi\nfrom wave import Wave_read\nfrom beside import f\n"
    )
    Path("code/beside.py").write_text("def f(Phi, y):\n    import tools\n    return Phi[0] * 0\n")
    for name in ("tools/__init__", "unused", "wave", "numpy/setup"):
        Path(f"code/{name}.py").touch()
    decoders = {"zero": "code/main.py:f"}
    assert {path.stem for path in watched(**decoders).files} == {"main", "beside", "__init__"}
    assert errors_of(study(prior="laplace", N=8, trials=2, decoders=decoders)).zero[4] == 1


def test_a_study_watches_each_of_its_files():
    for name in ("Phi.npy", "values.npy", "atoms.npy", "signals.npy"):
        np.save(name, np.eye(6))
    studies = {
        "a": {"samples": "values.npy", "encoder": "Phi.npy", "decoders": {"x": "my.py:f"}},
        "b": {"dictionary": "atoms.npy", "signals": "signals.npy", "denoisers": {"x": "my.py:f"}},
    }
    a, b = load_settings({"studies": studies}).studies.values()
    assert {path.stem for path in a.files()} == {"values", "Phi"}
    assert {path.stem for path in b.files()} == {"atoms", "signals"}
    assert a.own_code().files == b.own_code().files == (Path("my.py").absolute(),)


def test_the_figure_stays_legible_with_odd_names_and_a_diverging_decoder():
    decoders = {"_$\\oops": "my.py:f", "far off": lambda Phi, y: np.full(Phi.shape[1], 1e300)}
    found = study(prior="laplace", N=32, trials=20, decoders=decoders)
    figure = found.figure("decoders")
    assert faults(figure) == []
    assert "_\\$\\oops" in [text.get_text() for text in figure.legends[0].get_texts()]
