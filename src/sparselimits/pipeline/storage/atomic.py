"""Writing a file so that it is either whole or absent."""

import glob
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomically(paths: Sequence[Path]) -> Iterator[list[Path]]:
    """Give a draft for each path, and move them all into place if the block succeeds."""
    drafts = [path.with_name(f".draft-{os.getpid()}-{path.name}") for path in paths]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield drafts
        for draft, path in zip(drafts, paths, strict=True):
            draft.replace(path)
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)


def remove_drafts(path: Path) -> None:
    """Clear away what a killed job left."""
    for draft in path.parent.glob(f".draft-*-{glob.escape(path.name)}"):
        draft.unlink(missing_ok=True)
