"""A column of samples or a matrix, from a .npy, .mat or text file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import scipy

from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.limits import MAX_SAMPLES
from sparselimits.readers.layout import Layout, choose_columns, find_layout
from sparselimits.readers.text import read_columns

_BINARY = (".npy", ".mat")


def read_samples(
    path: Path, column: str | None = None, variable: str | None = None, **format: Any
) -> Floats:
    """The values of one column, named or numbered from 1; `all` pools every column."""
    with _naming(path):
        if path.suffix.lower() not in _BINARY:
            layout = _layout(path, variable, column=column, **format)
            column = column or ("all" if layout.single_row else None)
            chosen = choose_columns(column, layout.header, layout.numeric, layout.width)
            return read_columns(path, layout, chosen).ravel()
        if variable is None and column and column != "all" and not column.isdecimal():
            variable, column = column, None  # a MATLAB variable is the nearest thing to a heading
        array = _read_binary(path, variable)
        if column == "all" or (column is None and array.size == max(array.shape, default=1)):
            return _checked(array).ravel()
        if array.ndim not in (1, 2):
            raise ValueError(f"its shape is {array.shape}; set `column: all` to pool it")
        array = array.reshape(len(array), -1)
        (index,) = choose_columns(column, [], list(range(array.shape[1])), array.shape[1])
        return _checked(array[:, index])


def read_matrix(
    path: Path, variable: str | None = None, row_labels: bool | None = None, **format: Any
) -> Floats:
    """Every column, except leading ones of labels."""
    with _naming(path):
        if path.suffix.lower() not in _BINARY:
            layout = _layout(path, variable, **format)
            first = layout.numeric[0] if row_labels is None else int(row_labels)
            matrix = read_columns(path, layout, list(range(first, layout.width)))
            counts = (
                len(matrix) > 2 and matrix[0, 0] in (0, 1) and (np.diff(matrix[:, 0]) == 1).all()
            )
            if counts and layout.header and row_labels is None and first == 0:
                raise ValueError("column 1 counts the rows; set `row_labels` to true or false")
            return matrix
        array = _read_binary(path, variable)
        if array.ndim != 2:
            raise ValueError(f"a matrix is needed, but its shape is {array.shape}")
        return _checked(array)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, OSError, EOFError) as error:
        raise ValueError(f"{path}: {error}") from error


def _layout(path: Path, variable: str | None, **format: Any) -> Layout:
    if variable is not None:
        raise ValueError("`variable` is for .mat files; a text file takes `column`")
    return find_layout(path, **format)


def _read_binary(path: Path, variable: str | None) -> Any:
    if path.suffix.lower() == ".npy":
        if variable is not None:
            raise ValueError(f"a .npy file has no names, so nothing in it is called {variable!r}")
        try:
            return np.lib.format.open_memmap(path, mode="r")
        except ValueError as error:
            raise ValueError(
                f"not a plain array of numbers; pickles are never loaded ({error})"
            ) from None
    try:
        names = [name for name, _, _ in scipy.io.whosmat(path)]
    except NotImplementedError:
        raise ValueError("MATLAB's v7.3 format is not read; save it with '-v7'") from None
    except scipy.io.matlab.MatReadError as error:
        raise ValueError(f"not a MATLAB file ({error})") from None
    if variable is None and len(names) == 1:
        variable = names[0]
    if variable not in names:
        raise ValueError(f"set `variable` to one of its variables: {', '.join(names)}")
    array = scipy.io.loadmat(path, variable_names=[variable], spmatrix=False)[variable]
    if scipy.sparse.issparse(array) and np.prod(array.shape) <= MAX_SAMPLES:
        return array.toarray()
    return array


def _checked(array: Any) -> Floats:
    if np.prod(array.shape) > MAX_SAMPLES:
        raise ValueError(f"it has {np.prod(array.shape):,} values; the limit is {MAX_SAMPLES:,}")
    if array.dtype.kind not in "fiubc" or array.size == 0:
        raise ValueError(f"it must hold numbers, but has {array.size} of the type {array.dtype}")
    bad = ~np.isfinite(array) | (array.imag != 0 if array.dtype.kind == "c" else False)
    if bad.any():
        place = np.unravel_index(bad.argmax(), array.shape)
        words = zip(("row", "column", *["index"] * array.ndim), place, strict=False)
        where = ", ".join(f"{word} {index + 1}" for word, index in words)
        problem = "is complex" if np.isfinite(array[place]) else "is NaN or infinite"
        raise ValueError(f"{where}: {array[place]} {problem}")
    return np.array(array.real, dtype=float)
