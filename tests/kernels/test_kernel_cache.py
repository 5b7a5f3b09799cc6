"""Machine code is kept between processes, and never outlives its source."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sparselimits.kernels import jit
from sparselimits.numerics import bytecode

SOURCES = {
    "callee.py": "from sparselimits.kernels.jit import inner\n@inner\ndef part(): return 10\n",
    "caller.py": (
        "from sparselimits.callee import part\n"
        "from sparselimits.kernels.jit import EXTRA, kernel\n"
        "@kernel\ndef whole(): return part() + EXTRA\n"
    ),
    "numerics/bytecode.py": Path(bytecode.__file__).read_text(encoding="utf-8"),
    "kernels/jit.py": Path(jit.__file__).read_text(encoding="utf-8") + "EXTRA = 1\n",
}
PROGRAM = "from sparselimits.caller import whole; print(whole(), len(whole.stats.cache_hits))"


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "sparselimits"
    (folder / "numerics").mkdir(parents=True)
    for name, source in {"__init__.py": "", **SOURCES}.items():
        (folder / name).write_text(source, encoding="utf-8")
    return folder


def run(package, **variables):
    """The kernel's answer, and whether its machine code came from the cache."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "NUMBA_CACHE_DIR": ""} | variables
    output = subprocess.check_output(
        [sys.executable, "-c", PROGRAM], cwd=package.parent, env=environment
    )
    return tuple(map(int, output.split()))


def edit_unseen(path, old, new):
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size


def test_edits_of_the_same_size_and_date_are_compiled(package, tmp_path):
    assert run(package) == (11, 0)
    edit_unseen(package / "callee.py", b"return 10", b"return 20")
    assert run(package) == (21, 0)
    edit_unseen(package / "kernels/jit.py", b"EXTRA = 1", b"EXTRA = 2")
    assert run(package) == (22, 0)
    assert len(list(package.rglob("*.nbc"))) == 1
    assert run(shutil.copytree(package, tmp_path / "a copy/sparselimits")) == (22, 1)


def test_cached_machine_code_runs_without_the_compiler(package):
    """And another kernel can still be compiled after it."""
    run(package, NUMBA_CACHE_DIR=os.getenv("NUMBA_CACHE_DIR", ""))
    program = (
        "import sys, numba; from sparselimits.caller import whole; "
        "print(whole(), 'numba.np.linalg' in sys.modules, numba.njit(lambda: abs(-3))())"
    )
    output = subprocess.check_output([sys.executable, "-c", program], cwd=package.parent)
    assert output.split() == [b"11", b"False", b"3"]


@pytest.mark.skipif(sys.platform != "linux", reason="the user's cache folder is set as on Linux")
def test_an_install_that_cannot_be_written_to(package, tmp_path):
    blocked = package / "__pycache__"
    blocked.touch()  # a file in its place stops even root
    assert run(package, XDG_CACHE_HOME=str(tmp_path / "cache")) == (11, 0)
    assert list((tmp_path / "cache").rglob("*.nbc"))
    assert run(package, XDG_CACHE_HOME=str(blocked)) == (11, 0)
