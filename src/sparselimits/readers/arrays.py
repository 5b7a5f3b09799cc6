"""Finding the array in a NumPy, MATLAB, HDF5 or Matrix Market file."""

import bz2
import gzip
import lzma
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from sparselimits.numerics.limits import MAX_SAMPLES

SUFFIXES = (".npy", ".npz", ".mat", ".h5", ".hdf5", ".mtx")
OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}

_NAMES_SHOWN = 20
_MATLAB_NUMBERS = (b"double", b"single", b"int", b"uint", b"logical")

# An array as NumPy, SciPy or h5py returns it: dense or sparse, in memory or still in the file.
_Stored = Any


def format_of(path: Path) -> str:
    """The extension in lower case. Matrix Market files are often compressed, and count as .mtx."""
    return ".mtx" if path.name.lower().endswith((".mtx.gz", ".mtx.bz2")) else path.suffix.lower()


def check_size(count: float) -> None:
    if count > MAX_SAMPLES:
        raise ValueError(f"it has {count:,.0f} values or more; the limit is {MAX_SAMPLES:,}")


def read_array(path: Path, variable: str | None) -> tuple[NDArray[Any], str]:
    """Read the array called `variable`, or else the only one. Return it and its name, if any."""
    match format_of(path):
        case ".mtx":
            return _pick({"": _matrix_market(path)}, variable)
        case ".npy":
            return _pick(dict(_leaves("", _npy(path))), variable)
        case ".npz":
            return _pick(_npz(path, variable), variable)
        case ".h5" | ".hdf5":
            return _hdf5(path, (variable or "").strip("/") or None)
    with path.open("rb") as file:
        start = file.read(128)  # The header of every binary version has a zero byte.
        if start and b"\0" not in start and not start.startswith(b"MATLAB"):
            raise ValueError(
                "it is text, as Octave saves by default; save it again with `save -v7`, or give "
                "it the extension .txt if it holds one table"
            )
        is_hdf5 = scipy.io.matlab.matfile_version(file)[0] == 2
    if not is_hdf5:
        return _pick(_mat(path, variable), variable)
    import h5py  # slow to import

    with h5py.File(path, "r") as file:
        array, name = _pick(dict(_mat73_leaves("", file)), variable)
    # MATLAB stores by columns, so HDF5 sees every array transposed.
    return (array["real"] + 1j * array["imag"] if array.dtype.names else array).T, name


def _pick(arrays: Mapping[str, _Stored], variable: str | None) -> tuple[NDArray[Any], str]:
    """Load the array called `variable`, or else the only one, and return it with its name.

    If there are several arrays, scalars such as a sample rate are not counted.
    """
    sizes = {name: np.prod(array.shape, dtype=float) for name, array in arrays.items()}
    within = [name for name in arrays if variable is None or _is_within(name, variable)]
    wanted = [name for name in within if name == variable] or within
    if len(wanted) > 1:
        wanted = [name for name in wanted if sizes[name] > 1]
    if not arrays:
        raise ValueError("it must hold numbers in a plain array, not as text, a table or an object")
    if len(wanted) != 1:
        if "" in arrays:
            raise ValueError(f"it has no names, so nothing in it is called {variable!r}")
        names = ", ".join(list(arrays)[:_NAMES_SHOWN])
        raise ValueError(f"set `variable` to one of its arrays of numbers: {names}")
    (name,) = wanted
    check_size(sizes[name])
    array = arrays[name]
    return array.toarray() if hasattr(array, "toarray") else np.asarray(array), name


def _is_within(name: str, variable: str) -> bool:
    """Whether `name` is that variable, or one of its fields, cells or datasets."""
    return name == variable or name.startswith(tuple(variable + mark for mark in ".{(/"))


def _matrix_market(path: Path) -> _Stored:
    """Read a matrix and check each line, of which SciPy takes only as much as it can parse."""
    rows, columns, _, layout, field, symmetry = scipy.io.mminfo(path)
    check_size(rows * columns)
    matrix = scipy.io.mmread(path, spmatrix=False)
    real = r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|[-+]?(nan|inf\w*)"
    # A whole number may be written as 3.0, since nothing is then lost.
    values = {"pattern": [], "integer": [r"[-+]?\d+(\.0*)?"], "complex": [real, real]}
    cells = [r"\d+"] * 2 * (layout == "coordinate") + values.get(field, [real])
    entry = re.compile(r"\s+".join(f"({cell})" for cell in cells), re.IGNORECASE)
    with OPENERS.get(path.suffix.lower(), open)(path, "rt", errors="replace") as file:
        lines = ((number, text.strip()) for number, text in enumerate(file, 1))
        filled = (line for line in lines if line[1] and not line[1].startswith("%"))
        count = 0
        for number, text in islice(filled, 1, None):  # The first gives the size.
            count += 1
            if not entry.fullmatch(text):
                raise ValueError(
                    f"line {number} ({text[:60]!r}) is not one {field} entry; write each with a "
                    "decimal point and an E for its exponent, as in 0.15E+03"
                )
    triangle = rows * (rows - 1) // 2 + rows * (symmetry != "skew-symmetric")
    if layout == "array" and symmetry != "general" and count < triangle:
        raise ValueError(f"it is cut short: it has {count:,} of its {triangle:,} entries")
    return matrix


def _hdf5(path: Path, variable: str | None) -> tuple[NDArray[Any], str]:
    """Read a dataset by its path, or one of its fields, such as run1/log.volts."""
    import h5py  # slow to import

    with h5py.File(path, "r") as file:
        names = [variable] if variable and variable in file else []  # It may be a link.
        file.visit(names.append)
        arrays, datasets = {}, {}
        for name in names:
            if isinstance(node := file.get(name), h5py.Dataset) and node.shape is not None:
                for field in node.dtype.names or [""]:
                    kind = node.dtype[field] if field else node.dtype
                    if kind.base.kind in "fiubc":
                        label = f"{name}.{field}" if field else name
                        # A stand-in of the same shape, so that only the chosen one is loaded.
                        arrays[label] = np.broadcast_to(0, node.shape + kind.shape)
                        datasets[label] = node, field
        _, label = _pick(arrays, variable)
        node, field = datasets[label]
        if node.is_virtual or node.external or node.file != file:
            raise ValueError(f"the values of {label} are in other files; read those instead")
        if node.size and node.id.get_space_status() != h5py.h5d.SPACE_STATUS_ALLOCATED:
            raise ValueError(f"part of {label} was never written; save the part that was")
        return np.asarray(node[field] if field else node[()]), label


def _npy(path: Path) -> NDArray[Any]:
    try:
        return np.lib.format.open_memmap(path, mode="r")
    except ValueError as error:
        raise ValueError(f"not a plain array; pickles are never loaded ({error})") from None


def _npz(path: Path, variable: str | None) -> dict[str, _Stored]:
    with path.open("rb") as file, np.lib.npyio.NpzFile(file) as archive:
        if {"format", "shape", "data"} <= set(archive) and variable is None:
            return {"": scipy.sparse.load_npz(path)}
        names = [variable] if variable in archive.files else archive.files
        try:
            return dict(leaf for name in names for leaf in _leaves(name, archive[name]))
        except ValueError as error:
            raise ValueError(f"{error}; set `variable` to one of {', '.join(names)}") from None


def _mat(path: Path, variable: str | None) -> dict[str, _Stored]:
    """The arrays of a MATLAB file before version 7.3, by name.

    If `variable` is given, only that variable is loaded. If the file lacks it, all variables are
    loaded, so that the error can list them.
    """
    root = re.split(r"[.({]", variable)[:1] if variable else None
    with warnings.catch_warnings(action="ignore"):
        stored = scipy.io.loadmat(path, appendmat=False, variable_names=root, spmatrix=False)
    variables = {name: value for name, value in stored.items() if not name.startswith("__")}
    if root and not variables:
        return _mat(path, None)
    return dict(leaf for name, value in variables.items() for leaf in _leaves(name, value))


def _leaves(name: str, value: _Stored) -> Iterator[tuple[str, _Stored]]:
    """Yield the name and value of each array of numbers in `value`, however deeply nested.

    Structs and cells are searched, and each name is written as in MATLAB, such as rig.runs{2}.
    """
    if not hasattr(value, "dtype"):
        return
    fields = value.dtype.names
    if fields and value.dtype.hasobject:
        if isinstance(value, scipy.io.matlab.MatlabOpaque):  # such as a table, or a string
            return
        for number, struct in enumerate(value.ravel("F"), 1):
            for field in fields:
                place = f"({number})" if value.size > 1 else ""
                yield from _leaves(f"{name}{place}.{field}", struct[field])
    elif fields:  # a record array of NumPy's
        for field in fields:
            yield from _leaves(f"{name}.{field}".lstrip("."), value[field])
    elif value.dtype.hasobject:
        for number, cell in enumerate(value.ravel("F"), 1):
            yield from _leaves(f"{name}{{{number}}}", cell)
    elif value.dtype.kind in "fiubc":
        yield name, value


def _mat73_leaves(name: str, node: Any) -> Iterator[tuple[str, _Stored]]:
    """Yield the name and value of each array of numbers in a MATLAB 7.3 file, which is HDF5.

    That version stores text, objects and empty arrays as numbers too, so each array's class is
    checked.
    """
    kind = np.bytes_(node.attrs.get("MATLAB_class", b""))
    if "MATLAB_sparse" in node.attrs:
        if "data" in node:
            parts = node["data"][()], node["ir"][()], node["jc"][()]
            shape = len(parts[2]) - 1, int(node.attrs["MATLAB_sparse"])
            yield name, scipy.sparse.csr_array(parts, shape)
    elif hasattr(node, "items"):
        for field, child in node.items():
            if not field.startswith("#"):
                yield from _mat73_leaves(f"{name}.{field}".lstrip("."), child)
    elif node.dtype.hasobject:  # It refers to a cell's contents, or to a field of many structs.
        struct, _, field = name.rpartition(".")
        for number, reference in enumerate(node[()].flat, 1):
            place = f"{name}{{{number}}}" if kind == b"cell" else f"{struct}({number}).{field}"
            yield from _mat73_leaves(place, node.file[reference])
    elif (not kind or kind.startswith(_MATLAB_NUMBERS)) and not node.attrs.get("MATLAB_empty"):
        yield name, node
