"""Each step of the documents' chains, called directly. Verify and the studies have own files."""

import shutil

import numpy as np
import pandas as pd
import pytest
from ledger import settings_with
from PIL import Image
from project import experiment, table_of
from reference import RECORDS

from sparselimits.denoising import line_packing, packings, smallest_angle
from sparselimits.pipeline.steps import aggregate, claims, plot, publishing, read, simulate
from sparselimits.pipeline.storage.locations import TABLES
from sparselimits.pipeline.storage.tables import read_table
from sparselimits.replication.packings import Packings, PackingSearch
from sparselimits.replication.steps import cross_check, keep_packings, search_packing, typeset


def test_a_failed_step_keeps_the_old_file_and_leaves_no_draft(tmp_path):
    (tmp_path / "a").write_text("old")
    (tmp_path / ".draft-1-a").write_text("of a killed job")
    with pytest.raises(KeyError), publishing([tmp_path / "a"]) as (draft,):
        draft.write_text("new")
        raise KeyError
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


def test_gathering_simulating_and_merging_give_the_table_of_one_job(tmp_path):
    figure = experiment("thesis/fig1_2", M=[4, 7], trials=5000)
    data, shards = tmp_path / "data.npz", [tmp_path / f"{number}.npz" for number in (1, 2, 3)]
    read.main(figure.source(), 3, 1, data)
    for number, shard in enumerate(shards, 1):
        simulate.main(figure, 3, number, len(shards), [data], shard)
    aggregate.main(figure, 1, [data], shards, tmp_path / "t.csv")
    expected = table_of(figure, {"4x4": np.eye(4), "4x7": line_packing(4, 7)}, seed=3)
    pd.testing.assert_frame_equal(read_table(tmp_path / "t.csv"), expected, rtol=1e-11)


def test_gathering_takes_the_users_packing_only_if_it_is_better(tmp_path, monkeypatch):
    good, poor = line_packing(4, 7), np.random.default_rng(0).normal(size=(4, 7))
    monkeypatch.setattr(packings, "CATALOGUE", tmp_path)
    (tmp_path / "own").mkdir()
    for catalogued, own in ((good, poor), (poor, good)):
        packings.write_packing(tmp_path / "4x7.txt", catalogued)
        packings.write_packing(tmp_path / "own/4x7.txt", own)
        found = Packings(sizes=[(4, 7)], folders=[tmp_path / "own"]).read(0, 1)
        assert found["4x7"] == pytest.approx(good)


def test_a_search_is_kept_only_if_it_is_better(tmp_path):
    found = [tmp_path / "3x6.txt", tmp_path / "4x5.txt"]
    search_packing.main(3, 6, 0, 0.1, found[0])
    shutil.copy(packings.CATALOGUE / "4x5.txt", found[1])
    search = PackingSearch(budget=1, sizes=None, folder=str(tmp_path / "own"))
    keep_packings.main(search, found, tmp_path / "angles.csv")
    (kept,) = (tmp_path / "own").iterdir()
    assert smallest_angle(np.loadtxt(kept).T) == pytest.approx(RECORDS[3, 6], abs=1e-4)
    assert read_table(tmp_path / "angles.csv").kept.tolist() == [True, False]


def test_the_cross_check_spreads_over_the_rates(tmp_path):
    cross_check.main(experiment("paper/fig1", N=28), 0, 3, tmp_path / "t.csv")
    assert read_table(tmp_path / "t.csv").m.tolist() == [8, 16, 24]


def test_figure_2_has_each_transform_in_its_panels(tmp_path):
    """One cosine is one DCT coefficient beside the mean, and many wavelet coefficients."""
    cosine = 128 + 100 * np.cos(np.pi * 3 * (np.arange(8) + 0.5) / 8)
    Image.fromarray(np.tile(cosine.round(), (8, 1)).astype(np.uint8)).save(tmp_path / "wave.png")
    figure = experiment("paper/fig2", images=str(tmp_path), sides=8, trials=2)
    third = table_of(figure).query("curve == 'data' and rank == 3")
    assert third.quantity.str.contains("DCT").tolist() == [False, True, False]
    assert (third.magnitude < 5).tolist() == [False, True, False]


def test_a_new_table_or_picture_takes_the_files_that_would_contradict_it(tmp_path):
    def left_by(step):
        for suffix in ("png", "svg", "tex", "notes"):
            (tmp_path / f"t.{suffix}").touch()
        step()
        return {path.suffix[1:] for path in tmp_path.iterdir()} - {"csv", "notes"}

    def table(name):
        return lambda: aggregate.main(experiment(name), 1, [], [], tmp_path / "t.csv")

    def picture(suffix):
        module = experiment("paper/fig5").plot_module()
        return lambda: plot.main(module, None, [tmp_path / "t.csv"], [tmp_path / f"t.{suffix}"])

    assert left_by(table("paper/table1")) == set()
    assert left_by(table("paper/fig5")) == {"tex"}  # It must be the user's own.
    assert left_by(picture("png")) == {"png", "tex"}
    assert left_by(picture("eps")) == {"png", "svg", "eps", "tex"}
    assert (tmp_path / "t.notes").exists()


def test_table_1_as_text(tmp_path):
    files = [tmp_path / f"t.{suffix}" for suffix in ("md", "tex", "html")]
    typeset.main(TABLES / "paper/table1.csv", files)
    for file, words in zip(files, ("δ < 0.149", r"\begin{tabular}", "δ &lt; 0.149"), strict=True):
        assert words in file.read_text().replace("\xa0", " ")


def test_only_berkeley_images_let_figure_2s_claims_be_judged(tmp_path):
    folder = shutil.copytree(TABLES, tmp_path / "figures")
    for berkeley in (False, True):
        used = settings_with(paper={"fig2": {"berkeley": berkeley}})
        tables = list(folder.rglob("*.csv"))
        claims.main("sparselimits.replication.claims", used, tables, folder / "claims.csv")
        verdict = read_table(folder / "claims.csv").set_index("id").verdict["paper-pareto-fit"]
        assert (verdict == "inconclusive") != berkeley
