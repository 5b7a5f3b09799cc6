"""Every use of numba's private names, each with the reason why it is needed.

These names can change in any release of numba, so pyproject.toml caps its version.
tests/kernels/test_kernel_cache.py checks that each override of one still has its effect.
"""

import logging
from collections.abc import Callable
from contextlib import ExitStack, suppress
from itertools import accumulate
from pathlib import Path
from typing import Any

from numba.core import cgutils
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.core.types import unliteral
from numba.np.arrayobj import populate_array
from numba.np.random import _constants

# NumPy does not publish the tables of its ziggurat. numba has a copy, with which `ziggurat.py`
# draws the very same numbers as NumPy does.
ZIGGURAT_WIDTHS = _constants.wi_double
ZIGGURAT_CORES = _constants.ki_double
ZIGGURAT_HEIGHTS = _constants.fi_double
ZIGGURAT_TAIL = _constants.ziggurat_nor_r
ZIGGURAT_INVERSE_TAIL = _constants.ziggurat_nor_inv_r

# The next three are undocumented options of `njit`, which raises an error on an option that it does
# not know. The first two leave out the wrappers through which C or Python would call a function,
# and which would add a sixth to the time of compiling.
NO_C_WRAPPER = {"no_cfunc_wrapper": True}
NO_WRAPPERS = {"no_cpython_wrapper": True, **NO_C_WRAPPER}
# Counting the references to each helper's arrays would make a small ℓ¹ solve twice as slow.
NO_REFERENCE_COUNTS = {"_nrt": False}

_LONGEST_WAIT = 60  # seconds, which is several times what the slowest kernel takes to compile
_LOG = logging.getLogger(__name__)


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """numba's cache, changed to load faster and to let a kernel run even if the disk fails.

    A process that misses the cache holds a lock until it has saved what it compiled. Jobs that
    start together thus wait for the first, and do not all compile the same kernel.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._lock_file = Path(self.cache_path, f"{function.__name__}.lock")
        self._held = ExitStack()

    def load_overload(self, signature: object, context: object) -> object:
        # numba would first import its whole compiler, which doubles the wait for the first solve
        # of each process. Machine code from the cache needs only the runtime.
        rtsys.initialize(context)
        if (compiled := self._stored(signature, context)) is None:
            self._take_lock()
            if (compiled := self._stored(signature, context)) is not None:
                self._held.close()
        return compiled

    def _stored(self, signature: object, context: object) -> object:
        try:
            return self._load_overload(signature, context)
        except OSError:
            return None  # The kernel is then compiled, as on any other miss.

    def _take_lock(self) -> None:
        """Wait for the lock, but go on without it if the file system or its holder fails us."""
        from filelock import FileLock  # It is slow to import, and only a miss needs it.

        self._held.close()  # An interrupted compilation still holds it.
        with suppress(OSError, NotImplementedError):
            lock = FileLock(self._lock_file, timeout=_LONGEST_WAIT, thread_local=False)
            self._held.enter_context(lock)

    def save_overload(self, signature: object, compiled: object) -> None:
        # numba would let a full disk stop the call, although the kernel is ready to run.
        try:
            super().save_overload(signature, compiled)
        except OSError as error:
            _LOG.warning(
                "Compiled code could not be saved in %s (%s), so the next process will compile it "
                "again. NUMBA_CACHE_DIR names another folder.",
                self.cache_path,
                error.strerror,
            )
        finally:
            self._held.close()


def enable_cache(dispatcher: Any) -> Path | None:
    """Give a compiled function a `_KernelCache`, in place of the cache that `cache=True` gives it.

    Returns the cache's folder, or None if numba finds no folder that it can write to.
    """
    try:
        dispatcher._cache = _KernelCache(dispatcher.py_func)
    except RuntimeError:
        return None
    return Path(dispatcher.stats.cache_path)


def ignore_literal_values(dispatcher: Any) -> None:
    """Compile a helper once for f(0), f(1) and f(n), where numba would compile it three times.

    That saves up to a fifth of the time that a kernel takes to compile.
    """
    template: Callable[..., Any] = dispatcher.get_call_template
    dispatcher.get_call_template = lambda kinds, names: template([*map(unliteral, kinds)], names)


# The functions below emit LLVM instructions for `vectors.py`. numba's public extension API hands
# over an array as an opaque value, and has no way to address its entries or to make a new one.


def entry_pointer(context: Any, builder: Any, kind: Any, array: Any, index: list[Any]) -> Any:
    """The address of `array[index]`, where `kind` is the array's numba type."""
    fields = context.make_array(kind)(context, builder, array)
    return cgutils.get_item_pointer(context, builder, kind, fields, index)


def row_length(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    """Emit `array.shape[-1]`."""
    fields = context.make_array(kind)(context, builder, array)
    return builder.extract_value(fields.shape, kind.ndim - 1)


def new_zeros(context: Any, builder: Any, kind: Any, shape: list[Any], alignment: int) -> Any:
    """Emit a new C-ordered array of zeros whose address is a multiple of `alignment` bytes.

    Cutting such arrays out of larger `np.zeros` would add a tenth to the time of a small ℓ¹ solve,
    and an eighth to the time of compiling it.
    """
    itemsize = kind.dtype.bitwidth // 8
    products = accumulate([shape[0].type(itemsize), *reversed(shape)], builder.mul)
    size, *strides = reversed(list(products))
    memory = context.nrt.meminfo_alloc_aligned(builder, size, alignment)
    data = context.nrt.meminfo_data(builder, memory)
    cgutils.memset(builder, data, size, 0)
    array = context.make_array(kind)(context, builder)
    data = builder.bitcast(data, array.data.type)
    return populate_array(array, data, shape, strides, itemsize, memory)._getvalue()
