"""A column of samples or a matrix, from a .npy, .mat or text file."""

from pathlib import Path
from typing import Any, Literal, NamedTuple, Unpack

import numpy as np
import scipy

from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.limits import MAX_SAMPLES
from sparselimits.readers import text
from sparselimits.readers.keys import AnyPath, FileKeys, as_path, check_keys, naming
from sparselimits.readers.layout import Layout, choose_columns, find_layout

_BINARY = (".npy", ".mat")


class Table(NamedTuple):
    """What was read, and from where in the file."""

    values: Floats  # values × columns
    names: list[str]  # of each column: its heading, or else "column 2"
    part: str = ""  # such as "variable rig.signal" or "sheet Run 2", in a file that has parts


def read_samples(
    path: AnyPath, column: str | int | None = None, **keys: Unpack[FileKeys]
) -> Floats:
    """The values of one column, named or numbered from 1; `all` pools every column."""
    return read_columns(path, column, **keys).ravel()


def read_columns(
    path: AnyPath, column: str | int | None = None, **keys: Unpack[FileKeys]
) -> Floats:
    """The same values as `read_samples`, as values × columns."""
    return read_table(path, column, **keys).values


def read_table(path: AnyPath, column: str | int | None = None, **keys: Unpack[FileKeys]) -> Table:
    """The same values as `read_columns`, with their names."""
    check_keys(keys, column=column)
    path, column = as_path(path), None if column is None else str(column)
    variable = keys.pop("variable", None)
    with naming(path):
        if path.suffix.lower() not in _BINARY:
            layout = _layout(path, variable, column=column, **keys)
            column = column or ("all" if layout.single_row else None)
            chosen = choose_columns(column, layout.header, layout.numeric, layout.width)
            values = text.read_columns(path, layout, chosen)
            if layout.single_row and column == "all":
                return Table(values.T, ["row 1"])
            names = dict(enumerate(layout.header))
            return Table(values, [names.get(i) or f"column {i + 1}" for i in chosen])
        if variable is None and column and column != "all" and not column.isdecimal():
            variable, column = column, None  # a MATLAB variable is the nearest thing to a heading
        array = _read_binary(path, variable)
        if column in (None, "all") and array.size == max(array.shape, default=1):
            return Table(_checked(array).reshape(-1, 1), ["column 1"])
        if array.ndim not in (1, 2) and column != "all":
            raise ValueError(f"its shape is {array.shape}; set `column: all` to pool it")
        array = array.reshape(len(array), -1)
        chosen = choose_columns(column, [], list(range(array.shape[1])), array.shape[1])
        return Table(_checked(array[:, chosen]), [f"column {i + 1}" for i in chosen])


def read_matrix(
    path: AnyPath, *, atoms: Literal["columns", "rows"] = "columns", **keys: Unpack[FileKeys]
) -> Floats:
    """Every column, except leading ones of labels; transposed if `atoms` are its rows."""
    check_keys(keys, atoms=atoms)
    path = as_path(path)
    variable, row_labels = keys.pop("variable", None), keys.pop("row_labels", None)
    with naming(path):
        if path.suffix.lower() not in _BINARY:
            layout = _layout(path, variable, **keys)
            first = layout.numeric[0] if row_labels is None else int(row_labels)
            matrix = text.read_columns(path, layout, list(range(first, layout.width)))
            counts = (
                len(matrix) > 2 and matrix[0, 0] in (0, 1) and (np.diff(matrix[:, 0]) == 1).all()
            )
            if counts and layout.header and row_labels is None and first == 0:
                raise ValueError("column 1 counts the rows; set `row_labels` to true or false")
        else:
            array = _read_binary(path, variable)
            if array.ndim != 2:
                raise ValueError(f"a matrix is needed, but its shape is {array.shape}")
            matrix = _checked(array)
    return matrix.T if atoms == "rows" else matrix


def _layout(path: Path, variable: str | None, **format: Any) -> Layout:
    if variable is not None:
        raise ValueError("`variable` is for .mat files; a text file takes `column`")
    return find_layout(path, **{key: value for key, value in format.items() if value is not None})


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
