import os

# Two test workers and their jobs already fill the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest
from project import Project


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
