"""Studies of dictionaries, and the user's own decoders and denoisers."""

from pathlib import Path

import numpy as np
import pytest
import pywt.data
import scipy
from legibility import STYLES, faults
from study_runs import page_of, run_study, study_of_values

from sparselimits.config.model import load_settings
from sparselimits.experiments.studies.own_methods import source_files
from sparselimits.plots.render import draw
from sparselimits.steps import STARTED_VARIABLE, simulate, summarise

SIGMA = {"start": 0.01, "stop": 1, "per_decade": 2}
METHODS = """
import numpy as np
from sparselimits.compressibility import basis_pursuit

def vandal(Phi, y):
    Phi[:], y[:] = 0, 0
    return np.random.random(Phi.shape[1])

def again(Phi, y):
    return basis_pursuit(Phi, y)

def correlate(Phi, y):
    return Phi.T @ y

def diverges(Phi, y):
    return np.full(Phi.shape[1], 1e300)

def nearest(dictionary, signals, K):
    products = signals @ dictionary
    best = np.abs(products).argmax(axis=1)
    estimates = products[np.arange(len(signals)), best][:, None] * dictionary.T[best]
    dictionary[:], signals[:] = 0, 0
    return estimates

def untouched(dictionary, signals, K):
    return signals
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.dont_write_bytecode", False)
    monkeypatch.syspath_prepend(tmp_path)  # so that the path is put back
    Path("my.py").write_text(METHODS)
    np.save("atoms.npy", np.eye(6))


@pytest.mark.parametrize("encoder", ["gaussian", "signs"])
def test_decoders_get_the_same_draws_and_cannot_change_them(tmp_path, encoder):
    keys = {"N": 16, "trials": 8, "transform": "dct", "encoder": encoder}
    decoders = {"vandal": "my.py:vandal", "again": "my.py:again"}
    first, second, plain = (
        study_of_values(tmp_path, pywt.data.ecg()[:64], **keys, decoders=each)
        for each in (decoders, decoders, {})
    )
    assert first.tables["decoders"].equals(second.tables["decoders"])
    errors = first.tables["decoders"].pivot(index="m", columns="decoder", values="error")
    assert errors.again.dropna().index.tolist() == list(range(4, 16))
    assert errors.again.dropna().tolist() == pytest.approx(errors.l1.loc[4:15].tolist(), abs=0.02)
    assert first.summary["rates"]["20 dB"]["vandal"] is None
    assert "vandal more than 15" in first.summary["headline"]
    assert set(first.summary["overall_rates"]["10 dB"]) > set(decoders)
    if encoder == "gaussian":
        assert first.summary["rates"]["20 dB"]["l1"] == plain.summary["rates"]["20 dB"]["l1"]


def test_a_decoder_cannot_change_the_users_own_matrix():
    np.save("Phi.npy", np.random.default_rng(0).standard_normal((7, 8)))
    keys = {"prior": "laplace", "trials": 3, "encoder": "Phi.npy"}
    plain, raided = (
        run_study(**keys, decoders=each).tables["decoders"].query("decoder == 'l1' and m == 4")
        for each in ({"x": "my.py:again"}, {"x": "my.py:vandal"})
    )
    assert raided.error.item() == plain.error.item()


def test_the_encoder_has_variance_one_over_m():
    """Then ΦᵀΦx misses x by (N + 1)/m of its energy."""
    table = run_study(prior="laplace", N=32, trials=300, decoders={"c": "my.py:correlate"}).tables
    found = table["decoders"].query("decoder == 'c' and m == 16")
    assert found.error.item() == pytest.approx(33 / 16, rel=0.1)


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
        run_study(prior="laplace", N=8, trials=2, decoders={"Mine": "bad.py:f"})


@pytest.mark.parametrize(
    ("name", "place", "message"),
    [
        ("l1", "my.py:again", "one of our methods"),
        ("Least squares", "my.py:again", "one of our methods"),
        ("=SUM(A1)", "my.py:again", "spreadsheets"),
        ("two\nlines", "my.py:again", "one line"),
        ("A", "my.py", "FILE:FUNCTION"),
        ("A", "gone.py:f", "there is no file"),
    ],
)
def test_bad_names_and_places_are_refused(name, place, message):
    with pytest.raises(ValueError, match=message):
        run_study(prior="laplace", decoders={name: place})


def test_modules_beside_a_method_are_imported_and_watched():
    Path("code/tools").mkdir(parents=True)
    Path("code/main.py").write_text("import os\nfrom beside import f\n")
    Path("code/beside.py").write_text("def f(Phi, y):\n    import tools\n    return Phi[0] * 0\n")
    Path("code/tools/__init__.py").touch()
    Path("code/unused.py").touch()
    decoders = {"zero": "code/main.py:f"}
    assert [path.stem for path in source_files(decoders)] == ["main", "beside", "__init__"]
    table = run_study(prior="laplace", N=8, trials=2, decoders=decoders).tables["decoders"]
    assert table.query("decoder == 'zero'").error.to_numpy() == pytest.approx(1)


def test_a_study_watches_each_of_its_files():
    for name in ("Phi.npy", "values.npy", "signals.npy"):
        np.save(name, np.eye(6))
    studies = {
        "a": {"samples": "values.npy", "encoder": "Phi.npy", "decoders": {"x": "my.py:again"}},
        "b": {"dictionary": "atoms.npy", "signals": "signals.npy", "denoisers": {"x": "my.py:f"}},
    }
    a, b = load_settings({"studies": studies}).studies.values()
    assert {path.stem for path in a.files()} == {"values", "Phi", "my"}
    assert {path.stem for path in b.files()} == {"atoms", "signals", "my"}


def test_a_decoder_edited_during_a_run_leaves_no_shard(monkeypatch):
    study = {"prior": "laplace", "N": 8, "trials": 2, "decoders": {"x": "my.py:again"}}
    figure = load_settings({"studies": {"a": study}}).figures_of_study("a")["studies/a/decoders"]
    monkeypatch.setenv(STARTED_VARIABLE, str(Path("my.py").stat().st_ctime - 0.01))
    with pytest.raises(ValueError, match=r"my\.py changed during the run"):
        simulate.main(figure, 0, 1, 1, [], Path("shard.npz"))
    assert not Path("shard.npz").exists()


def test_a_study_keeps_no_figure_of_the_kind_that_it_was():
    result = run_study(prior="laplace", N=8, trials=2)
    Path("a").mkdir()
    result.tables["decoders"].to_csv("a/decoders.csv", index=False)
    for name in ("denoising.png", "bounds.csv", "decoders.png", "notes.csv"):
        Path("a", name).touch()
    study = load_settings({"studies": {"a": result.settings}}).studies["a"]
    summarise.main(study, [], [Path("a/decoders.csv")], Path("a/summary.json"))
    kept = {"decoders.csv", "decoders.png", "notes.csv", "summary.json"}
    assert {path.name for path in Path("a").iterdir()} == kept


def test_real_signals_keep_their_approximation_error(tmp_path):
    """One atom leaves out 9/25 of (4, 3, 0, …), once it is scaled to unit norm."""
    np.save("signals.npy", 100 * np.array([[4.0, 3, 0, 0, 0, 0], [0] * 6, [0, 0, 0, 3, -4, 0]]).T)
    denoisers = {"mine": "my.py:nearest", "$none": "my.py:untouched"}
    result = run_study(
        dictionary="atoms.npy", signals="signals.npy", denoisers=denoisers, sigma=SIGMA, trials=2000
    )
    found, expected = result.summary, (9 / 25 / 0.01**2 + 1) / 6
    assert (found["signals"], found["signals_zero"]) == (2, 1)
    assert found["mse_at_smallest_sigma"] == found["worst_mse"] == pytest.approx(expected, rel=1e-3)
    assert found["headline"].startswith("On your signals, denoising helps only at σ = 1,")
    assert "at σ = 0.01 the error is 600 times the noise" in found["headline"]
    assert found["denoisers"]["mine"]["best_mse"] == pytest.approx(found["best_mse"])
    assert found["denoisers"]["$none"]["worst_mse"] == pytest.approx(1, rel=0.05)
    assert set(result.tables["denoising"].denoiser) == {"optimal", *denoisers}
    assert "signals.npy" in page_of(tmp_path, result)
    for style in STYLES:
        assert faults(draw("thesis.fig1_2", result.tables["denoising"], style)) == []


def test_a_dictionary_is_held_to_the_bound_for_a_mean_of_zero():
    found = run_study(dictionary="atoms.npy", sigma=SIGMA, trials=100).summary
    c = 6 ** (-2 / 5) * (1 / 6) ** (1 / 5)  # c₁, for (3.2)
    assert found["theorem1_bound"] == pytest.approx(c * (1 - 1 / 6) / (1 - c / 6))


def test_it_says_when_a_random_dictionary_does_better():
    np.save("narrow.npy", 1 + 0.01 * np.random.default_rng(0).standard_normal((6, 40)))
    np.save("signals.npy", np.random.default_rng(1).standard_normal((6, 50)))
    keys = {"signals": "signals.npy", "sigma": SIGMA, "trials": 500}
    assert (
        "random dictionary does better from σ = 0.01"
        in (run_study(dictionary="narrow.npy", **keys).summary["headline"])
    )
    np.save("signals.npy", np.eye(6))
    assert run_study(dictionary="atoms.npy", **keys).summary["random_does_better"] == []


def test_a_tall_matrix_needs_atoms_and_signals_follow_them():
    rows = np.random.default_rng(0).standard_normal((9, 4))
    scipy.io.savemat("both.mat", {"D": rows, "X": rows[:5], "flipped": rows[:5].T})
    keys = {"dictionary": "both.mat", "variable": "D", "sigma": SIGMA, "trials": 100}
    with pytest.raises(ValueError, match="set `atoms`"):
        run_study(**keys)
    assert run_study(**keys, atoms="columns").summary["N"] == 9
    found = run_study(**keys, atoms="rows", signals={"file": "both.mat", "variable": "X"}).summary
    assert (found["N"], found["signals"]) == (4, 5)
    assert found["mse_at_smallest_sigma"] == pytest.approx(1 / 4, rel=0.4)
    with pytest.raises(ValueError, match="may be transposed"):
        run_study(**keys, atoms="rows", signals={"file": "both.mat", "variable": "flipped"})


def test_a_search_past_the_limit_is_refused_before_any_job():
    np.save("big.npy", np.ones((8, 1000)))
    with pytest.raises(ValueError, match=r"(?s)cannot be run.*41,417,124,750 subsets"):
        run_study(dictionary="big.npy", sparsity=4)


def test_figure_1_stays_legible_with_odd_names_and_a_diverging_decoder():
    decoders = {"_$\\oops": "my.py:correlate", "far off": "my.py:diverges"}
    table = run_study(prior="laplace", N=32, trials=20, decoders=decoders).tables["decoders"]
    for style in STYLES:
        figure = draw("paper.fig1", table, style)
        assert faults(figure) == []
        assert figure.axes[0].get_ylim()[1] > table.error.max()
        assert "_\\$\\oops" in [text.get_text() for text in figure.legends[0].get_texts()]
