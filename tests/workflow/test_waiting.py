"""What a run must not wait for. Nothing here is timed."""

import json
import os
import re
import subprocess
import sys

import pytest

from sparselimits.storage.locations import TABLES as COMMITTED

TABLES = ("figures/paper/fig3.csv", "figures/paper/fig4.csv", "figures/thesis/fig1_1.csv")


def printed_by(program, folder=None):
    return subprocess.check_output([sys.executable, "-c", program], cwd=folder, text=True).split()


@pytest.mark.parametrize(
    "module", ["settings.model", "steps.aggregate", "steps.tabulate", "steps.typeset"]
)
def test_slow_libraries_wait_until_they_are_used(module):
    loaded = printed_by(f"import sys, sparselimits.{module}; print(*sys.modules)")
    assert f"sparselimits.{module}" in loaded
    assert not {"numba", "pandas", "matplotlib", "cvxpy", "scipy.stats"} & {*loaded}


def test_no_timer_keeps_snakemake_from_ending(project):
    program = f"""
import threading
from snakemake.cli import main
try:
    main(["--cores", "1", "--max-jobs-per-timespan", "100/10s", "--", "{TABLES[0]}"])
finally:
    timers = [each for each in threading.enumerate() if isinstance(each, threading.Timer)]
    print(sum(not timer.finished.is_set() for timer in timers))
"""
    assert printed_by(program, project.folder) == ["0"]
    assert (project / TABLES[0]).exists()


@pytest.mark.parametrize("given", [None, 1, 3])
def test_no_more_jobs_start_than_there_are_processors(project, given):
    limit = ("--resources", f"processors={given}") if given else ()
    output = project.run(*TABLES, "--verbose", *limit, cores=8)
    started_together = int(re.search(r"Execute (\d+) jobs", output)[1])
    assert started_together == min(given or os.cpu_count(), len(TABLES))


def test_a_step_that_ends_at_once_has_printed_everything():
    record = (COMMITTED / "settings.json").read_text()
    tables = [COMMITTED / f"{name}.csv" for name in json.loads(record)["tables"]]
    step = [sys.executable, "-m", "sparselimits.steps", "verify", "--committed", COMMITTED]
    step += ["--record", "sparselimits.verification.record:Record", record, "--tables", *tables]
    printed = subprocess.check_output(step, env=os.environ | {"PYTHONUNBUFFERED": ""}, text=True)
    assert printed.endswith("none has moved.\n")


def test_a_file_that_a_users_method_leaves_open_is_written(project):
    (project / "my.py").write_text(
        "log = open('calls.txt', 'a')\n"
        "def noted(Phi, y):\n"
        "    log.write('called ')\n"
        "    return Phi.T @ y\n"
    )
    study = "studies={it: {prior: laplace, N: 8, trials: 2, decoders: {mine: 'my.py:noted'}}}"
    project.run("figures/studies/it/decoders.csv", "--config", study)
    assert "called" in (project / "calls.txt").read_text()
