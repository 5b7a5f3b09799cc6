"""Crashes, failing jobs and bad settings, under the real snakemake."""

import os
import signal
import subprocess
import time

import pytest
from project import SNAKEMAKE, Project

TABLE = "figures/thesis/fig4_1.csv"
SMALL = (TABLE, "--config", "effort=1.5", "thesis={fig4_1: {sizes: [{N: 5, M: 200}]}}")


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    """In one shard, where the interrupted runs have three."""
    project = Project(tmp_path_factory.mktemp("unbroken") / "clone")
    project.run(*SMALL, "shards=1")
    return (project / TABLE).read_bytes()


@pytest.mark.xdist_group("crashes")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_crash_loses_no_shard_and_changes_no_byte(project, unbroken, how):
    run = subprocess.Popen(
        [*SNAKEMAKE, "--cores", "1", *SMALL],
        cwd=project.folder,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # Tests started in the background ignore Ctrl-C, and would hand that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    started = (line for line in run.stderr if "Simulating" in line)
    next(started), next(started)
    time.sleep(0.2)
    os.killpg(run.pid, how)
    run.communicate()
    finished = project.shards()
    assert 0 < len(finished) < 3
    assert not (project / TABLE).exists()

    if how == signal.SIGKILL:
        project.run("--unlock")
    project.run(*SMALL)
    assert (project / TABLE).read_bytes() == unbroken
    assert {path: path.stat().st_mtime_ns for path in finished} == finished
    assert not list(project.folder.rglob(".draft-*"))


def test_a_solver_that_cvxpy_contradicts_fails_the_run(project):
    with (project / "src/sparselimits/compressibility/l1.py").open("a") as file:
        file.write("\n_right = _solve\n_solve = lambda *system: 1.001 * _right(*system)\n")
    output = project.run("figures/paper/fig1.csv", "--config", "effort=0.001", ok=False)
    assert "the simplex solver and cvxpy disagree" in output[-600:]
    assert not (project / "figures/paper/fig1.csv").exists()


def test_bad_settings_stop_before_any_job(project):
    output = project.run("--config", "efort=0.1", "thesis={fig1_2: {K: 4}}", ok=False)
    assert "efort: unknown key (did you mean effort?)" in output
    assert "thesis.fig1_2: K must be less than N" in output
    assert "Traceback" not in output
    assert len(output.splitlines()) < 8
    assert not (project / "results").exists()
