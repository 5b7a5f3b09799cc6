"""The decorators that compile kernels and their helpers, and the cache of their machine code.

Each call runs on one thread, because Snakemake supplies the parallelism. Kernels release Python's
global lock and keep no state between calls, so several threads may call them at once.

numba's cache notices an edit to a kernel's own file, but not to a helper or a constant in another
file. So the name of each cache file includes a digest of all the source in this folder.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba import njit

from sparselimits.kernels import internals

Function = Callable[..., Any]

# Sums may be reordered, and so vectorised, while NaN and infinity keep their meaning.
_OPTIONS: dict[str, Any] = {"fastmath": {"reassoc", "contract"}, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep its machine code for later processes."""
    function.__qualname__ += f".{_DIGEST}"  # numba names the cache files by this.
    compiled = njit(**_OPTIONS, **internals.NO_C_WRAPPER, nogil=True)(function)
    # After an edit to the folder, this process may hold a mixture of old and new source, whose
    # machine code must not be kept under either digest.
    source_is_unchanged = _folder_digest() == _DIGEST
    if source_is_unchanged and (folder := internals.enable_cache(compiled)):
        _remove_outdated(folder)
    return compiled


def allocating(function: Function) -> Function:
    """Compile a helper that only kernels call, and that may allocate or return arrays."""
    return _helper(function)


def inner(function: Function) -> Function:
    """Compile a helper that only kernels call.

    It must not allocate or return arrays, because reference counting is switched off.
    """
    return _helper(function, **internals.NO_REFERENCE_COUNTS)


def inline(function: Function) -> Function:
    """Copy a helper's body into each caller. This compiles faster if there is only one caller."""
    return njit(**_OPTIONS, inline="always")(function)


def _helper(function: Function, **options: bool) -> Function:
    compiled = njit(**_OPTIONS, **internals.NO_WRAPPERS, **options)(function)
    internals.ignore_literal_values(compiled)
    return compiled


def _folder_digest() -> str:
    # The pattern leaves out the lock files of editors, such as .#jit.py.
    sources = sorted(Path(__file__).parent.rglob("[a-z_]*.py"))
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in sources)).hexdigest()[:16]


def _remove_outdated(folder: Path) -> None:
    """Delete the machine code of earlier source, which would otherwise pile up with each edit."""
    for path in folder.glob("*.nb[ci]"):
        if _DIGEST not in path.name:
            with suppress(OSError):
                path.unlink()


_DIGEST = _folder_digest()
