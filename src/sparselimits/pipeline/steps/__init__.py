"""What the rules run. A step reads, calls one function, and writes its files whole or not at all.

A step is the function `main` of its module. `python -m sparselimits.pipeline.steps RECIPE` calls it
with the recipe's arguments, and takes its other parameters as options, such as --table PATH.
"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from sparselimits.pipeline.recipes.imports import Crawler
from sparselimits.pipeline.recipes.recipe import Recipe
from sparselimits.pipeline.storage.atomic import atomically, remove_drafts

RECIPE: ContextVar[Recipe] = ContextVar("RECIPE")  # unset if a step is called from Python
PICTURES = ("png", "pdf", "svg", "eps")
_PARENT = os.getppid()


@contextmanager
def publishing(
    outputs: Sequence[Path], listed: Callable[[], Sequence[Path]] = list
) -> Iterator[list[Path]]:
    """Give a draft for each output, and keep the drafts only if they are what the run planned.

    The source and the files in the recipe must be unchanged both before the block and after it, so
    do the work inside the block. `listed` lists files, such as a folder's, that the recipe must
    have.
    """
    for path in outputs:
        remove_drafts(path)
    _check_plan(listed())
    with atomically(outputs) as drafts:
        yield drafts
        if os.getppid() != _PARENT:  # A later run may already have begun, with other settings.
            sys.exit("Snakemake has gone, so this result is dropped.")
        _check_plan(listed())


def remove_outdated(file: Path, formats: Sequence[str]) -> None:
    """Delete the other forms of a file that is being replaced, as they would now contradict it."""
    for suffix in formats:
        file.with_suffix(f".{suffix}").unlink(missing_ok=True)


def _check_plan(listed: Sequence[Path]) -> None:
    if (recipe := RECIPE.get(None)) is None:
        return
    planned, crawler = recipe.digests(), Crawler(Path(recipe.memo))
    known = set(map(os.path.abspath, planned))
    changed = [path for path in planned if crawler.digest_of(path) != planned[path]]
    changed += [path for path in listed if os.path.abspath(path) not in known]  # noqa: PTH100
    if changed:
        raise ValueError(f"{changed[0]} changed during the run, so run it again")
