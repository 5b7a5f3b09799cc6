"""Choosing signals or a matrix from an array, which may come from a file or from the caller."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparselimits.numerics.arrays import Floats, real_array
from sparselimits.readers.columns import Table, check_orientation, choose_columns
from sparselimits.readers.keys import FileFormat, SampleKeys
from sparselimits.readers.tables.cells import COMPLEX_ADVICE


def signals_of(array: NDArray[Any], keys: SampleKeys, noun: str = "column") -> Table:
    """Return the columns that `keys.column` asks for or, with `transpose`, the rows.

    An array of more than two axes needs `column: all`. Its signals run along the first axis or,
    with `transpose`, along the last. `noun` is what messages call one signal.
    """
    _check_not_empty(array)
    if keys.wrapped and array.ndim > 1:
        array = array[..., keys.row_labels or 0 :].reshape(-1)
    array = array.squeeze()
    if array.ndim < 2:  # MATLAB has no vectors, and saves one as 1 × n or n × 1.
        chosen = choose_columns(keys.column, [0], 1)
        return Table(finite_reals(array.reshape(-1))[:, None], chosen, [""], noun)
    if array.ndim > 2 and keys.column != "all" and not isinstance(keys.column, list):
        raise ValueError(f"its shape is {array.shape}; set `column: all` to pool it")
    labels = keys.row_labels or 0
    if keys.transpose:
        columns = array.reshape(-1, array.shape[-1])[:, labels:].T
        labels, noun = 0, "row"
    else:
        columns = array.reshape(len(array), -1)
    rows, width = columns.shape
    if keys.transpose is None:
        check_orientation(rows, max(array.shape[1:]))
    chosen = choose_columns(keys.column, list(range(labels, width)), width)
    is_whole = chosen == list(range(width))
    values = finite_reals(columns if is_whole else columns[:, chosen], chosen, keys.transpose)
    return Table(values, chosen, [""] * len(chosen), noun)


def matrix_of(array: NDArray[Any], keys: FileFormat) -> Floats:
    """Return a two-dimensional array as floats, without its first `row_labels` columns."""
    if array.ndim != 2:
        raise ValueError(f"a matrix is needed, but its shape is {array.shape}")
    labels = keys.row_labels or 0
    return finite_reals(array[:, labels:], list(range(labels, array.shape[1])))


def finite_reals(
    array: NDArray[Any], columns: list[int] | None = None, is_transposed: bool | None = False
) -> Floats:
    """Convert a vector or a matrix to floats, and refuse an entry that is not a finite real number.

    The error gives the entry's row and column in the file. To find them, `columns` gives the index
    in the file of each column of `array`, and `is_transposed` says whether the file holds these
    columns as rows.
    """
    _check_not_empty(array)
    is_good = np.isfinite(array)
    if array.dtype.kind == "c":
        is_good &= array.imag == 0
    if is_good.all():
        return real_array("the array", array.real)
    place = np.unravel_index(is_good.argmin(), array.shape)
    where = f"row {place[0] + 1}"
    if columns is not None:
        along, across = place[0] + 1, columns[place[1]] + 1
        row, column = (across, along) if is_transposed else (along, across)
        where = f"row {row}, column {column}"
    if np.isfinite(array[place]):
        raise ValueError(f"{where}: {array[place]} is complex; {COMPLEX_ADVICE}")
    raise ValueError(f"{where}: {array[place]} is NaN or infinite; fill it in, or cut it out")


def _check_not_empty(array: NDArray[Any]) -> None:
    if array.size == 0:
        raise ValueError("it must hold numbers, but is empty")
