"""Keeping Python from running the bytecode of a source file that has changed."""

import py_compile
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

_CHECKED_HASH = bytes([0b11])  # the flags in byte 4 of a .pyc, from PEP 552


def check_bytecode_by_content(sources: Iterable[Path]) -> None:
    """Python trusts a .pyc whose source has the same size and date, unless it holds a hash.

    Once a .pyc holds one, Python compares it at each import. A missing one is written even under
    PYTHONDONTWRITEBYTECODE, as pip would, or every job would compile the source again.
    """
    for source in sources:
        cached = Path(cache_from_source(str(source)))
        with suppress(OSError):  # a read-only install cannot be edited either
            if not cached.exists() or cached.read_bytes()[4:5] != _CHECKED_HASH:
                mode = py_compile.PycInvalidationMode.CHECKED_HASH
                py_compile.compile(str(source), invalidation_mode=mode, quiet=2)
