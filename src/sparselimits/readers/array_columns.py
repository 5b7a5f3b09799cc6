"""Choosing signals or a matrix from an array, which may come from a file or from the caller."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparselimits.numerics.arrays import Floats, real_array
from sparselimits.readers.columns import Choice, Table, check_orientation, choose_columns
from sparselimits.readers.keys import FileFormat, SampleKeys
from sparselimits.readers.tables.cells import COMPLEX_ADVICE


def signals_of(array: NDArray[Any], keys: SampleKeys, noun: str = "column") -> Table:
    """Return the columns that `keys.column` asks for or, with `transpose`, the rows.

    An array of more than two axes needs `column: all`. Its signals run along the first axis or,
    with `transpose`, along the last. `noun` is what messages call one signal.
    """
    labels = keys.row_labels or 0
    if keys.wrapped and array.ndim > 1:
        array = array[..., labels:].reshape(-1)
    array = array.squeeze()
    # MATLAB has no vectors, and saves one as 1 × n or n × 1.
    if array.ndim < 2 or array.size == 0:
        return _chosen(array.reshape(-1, 1), keys.column, 0, noun)
    if array.ndim > 2 and keys.column != "all" and not isinstance(keys.column, list):
        raise ValueError(f"its shape is {array.shape}; set `column: all` to pool it")
    if keys.transpose:
        return _chosen(array.reshape(-1, array.shape[-1])[:, labels:].T, keys.column, 0, "row")
    if keys.transpose is None:
        check_orientation(len(array), max(array.shape[1:]))
    return _chosen(array.reshape(len(array), -1), keys.column, labels, noun)


def matrix_of(array: NDArray[Any], keys: FileFormat) -> Floats:
    """Return a two-dimensional array as floats, without its first `row_labels` columns."""
    if array.ndim != 2:
        raise ValueError(f"a matrix is needed, but its shape is {array.shape}")
    return _chosen(array, "all", keys.row_labels or 0, "column").values


def _chosen(matrix: NDArray[Any], column: Choice, labels: int, noun: str) -> Table:
    """Choose columns, and refuse an entry of theirs that is not a finite real number."""
    width = matrix.shape[1]
    if matrix.size == 0:
        raise ValueError("it must hold numbers, but is empty")
    chosen = choose_columns(column, list(range(labels, width)), width)
    values = matrix if chosen == list(range(width)) else matrix[:, chosen]
    is_good = np.isfinite(values)
    if values.dtype.kind == "c":
        is_good &= values.imag == 0
    if is_good.all():
        return Table(real_array("the array", values.real), chosen, [""] * len(chosen), noun)
    along, across = np.unravel_index(is_good.argmin(), values.shape)
    entry = f"value {along + 1} of {noun} {chosen[across] + 1}: {values[along, across]}"
    if np.isfinite(values[along, across]):
        raise ValueError(f"{entry} is complex; {COMPLEX_ADVICE}")
    raise ValueError(f"{entry} is NaN or infinite; fill it in, or cut it out")
