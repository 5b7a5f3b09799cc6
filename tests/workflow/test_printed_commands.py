"""Each command that a page prints, pasted into a shell, builds the figure that it stands under."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pages import Page
from PIL import Image
from project import Project

pytestmark = pytest.mark.xdist_group("printed commands")

AWKWARD = 'it\'s  my "own" $HOME, [a]: b'


def shell(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        ["bash", "-c", command], cwd=folder, env=os.environ | {"PATH": path}, capture_output=True
    )
    assert done.returncode == 0, (done.stdout + done.stderr).decode()


def page_at(path):
    return Page(path.read_text(encoding="utf-8"))


def assert_rebuilds(page, target, folder):
    """A page, or a figure with its table, comes back with the same bytes."""
    (command,) = (each for each in page.commands if shlex.split(each)[1] == target)
    suffixes = [".html"] if target.endswith(".html") else [".pdf", ".png", ".csv"]
    files = [(folder / target).with_suffix(suffix) for suffix in suffixes]
    before = [path.read_bytes() for path in files]
    for path in files:
        path.unlink()
    shell(command, folder)
    assert [path.read_bytes() for path in files] == before


def write_inputs(folder):
    """A user's photographs, samples and style sheet, and the settings that name them."""
    rng, own = np.random.default_rng(0), folder / AWKWARD
    (own / "photographs").mkdir(parents=True)
    Image.fromarray(rng.integers(256, size=(40, 40), dtype=np.uint8)).save(
        own / "photographs/a.png"
    )
    np.save(own / "values.npy", rng.laplace(size=2000))
    (own / "red.mplstyle").write_text("axes.edgecolor: red\n")
    settings = {
        "style": ["column", f"{AWKWARD}/red.mplstyle"],
        "paper": {"fig2": {"images": f"{AWKWARD}/photographs"}, "fig5": {"kappa0": 0.3}},
        "thesis": {"fig1_2": {"K": 2, "M": [4, 5]}},
        "studies": {"my noise": {"samples": f"{AWKWARD}/values.npy", "N": 16}},
    }
    (folder / "my.json").write_text(json.dumps(settings))


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    """A run with settings from a file that is now gone, from --config and from config.yaml."""
    project = Project(tmp_path_factory.mktemp("changed") / "a clone")
    write_inputs(project.folder)
    defaults = project / "config.yaml"
    defaults.write_text(defaults.read_text("utf-8").replace("M: [3, 100]", "M: [3, 9]"), "utf-8")
    project.run("--configfile", "my.json", "--config", "seed=7", "effort=0.01")
    (project / "my.json").unlink()
    return project


@pytest.mark.parametrize("figure", ["paper/fig2", "paper/fig5", "thesis/fig1_1", "thesis/fig1_2"])
def test_in_a_clone(changed, figure):
    page = page_at(changed / "figures/index.html")
    assert_rebuilds(page, f"figures/{figure}.pdf", changed.folder)


def test_on_a_studys_page(changed):
    page = page_at(changed / "figures/studies/my noise/index.html")
    assert_rebuilds(page, "figures/studies/my noise/compressibility.pdf", changed.folder)


def test_the_page_and_the_report_say_what_was_changed(changed):
    page = page_at(changed / "figures/index.html")
    for words in ("kappa0 is 0.3, not 0.18", "K is 2, not 1", "M is [3, 9], not [3, 100]"):
        assert words in page.within["changed"]
    assert page.within["conclusion"].startswith("This run draws no conclusion")
    changed.run("--report", "report.html")  # The settings are not given again.
    report = (changed / "report.html").read_text(encoding="utf-8")
    assert "Figure 1.2: denoising a 2-sparse signal" in report
    assert "is 0.3, not 0.18" in report
    assert "600-cell" not in report


def test_with_our_own_command_in_any_folder(tmp_path):
    write_inputs(tmp_path)
    shell("sparselimits studies --cores 2 --configfile my.json --config effort=0.01", tmp_path)
    (tmp_path / "my.json").unlink()
    page = page_at(tmp_path / "figures/studies/my noise/index.html")
    assert_rebuilds(page, "figures/studies/my noise/decoders.pdf", tmp_path)
    assert_rebuilds(page, "figures/studies/my noise/index.html", tmp_path)


def test_as_a_module_of_another_workflow(changed, tmp_path):
    settings = {"effort": 0.01, "studies": {"a": {"prior": "laplace", "N": 16}}}
    (tmp_path / "Snakefile").write_text(
        f"module limits:\n    snakefile: {str(changed / 'Snakefile')!r}\n"
        f"    config: {settings!r}\n    prefix: 'limits'\n\nuse rule * from limits as limits_*\n"
    )
    shell("snakemake limits/figures/studies/a/index.html --cores 2", tmp_path)
    page = page_at(tmp_path / "limits/figures/studies/a/index.html")
    assert "Your own workflow supplied" in page.within["commands"]
    assert_rebuilds(page, "limits/figures/studies/a/compressibility.pdf", tmp_path)
