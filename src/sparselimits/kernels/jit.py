"""How kernels are compiled and cached. All are serial: Snakemake supplies the parallelism.

numba's cache notices edits only to a kernel's own file, and not to its callees or options. So each
cache file is named by a digest of all the kernels' source: this file, and each that imports it.
A constant that a kernel uses must be defined in one of those.
"""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba import njit
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.core.types import unliteral

from sparselimits.numerics.bytecode import check_bytecode_by_content

Function = Callable[..., Any]

# Sums may be reordered, and so vectorised, while NaN and infinity keep their meaning.
_OPTIONS: dict[str, Any] = {"fastmath": {"reassoc", "contract"}, "error_model": "numpy"}
# Wrappers that let Python or C call a function take as long to compile as it does.
_UNWRAPPED = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """numba readies its whole compiler before it looks in the cache, which takes 0.15 s.

    Machine code from the cache needs only the runtime. On a miss, the compiler readies itself.
    """

    def load_overload(self, signature: object, context: object) -> object:
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep its machine code for later processes."""
    function.__qualname__ += f".{_DIGEST}"  # numba names the cache files by this
    compiled = njit(**_OPTIONS, no_cfunc_wrapper=True)(function)
    if _digest() == _DIGEST:  # or else this process holds a mixture of old and new source
        with suppress(RuntimeError):  # numba found no folder that it can write to
            compiled._cache = _QuickCache(function)
            _remove_outdated(Path(compiled.stats.cache_path))
    return compiled


def allocating(function: Function) -> Function:
    """Compile a function that only kernels call, and that makes or returns arrays."""
    return _callee(function)


def inner(function: Function) -> Function:
    """Compile one that does neither, and so need not count the references to its arrays."""
    return _callee(function, _nrt=False)


def inline(function: Function) -> Function:
    """Write a function's body into each of its callers. With one caller, that compiles sooner."""
    return njit(**_OPTIONS, inline="always")(function)


def _callee(function: Function, **options: bool) -> Function:
    compiled = njit(**_OPTIONS, **_UNWRAPPED, **options)(function)
    # numba would compile it afresh for each literal argument: f(0), f(1) and f(n) are three.
    template = compiled.get_call_template
    compiled.get_call_template = lambda kinds, names: template([*map(unliteral, kinds)], names)
    return compiled


def _kernel_sources() -> list[Path]:
    sources = sorted(Path(__file__).parents[1].rglob("[a-z_]*.py"))
    names_this = re.compile(rb"kernels(\.| import )jit")  # as this file does: kernels.jit
    return [path for path in sources if names_this.search(path.read_bytes())]


def _digest() -> str:
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:16]


def _remove_outdated(folder: Path) -> None:
    for path in folder.glob("*.nb[ci]"):
        if _DIGEST not in path.name:
            with suppress(OSError):
                path.unlink()


_SOURCES = _kernel_sources()
_DIGEST = _digest()
# Or old bytecode could be compiled, and kept under the new digest.
check_bytecode_by_content(_SOURCES)
