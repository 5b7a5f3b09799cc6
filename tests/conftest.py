import os

# Two test workers and their jobs already fill the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import subprocess
import sys

import pytest
from project import Project

KERNELS = ("compressibility.l1", "compressibility.reweighted")
KERNELS += ("denoising.search", "denoising.isotropic", "denoising.pursuits")
SEARCH_A_PACKING = (
    "import numpy; from sparselimits.denoising.packing_search import search_packing; "
    "search_packing(numpy.random.default_rng(0), 3, 5, 0.01)"
)


def pytest_sessionstart(session):
    """Compile once, before the workers start, so that each copy of the repository has the cache."""
    if not hasattr(session.config, "workerinput"):
        calls = [f"from sparselimits.{kernel} import warm_up; warm_up()" for kernel in KERNELS]
        calls += [SEARCH_A_PACKING]
        for process in [subprocess.Popen([sys.executable, "-c", call]) for call in calls]:
            process.wait()


@pytest.fixture
def project(tmp_path):
    """A copy of the repository that has built nothing."""
    return Project(tmp_path / "a clone")


@pytest.fixture
def saved(tmp_path):
    def save(content, encoding="utf-8", name="data.csv"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return tmp_path / name

    return save
