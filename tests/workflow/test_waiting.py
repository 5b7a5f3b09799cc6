"""What a run must not wait for. Nothing here is timed."""

import subprocess
import sys

import pytest


def printed_by(program, folder=None):
    return subprocess.check_output([sys.executable, "-c", program], cwd=folder, text=True).split()


@pytest.mark.parametrize(
    "module", ["project", "pipeline.steps.aggregate", "replication.steps.typeset"]
)
def test_slow_libraries_wait_until_they_are_used(module):
    loaded = printed_by(f"import sys, sparselimits.{module}; print(*sys.modules)")
    assert f"sparselimits.{module}" in loaded
    assert not {"numba", "pandas", "matplotlib", "cvxpy", "scipy.stats"} & {*loaded}


@pytest.mark.parametrize(
    ("library", "program"),
    [
        ("pandas", "import sparselimits.studies.steps.page"),
        (
            "scipy.io",
            "import numpy, sparselimits.readers\n"
            "numpy.save('x.npy', [1.0, 2.0])\n"
            "sparselimits.readers.read_samples('x.npy')",
        ),
        (
            "scipy.stats",
            "from sparselimits.studies.kinds.prior import PriorStudy\n"
            """PriorStudy.model_validate_json('{"prior": {"name": "t", "df": 6}}')""",
        ),
    ],
)
def test_a_studys_jobs_load_no_library_that_they_do_not_use(library, program, tmp_path):
    loaded = printed_by(f"import sys\n{program}\nprint(*sys.modules)", tmp_path)
    assert "sparselimits" in loaded
    assert library not in loaded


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
