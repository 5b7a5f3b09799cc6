"""The settings and packings of each release still run. Never edit the files in data/format*."""

import json
import shutil

from reference import DATA
from stored_inputs import write_inputs
from yaml import safe_load


def summaries(project, stored, *targets):
    write_inputs(project.folder)
    names = safe_load((stored / "studies.yaml").read_text())["studies"]
    paths = {str(name): f"figures/studies/{name}/summary.json" for name in names}
    settings = ["--configfile", stored / "config.yaml", stored / "studies.yaml"]
    project.run(*targets, *paths.values(), *settings, "--config", "effort=0.01")
    return {name: json.loads((project / path).read_text()) for name, path in paths.items()}


def test_format_1(project):
    shutil.copytree(DATA / "format1/packings", project / "packings")
    found = summaries(project, DATA / "format1", "figures/thesis/fig1_2.csv")
    assert len(project.table("thesis/fig1_2")) == 7 * 33
    assert found["sensor"]["count"] == found["stored"]["count"] == 320
    assert (found["frame"]["N"], found["frame"]["M"], found["photos"]["side"]) == (4, 7, 4)
    assert found["heavy"]["column"] == 3


def test_format_2(project):
    found = summaries(project, DATA / "format2", "figures/thesis/fig3_2.png")
    assert {found[name]["count"] for name in ("sensor", "stored", "book")} == {320}
    assert found["stored"]["l1_length"] == 32
    assert "mine" in found["heavy"]["rates"]["10 dB"]
    assert "mine" in found["frame"]["denoisers"]
    assert (found["frame"]["N"], found["frame"]["M"], found["photos"]["side"]) == (4, 7, 4)


def test_format_3(project):
    found = summaries(project, DATA / "format3", "figures/thesis/fig3_2.png")
    assert {found[name]["count"] for name in ("2024", "stored", "book")} == {320}
    assert (found["2024"]["snr_db"], found["2024"]["target_db"]) == (30, 15)
    assert "mine" in found["heavy"]["rates"]["10 dB"]
    assert (found["frame"]["N"], found["frame"]["M"], found["photos"]["side"]) == (4, 7, 4)
