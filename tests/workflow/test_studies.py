"""Studies through Snakemake."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
import pywt.data
import yaml
from project import Project, contents

import sparselimits
from sparselimits.pipeline.plots.render import draw, save
from sparselimits.pipeline.storage.tables import read_table
from sparselimits.project import load_settings
from sparselimits.studies.kinds.protocol import FIGURES

pytestmark = pytest.mark.xdist_group("studies")

HOSTILE = "<img src=x>$_$"
STUDIES = {
    "ecg": {"samples": "ecg.csv", "N": 64, "trials": 60, "snr_db": 40, "target_db": 25},
    "own": {"prior": "laplace", "N": 16, "trials": 30, "decoders": {HOSTILE: "my.py:correlate"}},
    "frame": {"dictionary": "atoms.csv", "trials": 200},
}
DECODERS = """
import ctypes

def correlate(Phi, y):
    return Phi.T @ y

def crashes(Phi, y):
    return ctypes.string_at(0)
"""
CONFIG = ("--configfile", "my.yaml")
TARGETS = (
    "figures/studies/ecg/index.html",
    "figures/studies/own/index.html",
    "figures/studies/frame/summary.json",
)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("studies") / "clone")
    np.savetxt(project / "ecg.csv", pywt.data.ecg(), fmt="%d")
    np.savetxt(project / "atoms.csv", np.tri(6), delimiter=",")
    (project / "my.py").write_text(DECODERS)
    (project / "my.yaml").write_text(yaml.safe_dump({"studies": STUDIES}))
    project.log = project.run(*TARGETS, *CONFIG)
    return project


def summary(project, name):
    return json.loads((project / f"figures/studies/{name}/summary.json").read_bytes())


@pytest.mark.parametrize("name", STUDIES)
def test_each_answer_is_printed_even_without_a_page(built, name):
    assert f"{name}: {summary(built, name)['headline']}" in built.log


@pytest.mark.parametrize("name", STUDIES)
def test_python_gives_the_numbers_of_the_workflow(built, name, monkeypatch):
    monkeypatch.chdir(built.folder)
    found = sparselimits.study(**STUDIES[name])
    assert found.summary == summary(built, name)
    tables = list((built / f"figures/studies/{name}").glob("*.csv"))
    assert len(tables) >= 2
    for path in tables:
        assert found.table(path.stem).equals(built.table(f"studies/{name}/{path.stem}"))


@pytest.mark.parametrize("name", ["ecg", "own"])
def test_figures_that_share_a_job_are_those_drawn_one_by_one(built, name, tmp_path, monkeypatch):
    monkeypatch.chdir(built.folder)
    figures = load_settings({"studies": {name: STUDIES[name]}}).figures_of_study(name)
    for path, figure in figures.items():
        files = [tmp_path / "alone.png", tmp_path / "alone.pdf"]
        save(draw(figure.plot_module(), read_table(built / f"figures/{path}.csv"), None), files)
        for file in files:
            assert file.read_bytes() == (built / f"figures/{path}{file.suffix}").read_bytes(), path


def test_the_report_gives_each_figure_of_a_study_its_own_caption(built, tmp_path):
    moved = Project(tmp_path / "moved", built.folder)
    moved.run("studies", "figures/studies/ecg/magnitudes.svg", *CONFIG)
    assert (moved / "figures/studies/ecg/magnitudes.svg").read_text().count("<path") > 10
    marked = {
        name: {"title": f"title of {name}", "caption": f"caption of {name}"} for name in FIGURES
    }
    (moved / "src/sparselimits/studies/pages/captions.yaml").write_text(yaml.safe_dump(marked))
    moved.run("studies", "--report", "report.html", *CONFIG)
    entries = re.split(r'"filename":', (moved / "report.html").read_text(encoding="utf-8"))[1:]
    shown = {
        tuple(re.search(pattern, entry)[1] for pattern in (r"(\w+)\.png", r"caption of (\w+)"))
        for entry in entries
        if "caption of" in entry
    }
    assert shown == {(name, name) for name in FIGURES}


def test_a_new_style_redraws_one_figure_whole_and_leaves_the_others(built, tmp_path):
    moved, folder = Project(tmp_path / "moved", built.folder), "figures/studies/own"
    (moved / folder / "decoders.svg").touch()
    said = moved.run(f"{folder}/decoders.pdf", *CONFIG, "--config", "style=column")
    assert "Simulating" not in said and "Answering" not in said
    before, after = contents(built / folder), contents(moved / folder)
    assert after.keys() == before.keys()
    assert {it.name for it in after if after[it] != before[it]} == {"decoders.png", "decoders.pdf"}


def test_text_from_the_config_stays_text(built):
    page = (built / "figures/studies/own/index.html").read_text(encoding="utf-8")
    assert "&lt;img src=x&gt;$_$" in page
    assert "<img src=x" not in page
    assert HOSTILE in set(built.table("studies/own/decoders").decoder)


def test_new_data_or_code_reruns_its_own_study_only(built, tmp_path):
    moved = Project(tmp_path / "moved", built.folder)
    with (moved / "ecg.csv").open("a") as file:
        file.write("7\n")
    moved.edit("my.py")
    jobs = moved.pending(*TARGETS, *CONFIG)
    assert {re.search(r"studies/(\w+)", job)[1] for job in jobs} == {"ecg", "own"}
    assert {f"Simulating studies/{name}/decoders" for name in ("ecg", "own")} <= jobs


def test_a_study_that_changes_its_kind_keeps_only_the_new_figures(built, tmp_path):
    moved = Project(tmp_path / "moved", built.folder)
    swapped = {"ecg": STUDIES["own"], "own": STUDIES["ecg"]}
    (moved / "my.yaml").write_text(yaml.safe_dump({"studies": swapped}))
    moved.run("studies", *CONFIG)
    for new, old in (("ecg", "own"), ("own", "ecg")):
        files = contents(moved / f"figures/studies/{new}")
        expected = contents(built / f"figures/studies/{old}")
        page = Path("index.html")  # Only the page holds the study's name.
        assert files | {page: None} == expected | {page: None}


def test_a_decoder_that_crashes_python_is_named(built, tmp_path):
    moved = Project(tmp_path / "moved", built.folder)
    crash = {"prior": "laplace", "N": 8, "trials": 2, "decoders": {"mine": "my.py:crashes"}}
    (moved / "my.yaml").write_text(yaml.safe_dump({"studies": {"crash": crash}}))
    log = moved.run("figures/studies/crash/summary.json", *CONFIG, ok=False)
    assert "Segmentation fault" in log
    assert re.search(r'my\.py", line 8 in crashes', log)


def test_a_decoder_follows_what_it_finds_through_sys_path_and_its_libraries(project):
    (project / "lib/tool-1.0.dist-info").mkdir(parents=True)
    (project / "lib/tool.py").touch()
    (project / "lib/helper.py").write_text("import tool\nVALUE = 0\n")
    (project / "my.py").write_text(
        "import sys\nsys.path.insert(0, 'lib')\nimport helper\n"
        "def f(Phi, y):\n    return Phi[0] * 0 + helper.VALUE\n"
    )
    study = "studies={a: {prior: laplace, N: 8, trials: 2, decoders: {mine: 'my.py:f'}}}"
    arguments = ("figures/studies/a/summary.json", "--config", study)

    def install(version):
        metadata = f"Metadata-Version: 2.1\nName: tool\nVersion: {version}\n"
        (project / "lib/tool-1.0.dist-info/METADATA").write_text(metadata)

    install("1.0")
    project.run(*arguments)
    assert "Nothing to be done" in project.run("-n", *arguments)
    install("2.0")
    project.edit("lib/helper.py")
    plan = project.run("-n", *arguments)
    assert "lib/helper.py has changed\nthe library tool is 2.0, and was 1.0\n" in plan
    assert "Simulating studies/a/decoders" in plan


def test_names_that_look_like_numbers_are_taken_as_written_or_refused(project):
    values = np.random.default_rng(0).normal(size=(64, 12))
    headings = ",".join(f"{number:03}" for number in range(1, 13))
    np.savetxt(project / "x.csv", values, delimiter=",", header=headings, comments="")
    keys = "{samples: x.csv, header: true, column: 010, N: 8, trials: 2}"
    (project / "my.yaml").write_text(f"studies: {{012: {keys}}}")
    refusal = project.run("studies", *CONFIG, ok=False)
    assert refusal.endswith("line 1: YAML reads the name 012 as 10, so put it in quotes\n")
    (project / "my.yaml").write_text(f"studies: {{'012': {keys}}}")
    project.run("figures/studies/012/summary.json", *CONFIG)
    assert summary(project, "012")["first_values"] == pytest.approx(values[:5, 9])
