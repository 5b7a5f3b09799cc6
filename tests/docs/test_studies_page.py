"""The examples of docs/studies.md give what it says, and its tables name real keys."""

import re
from pathlib import Path

import numpy as np
import pytest
import yaml
from PIL import Image
from reference import ROOT

import sparselimits
from sparselimits.pipeline.verification.pictures import compare_picture
from sparselimits.project import load_settings
from sparselimits.readers.keys import FileFormat
from sparselimits.studies.kinds.choice import KINDS

TEXT = (ROOT / "docs/studies.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", TEXT, re.DOTALL)


def first_column(heading):
    """The names in the first column of every table that has this heading."""
    tables = re.findall(rf"^\| {re.escape(heading)} \|.*\n((?:\|.*\n)+)", TEXT, re.MULTILINE)
    cells = (row.split("|")[1] for table in tables for row in table.splitlines())
    return {name for cell in cells for name in re.findall(r"`(\w+)`", cell)}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_no_and_the_yes_are_what_the_example_prints_and_draws(capsys):
    exec(blocks("python")[0], {})
    no, yes = capsys.readouterr().out.splitlines()
    assert f"| {no} | {yes} |" in TEXT
    for name in ("study_ecg.png", "study_spikes.png"):
        finding = compare_picture(name, Path(name), ROOT / "figures/gallery" / name)
        assert finding.status != "moved", f"run the example in figures/gallery to redraw {name}"
        if finding.status == "unjudged":
            pytest.skip(str(finding))


def test_the_settings_are_valid_and_the_decoder_recovers():
    Path("ecg.csv").write_text("value\n1\n")
    np.savetxt("atoms.csv", np.tri(4), delimiter=",")
    Path("holiday").mkdir()
    Image.new("L", (4, 4)).save("holiday/a.png")
    Path("my.py").write_text(blocks("python")[1])
    four_kinds, own = map(yaml.safe_load, blocks("yaml"))
    assert len({study.kind for study in load_settings(four_kinds).studies.values()}) == 4
    found = sparselimits.study(**own["studies"]["laplace"] | {"N": 32, "trials": 10})
    assert found.summary["best_db"]["AMP"] > 3


def test_the_tables_have_every_key_and_no_other():
    keys = {key for kind in KINDS for key in kind.model_fields if key != kind.kind}
    assert first_column("Key") == keys - set(FileFormat.model_fields)


def test_the_summarys_entries_exist():
    values = np.random.default_rng(0).standard_normal(400)
    studies = [{"samples": values, "N": 8}, {"prior": "laplace", "N": 8}, {"dictionary": np.tri(4)}]
    entries = {key for keys in studies for key in sparselimits.study(**keys, trials=5).summary}
    assert len(first_column("In `summary.json`")) > 30
    assert first_column("In `summary.json`") <= entries


def test_the_rule_of_thumb_for_bits():
    slope, offset = map(int, re.search(r"about (\d+)b − (\d+) dB", TEXT).groups())
    y = np.random.default_rng(0).standard_normal(200_000)
    for bits in (4, 8):
        levels = np.linspace(-4, 4, 2**bits + 1)
        middles = (levels[1:] + levels[:-1]) / 2
        error = middles[np.digitize(y, levels[1:-1])] - y
        assert -10 * np.log10(np.mean(error**2)) == pytest.approx(slope * bits - offset, abs=0.7)
