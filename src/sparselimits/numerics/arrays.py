"""Array types, and the checks that the library's functions apply to their arguments.

Each check takes the argument's name, and raises a ValueError that names it.
"""

from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]


def with_mask(name: str, values: ArrayLike) -> NDArray[Any]:
    """Convert `values` to an array. A masked array, or a list of them, keeps its mask."""
    parts = values if isinstance(values, list | tuple) else [values]
    masked = any(issubclass(kind, np.ma.MaskedArray) for kind in set(map(type, parts)))
    try:
        array = np.ma.asarray(values) if masked else np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} must be an array with rows of one length") from error
    # NumPy makes objects of a DataFrame's nullable columns, and of numbers beside booleans.
    if array.dtype == object and hasattr(values, "dtypes") and hasattr(values, "to_numpy"):
        kinds = {getattr(dtype, "kind", "O") for dtype in np.ravel([values.dtypes])}
        if kinds <= set("fiub"):
            return values.to_numpy(float, na_value=np.nan)
    return array


def real_array(name: str, values: ArrayLike) -> Floats:
    """Convert real numbers to a writable float64 array in C order, which is what kernels take."""
    array = with_mask(name, values)
    if array.dtype.kind not in "fiub":
        found = type(values).__name__ if array.ndim == 0 else array.dtype
        raise ValueError(f"{name} must hold real numbers, not {found}")
    if np.ma.is_masked(array):
        raise ValueError(f"{name} must have no masked values: fill them or leave them out")
    array = np.asarray(array)
    return array.astype(np.float64, order="C", copy=not array.flags.writeable)


def finite_array(name: str, values: ArrayLike) -> Floats:
    """Convert as `real_array` does, and refuse NaN and infinity."""
    array = real_array(name, values)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite, but holds NaN or infinity")
    return array


def fractions(name: str, values: ArrayLike) -> Floats:
    """Convert as `real_array` does, and refuse anything outside the range from 0 to 1."""
    array = real_array(name, values)
    if not ((array >= 0) & (array <= 1)).all():
        raise ValueError(f"{name} must lie between 0 and 1")
    return array


def positive_array(name: str, values: ArrayLike) -> Floats:
    """Convert as `finite_array` does, and refuse anything that is not above 0."""
    array = finite_array(name, values)
    if not (array > 0).all():
        raise ValueError(f"{name} must be positive")
    return array


def whole_number(name: str, value: object, low: int, high: float = np.inf) -> int:
    """Return `value` if it is an integer from `low` to `high`. Booleans and floats are refused."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        allowed = f"at least {low}" if high == np.inf else f"from {low} to {high}"
        raise ValueError(f"{name} must be a whole number {allowed}, not {value!r}")
    return int(value)


def real_number(name: str, value: ArrayLike) -> float:
    """Return `value` as a float, if it is a single finite real number."""
    array = finite_array(name, value)
    if array.ndim:
        raise ValueError(f"{name} must be one number, but has shape {array.shape}")
    return float(array)


def check_type(name: str, value: object, kind: type, example: str) -> None:
    """Refuse a value that is not of this kind. `example` completes the message "… must be …"."""
    if not isinstance(value, kind):
        raise ValueError(f"{name} must be {example}, not {type(value).__name__}")
