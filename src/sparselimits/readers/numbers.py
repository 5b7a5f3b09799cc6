"""Samples or a matrix from a user's file, whose format is chosen by its extension."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from sparselimits.numerics.arrays import Floats
from sparselimits.readers import arrays, workbooks
from sparselimits.readers.columns import Table, choose_columns
from sparselimits.readers.keys import (
    AnyPath,
    FileFormat,
    Key,
    MatrixKeys,
    SampleKeys,
    as_path,
    checked_keys,
    naming,
)
from sparselimits.readers.tables import read_text_table

_TEXT = (".csv", ".tsv", ".txt", ".dat", ".gz", ".bz2", ".xz")


def read_samples(path: AnyPath, column: str | int | None = None, **keys: Key) -> Floats:
    """The values of one column, named or numbered from 1; `all` pools every column."""
    return read_columns(path, column, **keys).ravel()


def read_columns(path: AnyPath, column: str | int | None = None, **keys: Key) -> Floats:
    """The same values as `read_samples`, as values × columns."""
    return read_signals(path, column, **keys).values


def read_signals(
    path: AnyPath, column: str | int | Sequence[str | int] | None = None, **given: Key
) -> Table:
    """The same values as `read_columns`, with their names. A single row is one signal."""
    keys = checked_keys(SampleKeys, {"column": column, **given})
    path, column = as_path(path), None if column is None else str(column).strip() or None
    with naming(path):
        read = _array_columns if _is_array(path, keys) else _table
        table = read(path, column, keys)
        if column == "all" and "all" in table.names and table.names != ["all"]:
            raise ValueError("`all` is also one of its headings; set `column` to a number")
    if len(table.values) == 1 and len(table.names) > 1:
        return Table(table.values.T, ["row 1"], table.part)
    return table


read_table = read_signals


def read_matrix(
    path: AnyPath, *, atoms: Literal["columns", "rows"] = "columns", **given: Key
) -> Floats:
    """Every column but those of labels, transposed if the `atoms` are its rows."""
    keys = checked_keys(MatrixKeys, {"atoms": atoms, **given})
    with naming(path := as_path(path)):
        if _is_array(path, keys):
            array, _ = arrays.read_array(path, keys.variable)
            if array.ndim != 2:
                raise ValueError(f"a matrix is needed, but its shape is {array.shape}")
            matrix = _checked(array)[:, keys.row_labels or 0 :]
        else:
            matrix = _table(path, "all", keys).values
    return matrix.T if atoms == "rows" else matrix


def _is_array(path: Path, keys: FileFormat) -> bool:
    """Whether it is an array or else a table. A key that only the other has is a mistake."""
    suffix = path.suffix.lower()
    if keys.sheet is not None and suffix not in workbooks.SUFFIXES:
        raise ValueError("`sheet` is for workbooks")
    if keys.variable is not None and suffix not in arrays.SUFFIXES:
        raise ValueError("`variable` is for .mat and .npz files; set `column` or `sheet`")
    if keys.skip_footer and suffix in arrays.SUFFIXES:
        raise ValueError("`skip_footer` is for text and workbooks")
    return suffix in arrays.SUFFIXES


def _table(path: Path, column: str | None, keys: FileFormat) -> Table:
    """Instruments give text any extension, so an unknown one is tried as text."""
    try:
        return read_text_table(path, column, keys)
    except ValueError as error:
        formats = (*_TEXT, *workbooks.SUFFIXES, *arrays.SUFFIXES)
        if path.suffix.lower() in ("", *formats):
            raise
        raise ValueError(
            f"{path.suffix} is none of the formats that are read ({' '.join(formats)}), "
            f"and as a text table, {error}"
        ) from error


def _array_columns(path: Path, column: str | None, keys: FileFormat) -> Table:
    variable = keys.variable
    if variable is None and column and column != "all" and not column.isdecimal():
        variable, column = column, None  # a variable is the nearest thing to a heading
    array, name = arrays.read_array(path, variable)
    if array.size in (0, max(array.shape, default=1)):  # MATLAB has no vectors, only 1 × n
        array = array.reshape(array.size, 1)
    elif array.ndim > 2 and column != "all":
        raise ValueError(f"its shape is {array.shape}; set `column: all` to pool it")
    width = array[0].size if array.size else 1
    columns = choose_columns(column, list(range(keys.row_labels or 0, width)), width)
    if len(columns) == 1:
        values = _checked(array.reshape(-1, width)[:, columns[0]])[:, None]
    else:
        values = _checked(array).reshape(-1, width)[:, columns[0] :]
    word = "channel" if path.suffix.lower() == ".wav" else "column"
    return Table(values, [f"{word} {i + 1}" for i in columns], name and f"variable {name}")


def _checked(array: NDArray[Any]) -> Floats:
    if array.size == 0:
        raise ValueError("it must hold numbers, but is empty")
    bad = ~np.isfinite(array) | (array.imag != 0 if array.dtype.kind == "c" else False)
    if bad.any():
        place = np.unravel_index(bad.argmax(), array.shape)
        words = zip(("row", "column", *["index"] * array.ndim), place, strict=False)
        where = ", ".join(f"{word} {index + 1}" for word, index in words)
        problem = "is complex" if np.isfinite(array[place]) else "is NaN or infinite"
        raise ValueError(f"{where}: {array[place]} {problem}")
    return np.array(array.real, dtype=float, order="C")
