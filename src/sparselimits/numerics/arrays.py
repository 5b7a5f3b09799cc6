"""Array types, and the checks that the library's functions apply to their arguments."""

from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


def real_array(name: str, values: ArrayLike) -> Floats:
    """`values` as a writable, C-ordered float array: the one type the kernels are compiled for."""
    array = np.asarray(values)
    if array.dtype.kind not in "fiub":
        raise ValueError(f"{name} must hold real numbers, not {array.dtype}")
    return array.astype(np.float64, order="C", copy=not array.flags.writeable)


def finite_array(name: str, values: ArrayLike) -> Floats:
    array = real_array(name, values)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite, but holds NaN or infinity")
    return array


def fractions(name: str, values: ArrayLike) -> Floats:
    array = real_array(name, values)
    if not ((array >= 0) & (array <= 1)).all():
        raise ValueError(f"{name} must lie between 0 and 1")
    return array


def positive_array(name: str, values: ArrayLike) -> Floats:
    array = finite_array(name, values)
    if not (array > 0).all():
        raise ValueError(f"{name} must be positive")
    return array


def whole_number(name: str, value: Any, low: int, high: float = np.inf) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        allowed = f"at least {low}" if high == np.inf else f"from {low} to {high}"
        raise ValueError(f"{name} must be a whole number {allowed}, not {value!r}")
    return int(value)
