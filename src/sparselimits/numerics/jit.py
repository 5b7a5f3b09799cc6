"""How kernels are compiled. All are serial: Snakemake supplies the parallelism.

numba's cache notices edits only to a kernel's own file. So a kernel's callees stay in that file,
and these options must never change a result beyond rounding.
"""

from typing import Any

WIDTH = 8  # doubles in the widest vector; loops over whole vectors need no scalar tail

# Sums may be reordered, and so vectorised, while NaN and infinity keep their meaning.
_COMMON: dict[str, Any] = {"fastmath": {"reassoc", "contract"}, "error_model": "numpy"}

KERNEL = _COMMON | {"cache": True}

# For functions that only kernels call, whose wrappers would take as long to compile as they do.
INNER = _COMMON | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
