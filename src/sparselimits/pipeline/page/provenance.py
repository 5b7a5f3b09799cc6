"""The software that built a page. No date or path is recorded, so a rerun gives the same bytes."""

import json
import platform
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution

from sparselimits import __version__
from sparselimits.pipeline.storage.locations import IN_CLONE, ROOT


def versions(libraries: Iterable[str]) -> dict[str, str]:
    """The versions of this package, Python and the libraries, with our commit if it is known."""
    commit = _commit()
    return {
        "sparselimits": __version__,
        **({"commit": commit} if commit else {}),
        "Python": platform.python_version(),
        **{name: _version(name) for name in libraries},
    }


def _version(library: str) -> str:
    with suppress(PackageNotFoundError):
        return distribution(library).version
    return "not installed"


def _commit() -> str | None:
    """The commit, followed by "-dirty" if a clone has been edited. A wheel has no commit."""
    with suppress(OSError, subprocess.CalledProcessError, PackageNotFoundError, KeyError):
        if (ROOT / ".git").exists():
            command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
            return subprocess.run(
                command, cwd=ROOT, capture_output=True, text=True, check=True
            ).stdout.strip()
        if not IN_CLONE:  # An install from git has its commit in pip's record.
            origin = json.loads(distribution("sparselimits").read_text("direct_url.json") or "{}")
            return origin["vcs_info"]["commit_id"]
    return None
