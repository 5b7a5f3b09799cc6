"""What users stored with release 0.1.0 still opens. Never edit the files in data/format1."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest
import scipy.io
import yaml
from PIL import Image
from project import table_of
from reference import DATA

import sparselimits
from sparselimits.config.model import load_settings

STORED = DATA / "format1"


def test_its_settings_run(project):
    rng = np.random.default_rng(0)
    values = rng.standard_t(3, 320)
    table = pd.DataFrame({"value": values}).to_csv(sep=";", decimal=",", index_label="time")
    (project / "readings.csv").write_text("A title\n" + table)
    scipy.io.savemat(project / "rig.mat", {"x": values, "other": values[:9]})
    (project / "holiday").mkdir()
    Image.fromarray(rng.integers(256, size=(16, 16), dtype=np.uint8)).save(
        project / "holiday/a.png"
    )
    shutil.copytree(STORED / "packings", project / "packings")

    names = yaml.safe_load((STORED / "studies.yaml").read_text())["studies"]
    summaries = {name: f"figures/studies/{name}/summary.json" for name in names}
    settings = ["--configfile", STORED / "config.yaml", STORED / "studies.yaml"]
    project.run(
        "figures/thesis/fig1_2.csv", *summaries.values(), *settings, "--config", "effort=0.01"
    )
    assert len(project.table("thesis/fig1_2")) == 7 * 33
    found = {name: json.loads((project / path).read_text()) for name, path in summaries.items()}
    assert found["sensor"]["count"] == found["stored"]["count"] == 320
    assert (found["frame"]["N"], found["frame"]["M"], found["photos"]["side"]) == (4, 7, 4)
    assert found["heavy"]["column"] == 3


def test_its_one_tail_exponent_is_still_a_setting_of_the_decoders():
    settings = yaml.safe_load((STORED / "config.yaml").read_text())
    settings["extensions"]["decoders"] |= {"N": 32, "trials": 2}
    table = table_of(load_settings(settings).extensions.decoders)
    assert set(table.prior) == {"Laplace", "Pareto, s = 4"}


@pytest.mark.parametrize("path", sorted(STORED.glob("tables/*/*.csv")), ids=lambda path: path.stem)
def test_its_tables_are_drawn(path):
    figure = sparselimits.figure(f"{path.parent.name}/{path.stem}", table=path)
    assert any(axes.lines or axes.patches or axes.texts for axes in figure.axes)
