"""What the rules run. A step reads, calls one function, and writes its files whole or not at all.

A step is the function `main` of its module, and `python -m sparselimits.pipeline.steps STEP`
calls it with the options that its signature names.
"""

import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sparselimits.pipeline.storage.atomic import atomically, remove_drafts
from sparselimits.pipeline.storage.digests import file_digest, files_digest
from sparselimits.pipeline.storage.locations import PACKAGE

# Through these environment variables, the workflow tells a job what it was planned with.
PLANNED_SOURCE = "SPARSELIMITS_SOURCE"  # the digest of each file of the package, as JSON
PLANNED_FILES = "SPARSELIMITS_FILES"  # one digest of the other files that this job reads

_PARENT = os.getppid()


@contextmanager
def publishing(
    outputs: Sequence[Path], read: Callable[[], Sequence[Path]] = list
) -> Iterator[list[Path]]:
    """Give a draft for each output, and keep the drafts only if they are what the run planned.

    `read` lists the files that the step reads and that no rule makes, such as a user's recording.
    Those files, and the source that the step has imported, must have the content that the run was
    planned with, both before the block and after it. So do the work inside the block.
    """
    for path in outputs:
        remove_drafts(path)
    _check_plan(read())
    with atomically(outputs) as drafts:
        yield drafts
        if os.getppid() != _PARENT:  # A later run may already have begun, with other settings.
            sys.exit("Snakemake has gone, so this result is dropped.")
        _check_plan(read())


def _check_plan(read: Sequence[Path]) -> None:
    if PLANNED_FILES not in os.environ:  # The step was called by hand, so there is no plan.
        return
    if files_digest(read) != os.environ[PLANNED_FILES]:
        changed = read[0] if len(read) == 1 else _any_of(read)
        raise ValueError(f"{changed} changed during the run, so run it again")
    planned: dict[str, str] = json.loads(os.environ[PLANNED_SOURCE])
    for source in _imported_sources():
        if file_digest(source) != planned.get(source.relative_to(PACKAGE).as_posix()):
            raise ValueError(f"{source} changed during the run, so run it again")


def _any_of(paths: Sequence[Path]) -> str:
    first = ", ".join(map(str, paths[:3]))
    return f"one of the files that this job reads ({first}{', …' if len(paths) > 3 else ''})"


def _imported_sources() -> list[Path]:
    ours = [each for name, each in sys.modules.copy().items() if name.startswith("sparselimits")]
    files = [Path(module.__file__).resolve() for module in ours if module.__file__]
    return [path for path in files if path.is_relative_to(PACKAGE)]
