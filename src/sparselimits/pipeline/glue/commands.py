"""The shell command with which a rule runs a step."""

import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from sparselimits.pipeline.glue.digests import code_digest, planned_digest
from sparselimits.pipeline.steps import PLANNED_FILES, PLANNED_SOURCE
from sparselimits.pipeline.storage.digests import files_digest
from sparselimits.pipeline.storage.locations import PACKAGE


def step(name: str, *modules: str, files: Iterable[Path] = ()) -> str:
    """The command that runs steps/NAME.py, for a rule's `params`.

    It holds a digest of the source that the step imports and one of the files that it reads, so
    Snakemake reruns the job when either changes.

    Parameters
    ----------
    name
        The step, such as "tabulate".
    modules
        Modules that the step is told to import, such as that of an experiment.
    files
        The files that the step reads and that no rule makes. The step lists the same ones to
        `publishing`. They are not the rule's inputs, which Snakemake would judge by their dates.
    """
    code = code_digest(
        "sparselimits.pipeline.steps.__main__", f"sparselimits.pipeline.steps.{name}", *modules
    )
    digests = f"SPARSELIMITS_CODE={code} {PLANNED_FILES}={files_digest(files, planned_digest)}"
    python = 'PYTHONPATH="$SPARSELIMITS_PATH" exec "$SPARSELIMITS_PYTHON" -P'
    return f"{digests} {python} -m sparselimits.pipeline.steps {name}"


def environment_of_steps() -> dict[str, str]:
    """The variables that make a step run with this Python, and with this very copy of the source.

    They are kept out of the command, so that moving a clone or its environment reruns nothing.
    """
    search_path = [str(PACKAGE.parent), os.getenv("PYTHONPATH")]
    sources = {
        path.relative_to(PACKAGE).as_posix(): planned_digest(path) for path in PACKAGE.rglob("*.py")
    }
    return {
        "SPARSELIMITS_PYTHON": sys.executable,
        "SPARSELIMITS_PATH": os.pathsep.join(filter(None, search_path)),
        PLANNED_SOURCE: json.dumps(sources),
    }
