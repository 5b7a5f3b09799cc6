"""The `sparselimits` command, and what a run shows on a terminal."""

import os
import pty
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image
from project import SNAKEMAKE
from reference import ROOT

import sparselimits
from sparselimits import cli


def printed(monkeypatch, capsys, *arguments):
    monkeypatch.setattr(sys, "argv", ["sparselimits", *arguments])
    cli.main()
    return capsys.readouterr().out


def test_the_version_is_ours(monkeypatch, capsys):
    version = sparselimits.__version__
    assert printed(monkeypatch, capsys, "--version") == f"sparselimits {version}\n"
    assert f"\nversion: {version}\n" in (ROOT / "CITATION.cff").read_text()
    assert f"\n## {version}\n" in (ROOT / "CHANGELOG.md").read_text()


def test_the_help_fits_one_screen(monkeypatch, capsys):
    lines = printed(monkeypatch, capsys, "--cores", "2", "-h").splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    assert {"all", "studies", "verify"} <= {line.split()[0] for line in lines if line}


def test_a_read_only_folder_gets_a_message(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(
        os, "access", lambda path, mode: path != tmp_path
    )  # root can write anywhere
    with pytest.raises(SystemExit, match=f"{tmp_path} is read-only"):
        printed(monkeypatch, capsys, "--directory", str(tmp_path / "new"))


@pytest.mark.parametrize(
    ("given", "passed"),
    [
        (
            "-c8 --configfile my.yaml studies --until all",
            "studies -c8 --configfile my.yaml --until all",
        ),
        ("--config seed=1 verify figures/a.svg", "verify figures/a.svg --config seed=1"),
        ("--configfile studies", "--configfile studies"),
        ("--profile mine", "--profile mine"),
    ],
)
def test_targets_are_kept_out_of_option_lists(given, passed):
    assert cli.snakemake_arguments(given.split())[2:] == passed.split()


@pytest.mark.parametrize("given", ["--profile=slurm", "--profile profiles/slurm"])
def test_the_packaged_profile_is_found(monkeypatch, tmp_path, given):
    monkeypatch.chdir(tmp_path)
    assert cli.snakemake_arguments(given.split())[2:] == ["--profile", str(ROOT / "profiles/slurm")]


def test_the_users_own_profile_comes_first_and_keeps_its_limits(monkeypatch, tmp_path):
    profile = tmp_path / "snakemake/slurm/config.yaml"
    profile.parent.mkdir(parents=True)
    profile.write_text("max-jobs-per-timespan: 7/1m\n")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.chdir(profile.parent)
    program = (
        "from snakemake.cli import parse_args; from sparselimits.cli import snakemake_arguments; "
        "given = snakemake_arguments(['--profile', 'slurm']); "
        "print(parse_args(given)[1].max_jobs_per_timespan.max_jobs)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "7\n"


def test_an_interpreter_under_a_path_with_an_equals_sign_and_spaces(project, tmp_path):
    (tmp_path / "python=3 env").symlink_to(sys.prefix)
    python = tmp_path / "python=3 env" / Path(sys.executable).relative_to(sys.prefix)
    command = [python, "-m", "snakemake", "figures/paper/fig3.csv", "-c1", "--config", "style=null"]
    subprocess.run(command, cwd=project.folder, check=True, capture_output=True)
    assert len(project.table("paper/fig3")) > 300


def on_a_terminal(project, *arguments):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "120"}
    command = [*SNAKEMAKE, "--cores", "1", *arguments]
    run = subprocess.Popen(
        command, cwd=project.folder, stdout=theirs, stderr=theirs, env=environment
    )
    os.close(theirs)
    shown = b""
    with suppress(OSError):  # how Linux says that the other end has closed
        while chunk := os.read(ours, 65536):
            shown += chunk
    os.close(ours)
    run.wait()
    return shown.decode()


def test_a_terminal_gets_bars_a_dry_run_reasons_and_a_failure_its_cause(project):
    assert "Reason: Missing output" in on_a_terminal(project, "-n", "figures/paper/fig3.csv")
    (project / "photos").mkdir()
    cut = project / "photos/cut.png"
    Image.effect_noise((64, 64), 50).save(cut)
    cut.write_bytes(cut.read_bytes()[:900])
    arguments = ["figures/paper/fig2.csv", "--config", "paper={fig2: {images: photos}}"]
    shown = on_a_terminal(project, *arguments)
    assert "Total Progress" in shown
    assert ".log:\r\nError: photos/cut.png" in shown
    assert "Traceback" not in shown
