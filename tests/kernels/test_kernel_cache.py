"""Machine code is kept between processes, never outlives its source, and is never essential."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from sparselimits.kernels import internals, jit

SOURCES = {
    "__init__.py": "",
    "constants.py": "EXTRA = 1\n",
    "callee.py": "from sparselimits.kernels.jit import inner\n@inner\ndef part(): return 10\n",
    "caller.py": (
        "from sparselimits.kernels.callee import part\n"
        "from sparselimits.kernels.constants import EXTRA\n"
        "from sparselimits.kernels.jit import kernel\n"
        "@kernel\ndef whole(): return part() + EXTRA\n"
    ),
}
IMPORT = "from sparselimits.kernels.caller import whole\n"
REPORT = "print(whole(), len(whole.stats.cache_hits))\n"


@pytest.fixture
def kernels(tmp_path):
    """A package with our decorators and one tiny kernel."""
    folder = tmp_path / "sparselimits/kernels"
    folder.mkdir(parents=True)
    (folder.parent / "__init__.py").touch()
    for module in (jit, internals):
        shutil.copy(module.__file__, folder)
    for name, source in SOURCES.items():
        (folder / name).write_text(source, encoding="utf-8")
    return folder


def run(kernels, program=IMPORT + REPORT, **variables):
    """What the program prints: by default the answer, and 1 if the code came from the cache."""
    environment = os.environ | {"NUMBA_CACHE_DIR": ""} | variables
    command = [sys.executable, "-B", "-c", program]
    return subprocess.check_output(command, cwd=kernels.parents[1], env=environment, text=True)


def test_the_cache_follows_the_content_of_the_folder(kernels, tmp_path):
    assert run(kernels) == "11 0\n"
    (kernels / "constants.py").write_text("EXTRA = 2\n", encoding="utf-8")
    assert run(kernels) == "12 0\n"
    assert len(list(kernels.rglob("*.nbc"))) == 1

    # A copy finds the machine code, and runs it without loading the compiler, which still works.
    copy = shutil.copytree(kernels.parent, tmp_path / "a copy/sparselimits") / "kernels"
    (copy.parent / "elsewhere.py").write_text(SOURCES["callee.py"], encoding="utf-8")
    afterwards = (
        "import sys, numba\nprint('numba.np.linalg' in sys.modules, numba.njit(lambda: abs(-3))())"
    )
    assert run(copy, IMPORT + REPORT + afterwards) == "12 1\nFalse 3\n"


def test_a_process_that_outlives_an_edit_keeps_nothing(kernels):
    edit = f"open({str(kernels / 'constants.py')!r}, 'w').write('EXTRA = 2')\n"
    assert run(kernels, "import sparselimits.kernels.jit\n" + edit + IMPORT + REPORT) == "12 0\n"
    assert not list(kernels.rglob("*.nbc"))


@pytest.mark.skipif(sys.platform != "linux", reason="the user's cache folder is set as on Linux")
def test_an_install_that_cannot_be_written_to(kernels, tmp_path):
    blocked = kernels / "__pycache__"
    blocked.touch()  # A file in the folder's place stops even root.
    assert run(kernels, XDG_CACHE_HOME=str(tmp_path / "cache")) == "11 0\n"
    assert list((tmp_path / "cache").rglob("*.nbc"))
    assert run(kernels, XDG_CACHE_HOME=str(blocked)) == "11 0\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_does_not_stop_a_kernel(kernels):
    """As on a full disk, files can be made but not written to."""
    fill_disk = (
        "import resource, sys\n"
        "sys.stderr = sys.stdout\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))\n"
    )
    warning, answer = run(kernels, IMPORT + fill_disk + REPORT).splitlines()
    assert answer == "11 0"
    assert "NUMBA_CACHE_DIR" in warning


def test_a_cache_that_cannot_be_read_does_not_stop_a_kernel(tmp_path, monkeypatch):
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    compiled = jit.kernel(lambda: 7)
    folder = Path(compiled.stats.cache_path)
    folder.rmdir()
    folder.touch()
    assert compiled() == 7


def test_an_option_that_numba_no_longer_knows_is_an_error(monkeypatch):
    monkeypatch.setattr(internals, "NO_REFERENCE_COUNTS", {"_renamed": False})
    with pytest.raises(KeyError, match="_renamed"):
        jit.inner(lambda: 0).compile(())


def test_a_helper_is_compiled_once_for_all_literal_arguments():
    helper = jit.inner(lambda n: n + 1)
    jit.allocating(lambda n: helper(0) + helper(1) + helper(n)).compile("int64(int64)")
    assert len(helper.signatures) == 1


def test_processes_that_start_together_compile_once(kernels):
    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(run, [kernels] * 3)) == ["11 0\n", "11 1\n", "11 1\n"]


def test_a_kernel_is_compiled_where_no_lock_can_be_had(kernels):
    (kernels / "__pycache__/whole.lock").mkdir(parents=True)
    assert [run(kernels), run(kernels)] == ["11 0\n", "11 1\n"]
