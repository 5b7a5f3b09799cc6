"""What a page is told about its run: the commands, the changed settings and the commit."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from snakemake.cli import parse_config

from sparselimits.pipeline.page import describe, provenance
from sparselimits.pipeline.page.changes import published_settings
from sparselimits.pipeline.page.describe import describe_run
from sparselimits.pipeline.storage.locations import ROOT
from sparselimits.project import Settings, load_settings
from sparselimits.studies.pages.describe import describe_study


def command(overrides, name, **options):
    settings, (group, owner, *_) = load_settings(overrides), name.split("/")
    if group == "studies":
        run = describe_study(settings, overrides, owner, [name], **options)
    else:
        run = describe_run(settings, overrides, [name], **options)
    return shlex.split(run.command(run.figures[name], Path(f"figures/{name}.pdf")))


def settings_of(words):
    """The settings that Snakemake reads from a command."""
    return load_settings(parse_config(words[words.index("--config") + 1 :]))


@pytest.mark.parametrize(
    "file", ['it\'s  a "b".csv', "a: [b], {c} #d\\e $HOME `f`.csv", "ü\n.csv", "- x", "1e3", "true"]
)
def test_a_command_gives_snakemake_the_same_settings(tmp_path, monkeypatch, file):
    monkeypatch.chdir(tmp_path)
    Path(file).write_text("a\n1\n")
    study = {"samples": file, "header": True, "column": "a, b", "delimiter": ",", "sheet": None}
    overrides = {
        "seed": 12345678901234567890,
        "effort": 1e-5,
        "style": [file, "dark"],
        "studies": {"my 2024": study, "other": {"prior": "laplace"}},
        "paper": {"fig5": {"kappa0": 0.3}, "fig4": {"N": 8}},
    }
    words = command(overrides, "studies/my 2024/decoders")
    assert words[1] == "figures/studies/my 2024/decoders.pdf"
    needed = {"studies": {"my 2024": study}, "paper": {"fig5": {"kappa0": 0.3}}}
    assert settings_of(words) == load_settings(overrides | needed)


def test_a_command_has_its_own_figures_settings_and_the_trials_before_effort():
    own = {"fig4_1": {"sizes": [{"N": 5, "M": 10}], "trials": 1000, "snr_db": {"start": -2.5}}}
    run = {"effort": 0.5, "style": "column", "packings": {"folder": "my packings"}}
    words = command({**run, "thesis": {**own, "fig1_2": {"K": 2}}}, "thesis/fig4_1")
    assert settings_of(words) == load_settings({**run, "thesis": own})


def test_a_command_is_the_same_however_the_settings_were_given():
    from_file = command({"paper": {"fig5": {"kappa0": 0.3}}}, "paper/fig5")
    typed = command(parse_config(["shards=7", "paper={fig5: {kappa0: 0.3}}"]), "paper/fig5")
    assert from_file == typed
    assert typed[-2:] == ["--config", "paper={fig5: {kappa0: 0.3}}"]


def test_a_command_names_the_program_that_the_user_has(monkeypatch):
    assert command({}, "paper/fig5")[0] == "snakemake"
    with monkeypatch.context() as patch:
        patch.setattr(sys, "argv", ["/somewhere/bin/sparselimits"])
        assert command({}, "paper/fig5")[0] == "sparselimits"
    monkeypatch.setattr(describe, "IN_CLONE", False)
    assert command({}, "paper/fig5")[0] == "sparselimits"
    # A host workflow passes the settings itself, and --config would not reach our module.
    hosted = command({"seed": 1}, "paper/fig5", in_module=True)
    assert hosted == ["snakemake", "figures/paper/fig5.pdf", "--cores", "8"]


def test_the_published_settings_are_those_that_config_yaml_marks():
    marked, group, figure, whole = set(), "", "", False
    for line in (ROOT / "config.yaml").read_text(encoding="utf-8").splitlines():
        if not (found := re.match(r"( *)(\w+):[^#]*(#.*)?", line)):
            continue
        depth, key, comment = len(found[1]), found[2], found[3] or ""
        if depth == 0:
            group = key
        elif depth == 2:
            figure, whole = f"{group}/{key}", "all published" in comment
        elif depth == 4 and (whole or "published" in comment):
            also = re.search(r"as are (\w+) and (\w+)", comment)
            marked |= {(figure, each) for each in (key, *(also.groups() if also else ()))}
    listed = {
        (name, key) for name, keys in published_settings(Settings.package).items() for key in keys
    }
    assert listed == {
        (name, key) for name, key in marked if name in published_settings(Settings.package)
    }
    assert ("thesis/fig1_3", "trials") in listed


@pytest.mark.parametrize("effort", [1e-5, 0.013, 1, 10])
def test_effort_changes_no_setting_but_a_number_of_trials_does(effort):
    def changed(**overrides):
        settings = load_settings({"effort": effort, **overrides})
        run = describe_run(settings, {}, settings.figures("paper", "thesis", "extensions"))
        return [(name, c.key) for name, figure in run.figures.items() for c in figure.changes]

    assert changed() == []
    assert changed(thesis={"fig4_1": {"trials": 1000}}) == [("thesis/fig4_1", "trials")]


def test_a_list_that_is_only_shorter_or_longer_is_a_change():
    for M in ([3], [3, 100, 200]):
        run = describe_run(load_settings({"thesis": {"fig1_1": {"M": M}}}), {}, ["thesis/fig1_1"])
        assert [change.used for change in run.figures["thesis/fig1_1"].published_changes] == [M]


def test_the_commit_says_when_the_clone_was_edited(tmp_path, monkeypatch):
    def git(*words):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        return subprocess.check_output(["git", *identity, *words], cwd=tmp_path, text=True).strip()

    monkeypatch.setattr(provenance, "ROOT", tmp_path)
    assert "commit" not in provenance.versions([])
    (tmp_path / "file").write_text("a")
    git("init", "-q")
    git("add", "file")
    git("commit", "-qm", "First")
    git("tag", "-am", "A release", "v1")
    assert provenance.versions([])["commit"] == git("rev-parse", "HEAD")
    (tmp_path / "file").write_text("edited")
    assert provenance.versions([])["commit"] == git("rev-parse", "HEAD") + "-dirty"
