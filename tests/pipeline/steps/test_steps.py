"""Each step of the documents' chains, called directly. Verify and the studies have own files."""

import shutil

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from project import experiment, table_of
from reference import RECORDS

from sparselimits.denoising import line_packing, packings, smallest_angle
from sparselimits.pipeline.experiment import Computation
from sparselimits.pipeline.glue.commands import environment_of_steps
from sparselimits.pipeline.steps import (
    PLANNED_FILES,
    aggregate,
    claims,
    cross_check,
    gather_packings,
    keep_packings,
    plot,
    publishing,
    sample_patches,
    search_packing,
    simulate,
    tabulate,
    typeset,
)
from sparselimits.pipeline.steps.__main__ import call
from sparselimits.pipeline.storage.archives import read_arrays
from sparselimits.pipeline.storage.digests import files_digest
from sparselimits.pipeline.storage.locations import TABLES
from sparselimits.pipeline.storage.tables import read_table


def assert_committed(path, name):
    pd.testing.assert_frame_equal(read_table(path), read_table(TABLES / f"{name}.csv"), rtol=1e-9)


def test_a_failed_step_keeps_the_old_file_and_leaves_no_draft(tmp_path):
    (tmp_path / "a").write_text("old")
    (tmp_path / ".draft-1-a").write_text("of a killed job")
    with pytest.raises(KeyError), publishing([tmp_path / "a"]) as (draft,):
        draft.write_text("new")
        raise KeyError
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


@pytest.mark.parametrize("when", ["before", "during"])
def test_a_result_from_a_file_that_changed_is_dropped(tmp_path, monkeypatch, when):
    """A change before the work counts even if it is undone, as the step may have read it."""
    data = tmp_path / "data"
    data.write_text("planned")
    for name, value in (environment_of_steps() | {PLANNED_FILES: files_digest([data])}).items():
        monkeypatch.setenv(name, value)
    data.write_text("edited" if when == "before" else "planned")
    with (
        pytest.raises(ValueError, match="data changed during the run"),
        publishing([tmp_path / "a"], read=lambda: [data]) as (draft,),
    ):
        draft.write_text("new")
        data.write_text("planned" if when == "before" else "edited")
    assert not (tmp_path / "a").exists()


def test_options_become_typed_arguments(tmp_path):
    settings = experiment("paper/fig6").as_arguments()
    call(
        tabulate.main,
        ["--experiment", *settings, "--effort", "1", "--data", "--table", str(tmp_path / "t.csv")],
    )
    assert_committed(tmp_path / "t.csv", "paper/fig6")


@pytest.mark.parametrize("names", [[], ["paper/fig5"], ["paper/fig5", "thesis/fig4_2"]])
def test_an_option_may_hold_several_settings(names):
    given, received = [experiment(name) for name in names], []

    def step(experiments: list[Computation]):
        received.append(experiments)

    call(step, ["--experiments", *(word for each in given for word in each.as_arguments())])
    assert received == [given]


def test_gathering_simulating_and_merging_give_the_table_of_one_job(tmp_path):
    figure = experiment("thesis/fig1_2", M=[4, 7], trials=5000)
    data, shards = tmp_path / "data.npz", [tmp_path / f"{number}.npz" for number in (1, 2, 3)]
    gather_packings.main(["4x4", "4x7"], [], data)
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
        gather_packings.main(["4x7"], [tmp_path / "own"], tmp_path / "data.npz")
        assert read_arrays([tmp_path / "data.npz"])["4x7"] == pytest.approx(good)


def test_a_search_is_kept_only_if_it_is_better(tmp_path):
    found = [tmp_path / "3x6.txt", tmp_path / "4x5.txt"]
    search_packing.main(3, 6, 0, 0.1, found[0])
    shutil.copy(packings.CATALOGUE / "4x5.txt", found[1])
    keep_packings.main(found, [tmp_path / "own"], tmp_path / "angles.csv")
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
    sample_patches.main(figure, 0, 1, tmp_path / "t.csv")
    third = read_table(tmp_path / "t.csv").query("curve == 'data' and rank == 3")
    assert third.quantity.str.contains("DCT").tolist() == [False, True, False]
    assert (third.magnitude < 5).tolist() == [False, True, False]


def test_figure_2_is_the_committed_one(tmp_path):
    sample_patches.main(experiment("paper/fig2"), 0, 1, tmp_path / "t.csv")
    assert_committed(tmp_path / "t.csv", "paper/fig2")


@pytest.mark.parametrize("effort", [0.5, 1])
def test_only_a_draft_says_so(tmp_path, effort):
    tabulate.main(experiment("paper/fig5"), effort, [], tmp_path / "t.csv")
    plot.main(
        "sparselimits.replication.plots.paper.fig5",
        [tmp_path / "t.csv"],
        ["column"],
        [tmp_path / "t.svg"],
    )
    drawn = (tmp_path / "t.svg").read_text()
    assert 'width="252pt"' in drawn
    assert ("Draft" in drawn) == (effort < 1)


def test_table_1_as_text(tmp_path):
    typeset.main(TABLES / "paper/table1.csv", tmp_path / "t.md", tmp_path / "t.tex")
    assert "δ < 0.149" in (tmp_path / "t.md").read_text()
    assert (tmp_path / "t.tex").read_text().count(r"\begin{tabular}") == 2


def test_only_berkeley_images_let_figure_2s_claims_be_judged(tmp_path):
    tables = [*TABLES.glob("paper/*.csv"), *TABLES.glob("thesis/*.csv"), TABLES / "checks.csv"]
    for photographs in ("others", "berkeley"):
        claims.main(tables, photographs, tmp_path / "claims.csv")
        verdict = read_table(tmp_path / "claims.csv").set_index("id").verdict["paper-pareto-fit"]
        assert (verdict == "inconclusive") == (photographs == "others")
