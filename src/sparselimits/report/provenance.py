"""What a page says about the run that made it. It has no date or path, so reruns match."""

import json
import platform
import subprocess
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, distribution

from sparselimits.glue.digests import library_version
from sparselimits.storage.locations import IN_CLONE, ROOT

_LIBRARIES = (
    "snakemake",
    "numpy",
    "scipy",
    "numba",
    "matplotlib",
    "pandas",
    "cvxpy",
    "pywavelets",
)


def provenance(seed: int, effort: float) -> list[tuple[str, str]]:
    """A release that was installed from a wheel has a version, but no commit."""
    commit = _commit()
    return [
        ("sparselimits", library_version("sparselimits")),
        *([("commit", commit)] if commit else []),
        ("seed", str(seed)),
        ("effort", f"{effort:g}"),
        ("Python", platform.python_version()),
        *((name, library_version(name)) for name in _LIBRARIES),
    ]


@cache
def _commit() -> str | None:
    with suppress(OSError, subprocess.CalledProcessError, PackageNotFoundError, KeyError):
        if (ROOT / ".git").exists():
            command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
            return subprocess.run(
                command, cwd=ROOT, capture_output=True, text=True, check=True
            ).stdout.strip()
        if not IN_CLONE:  # pip notes the commit that it installed from
            origin = json.loads(distribution("sparselimits").read_text("direct_url.json") or "{}")
            return origin["vcs_info"]["commit_id"]
    return None
