"""The readers of samples and matrices. Each chooses a file's format by its extension."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sparselimits.numerics.arrays import Floats, with_mask
from sparselimits.readers import arrays, edf, sound
from sparselimits.readers.array_columns import matrix_of, signals_of
from sparselimits.readers.columns import Table, check_are_signals, is_position, named_columns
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
from sparselimits.readers.tables import workbooks
from sparselimits.readers.tables.reading import table_matrix, table_signals

Columns = str | int | Sequence[str | int] | None
Atoms = Literal["columns", "rows"]

_BINARY_SUFFIXES = (*arrays.SUFFIXES, *sound.SUFFIXES, *edf.SUFFIXES)
_TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".dat", *arrays.OPENERS)
_SUFFIXES = (*_TEXT_SUFFIXES, *workbooks.SUFFIXES, *_BINARY_SUFFIXES)


def read_samples(path: AnyPath, column: Columns = None, **keys: Key) -> Floats:
    """Read one signal from a table, an array or a recording.

    Parameters
    ----------
    path : str or path
        The file. Its extension chooses the format; docs/files.md lists them.
    column : str, int or list, optional
        A heading, or a number counted from 1. It may be left out if the file has only one column
        of numbers. A list or "all" pools several columns row by row, which mixes their order in
        time; `read_columns` keeps them apart.
    **keys
        What the file itself does not show: `variable`, `sheet`, `transpose`, `wrapped`, `header`,
        `row_labels`, `delimiter`, `decimal`, `skip_lines`, `skip_footer`, `skip_blank_lines` and
        `encoding`. An error names the one that is needed.

    Returns
    -------
    ndarray of shape (n,)
        The values, which are all finite.

    Raises
    ------
    ValueError
        If the file cannot be read, can be read in two ways, or has a value that is missing or is
        not a real number. The message names the file, and the line or key.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "readings.csv")
    ...     _ = path.write_text("time;volts\\n0;1,5\\n1;-0,25\\n2;4\\n")
    ...     read_samples(path, column="volts").tolist()
    [1.5, -0.25, 4.0]
    """
    return read_columns(path, column, **keys).ravel()


def read_columns(path: AnyPath, column: Columns = None, **keys: Key) -> Floats:
    """Read several signals of one length, such as the channels of a recording.

    Parameters
    ----------
    path : str or path
        The file. Its extension chooses the format; docs/files.md lists them.
    column : str, int or list, optional
        A heading, a number counted from 1, a list of them, or "all" for every column of numbers.
        With `transpose=True`, it chooses among the rows.
    **keys
        The same as for `read_samples`.

    Returns
    -------
    ndarray of shape (n, signals)
        One column for each signal, in the order of `column`. A file of one row is one signal.

    Raises
    ------
    ValueError
        As for `read_samples`, and if "all" would take in a clock, a counter or a flag.
    """
    return read_signals(path, column, **keys).values


def read_matrix(path: AnyPath, *, atoms: Atoms = "columns", **keys: Key) -> Floats:
    """Read a matrix, such as a dictionary or an encoder.

    Parameters
    ----------
    path : str or path
        The file. Its extension chooses the format; docs/files.md lists them.
    atoms : {"columns", "rows"}
        How the file holds the vectors that become the result's columns. `transpose=True` is
        another way to say "rows".
    **keys
        The same as for `read_samples`.

    Returns
    -------
    ndarray of shape (N, M)
        The M atoms as columns. Headings and columns of labels are left out.

    Raises
    ------
    ValueError
        As for `read_samples`, and if an array does not have two axes.
    """
    checked = checked_keys(MatrixKeys, {"atoms": atoms, **keys})
    with _format(path := as_path(path), checked) as suffix:
        if suffix in arrays.SUFFIXES:
            matrix = matrix_of(arrays.read_array(path, checked.variable)[0], checked)
        elif suffix in sound.SUFFIXES:
            matrix = matrix_of(sound.read_sound(path), checked)
        elif suffix in edf.SUFFIXES:
            matrix = edf.edf_signals(path, "all", checked).values
        else:
            matrix = table_matrix(path, checked)
    return matrix.T if checked.atoms_are_rows else matrix


def read_signals(path: AnyPath, column: Columns = None, **keys: Key) -> Table:
    """Read signals as `read_columns` does, and return them with their headings and positions."""
    checked = checked_keys(SampleKeys, {"column": column, **keys})
    with _format(path := as_path(path), checked) as suffix:
        has_channels = suffix in (*sound.SUFFIXES, *edf.SUFFIXES)
        if has_channels and (checked.transpose or checked.wrapped):
            raise ValueError("its channels are its signals, so leave out `transpose` and `wrapped`")
        if suffix in arrays.SUFFIXES:
            table = _stored_signals(path, checked)
        elif suffix in sound.SUFFIXES:
            as_it_stands = checked.model_copy(update={"transpose": False})
            table = signals_of(sound.read_sound(path), as_it_stands, noun="channel")
        elif suffix in edf.SUFFIXES:
            table = edf.edf_signals(path, checked.column, checked)
        else:
            table = table_signals(path, checked)
        return _checked_signals(table, checked)


def array_signals(array: ArrayLike, column: Columns = None, **keys: Key) -> Table:
    """Choose and check signals as `read_signals` does, from an array in place of a file."""
    checked = checked_keys(SampleKeys, {"column": column, **keys})
    if hasattr(array, "columns") and checked.column not in (None, "all"):
        raise ValueError(
            "`column` does not see a DataFrame's labels, so choose its columns yourself, as in "
            'samples=frame["a"], or samples=frame[["a", "b"]] with column="all"'
        )
    return _checked_signals(signals_of(_numbers(array, checked), checked), checked)


def array_matrix(array: ArrayLike, *, atoms: Atoms = "columns", **keys: Key) -> Floats:
    """Check a matrix as `read_matrix` does, from an array in place of a file."""
    checked = checked_keys(MatrixKeys, {"atoms": atoms, **keys})
    matrix = matrix_of(_numbers(array, checked), checked)
    return matrix.T if checked.atoms_are_rows else matrix


def _numbers(values: ArrayLike, keys: FileFormat) -> NDArray[Any]:
    """The values as an array of numbers. A key that would be ignored for an array is refused."""
    for key in ("variable", "sheet", "skip_lines", "skip_footer"):
        if getattr(keys, key):
            raise ValueError(f"`{key}` is for files; slice the array instead")
    array = with_mask("the array", values)
    if array.dtype.kind not in "fiubc":
        raise ValueError(f"the array must hold numbers, not {array.dtype}")
    if np.ma.is_masked(array):
        raise ValueError("the array has masked values; fill them in, or cut them out")
    arrays.check_size(array.size)
    return np.asarray(array)


@contextmanager
def _format(path: Path, keys: FileFormat) -> Iterator[str]:
    """Give the extension that chooses the format, and name the file in any error.

    A key that belongs to another format is refused. An unknown extension is not, as instruments
    give text files any extension.
    """
    suffix = arrays.format_of(path)
    as_text = f"{path} (tried as text, as {suffix} is none of the formats {' '.join(_SUFFIXES)})"
    with naming(path if suffix in ("", *_SUFFIXES) else as_text):
        if keys.sheet is not None and suffix not in workbooks.SUFFIXES:
            raise ValueError("`sheet` is for workbooks")
        if keys.variable is not None and suffix not in arrays.SUFFIXES:
            raise ValueError("`variable` is for .mat, .npz and .h5 files; set `column` or `sheet`")
        if keys.skip_footer and suffix in _BINARY_SUFFIXES:
            raise ValueError("`skip_footer` is for text and workbooks")
        yield suffix


def _stored_signals(path: Path, keys: SampleKeys) -> Table:
    """Read signals from a file of arrays.

    Arrays have no headings, so a name in `column` is taken as the name of a variable.
    """
    names = named_columns(keys.column)
    if keys.variable is not None or not names or any(map(is_position, names)):
        return _variable_signals(path, keys.variable, keys)
    whole = keys.model_copy(update={"column": None})
    tables = [_variable_signals(path, name, whole) for name in names]
    if len(tables) == 1:
        return tables[0]
    if len({len(table.values) for table in tables}) > 1:
        raise ValueError(f"the variables {', '.join(names)} differ in length")
    arrays.check_size(len(tables) * len(tables[0].values))
    return Table(np.hstack([table.values for table in tables]), list(range(len(names))), names)


def _variable_signals(path: Path, variable: str | None, keys: SampleKeys) -> Table:
    array, name = arrays.read_array(path, variable)
    return signals_of(array, keys)._replace(part=name and f"variable {name}")


def _checked_signals(table: Table, keys: SampleKeys) -> Table:
    """Make the checks that hold for every format, and turn a table of one row into one signal."""
    if table.values.size == 0:
        raise ValueError("it must hold numbers, but is empty")
    if keys.column == "all" and "all" in table.headings and table.headings != ["all"]:
        raise ValueError("`all` is also one of its headings; set `column` to a list, such as [all]")
    if len(table.values) == 1 and len(table.indices) > 1:
        return Table(table.values.T, [0], [""], "row", table.part)
    check_are_signals(table, keys)
    return table
