"""The worked examples of docs/studies.md, and what else a study may meet."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from project import Project
from reference import ROOT

from sparselimits.studies import images

pytestmark = pytest.mark.xdist_group("studies")


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text()
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("studies") / "clone")
    subprocess.run(
        [sys.executable, "-c", blocks("studies.md", "python")[0]], cwd=project.folder, check=True
    )
    hostile = "<img src=x>$_$"
    (project / "holiday").rename(project / hostile)
    settings = blocks("studies.md", "yaml")[0].replace("holiday/", f'"{hostile}"')
    (project / "my.yaml").write_text(settings + "effort: 0.02\n")
    project.run("studies", "--configfile", "my.yaml")
    return project


def summary(project, name):
    return json.loads((project / f"figures/studies/{name}/summary.json").read_text())


def test_the_answers(examples):
    assert {path.name for path in (examples / "figures").iterdir()} == {"gallery", "studies"}
    heavy, sensor, frame = (summary(examples, name) for name in ("heavy", "sensor", "frame"))
    assert (heavy["column"], heavy["delta0"]) == (3, pytest.approx(0.272165527))
    assert (sensor["count"], sensor["column"]) == (100_000, 1)
    assert summary(examples, "photos")["images_used"] == 3
    assert (frame["N"], frame["M"]) == (8, 16)
    assert frame["coherence"] == pytest.approx(0.5 * np.cos(np.pi / 16))
    assert frame["theorem1_bound"] <= frame["theorem2_bound"] < frame["noise_error"]


def test_text_from_the_config_stays_text(examples):
    page = (examples / "figures/studies/photos/index.html").read_text()
    assert "&lt;img src=x&gt;$_$" in page
    assert "<img src=x" not in page


def test_new_data_reruns_its_own_study_only(examples, tmp_path):
    moved = Project(tmp_path / "moved", examples.folder)
    with (moved / "readings.csv").open("a") as file:
        file.write("100000,1.5\n")
    jobs = moved.pending("studies", "--configfile", "my.yaml")
    assert len(jobs) > 5
    assert all("studies/sensor" in job for job in jobs)


def test_a_search_past_the_limit_is_refused_at_once(project):
    np.save(project / "big.npy", np.ones((8, 1000)))
    study = "studies={big: {dictionary: big.npy, sparsity: 4}}"
    assert "41,417,124,750 subsets" in project.run("studies", "--config", study, ok=False)
    assert not (project / "results").exists()


def test_tiles_keep_the_energy_apart_from_their_means(tmp_path):
    pixels = np.random.default_rng(0).integers(256, size=(20, 35), dtype=np.uint8)
    Image.fromarray(pixels).save(tmp_path / "one.png")
    found = images.tile_magnitudes(0, str(tmp_path), "dct", "db2", None)
    assert found["side"] == 16
    energy = 256 * (pixels[:16, :16].var() + pixels[:16, 16:32].var())
    assert (found["magnitudes"] ** 2).sum() == pytest.approx(energy)


def test_the_library_examples_print_what_they_say():
    import doctest

    result = doctest.testfile(
        str(ROOT / "docs/library.md"), module_relative=False, encoding="utf-8"
    )
    assert result.attempted > 15
    assert result.failed == 0
