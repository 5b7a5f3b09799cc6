"""What the rules run. A step reads, calls one function, and writes its files whole or not at all.

A step is the function `main` of its module, and `python -m sparselimits.steps STEP` calls it with
the options that its signature names.
"""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sparselimits.storage.atomic import atomically, remove_drafts
from sparselimits.storage.locations import PACKAGE

# The Snakefile sets this variable to the time at which it began to take its digests.
STARTED_VARIABLE = "SPARSELIMITS_STARTED"
_PARENT = os.getppid()


@contextmanager
def publishing(outputs: Sequence[Path], read: Iterable[Path] = ()) -> Iterator[list[Path]]:
    """Give a draft for each output, and keep them only if they are what the run asked for.

    They are not if the source, or one of the user's files in `read`, changed after the run began.
    """
    for path in outputs:
        remove_drafts(path)
    with atomically(outputs) as drafts:
        yield drafts
        if os.getppid() != _PARENT:  # a later run may have other settings
            sys.exit("Snakemake has gone, so this result is dropped.")
        started = float(os.environ.get(STARTED_VARIABLE, "inf"))
        for path in (*read, *_imported_sources()):
            # No edit can put back the time of the last change of status, as one can the date.
            if path.stat().st_ctime > started:
                raise ValueError(f"{path} changed during the run, so run it again")


def _imported_sources() -> list[Path]:
    files = (
        getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values())
    )
    return [Path(str(file)) for file in files if str(file).startswith(f"{PACKAGE}{os.sep}")]
