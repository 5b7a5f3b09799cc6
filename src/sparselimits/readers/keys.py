"""The keys: options that say how to read a file, where the file itself does not show that.

`FileFormat` is the only definition of the keys. A study's settings inherit from it, and the readers
check their keyword arguments against it.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import numpy as np
from pydantic import BeforeValidator, Field, ValidationError

from sparselimits.pipeline.settings.errors import explain
from sparselimits.pipeline.settings.fields import Nullable, Section, Whole

AnyPath = str | os.PathLike[str]
Key = str | int | bool | None  # the value of one keyword argument of a reader
FileKeys = dict[str, Key]


def _as_name(name: object) -> str:
    """Take a name as it was written. A whole number becomes text, and may still mean a position."""
    if isinstance(name, bool) or not isinstance(name, str | int):
        raise ValueError("must be a whole number or a name; if it is a name, put it in quotes")
    return str(name)


def _as_column(column: object) -> str | list[str] | None:
    """Strip the spaces around each name, as the readers do with a file's headings."""
    if isinstance(column, list | tuple) and column:
        return [_as_name(name).strip() for name in column]
    return None if column is None else _as_name(column).strip() or None


_Name = Annotated[str, BeforeValidator(_as_name)]
_Count = Annotated[Whole, Field(ge=0, le=10**9)]

# The key `column`: a heading, a number from 1, "all", or a list of headings and numbers.
Column = Nullable[Annotated[str | list[str] | None, BeforeValidator(_as_column)]]


class FileFormat(Section):
    """The keys that every reader takes. None leaves a key unset; docs/files.md explains each."""

    variable: Nullable[_Name] = None
    sheet: Nullable[_Name] = None
    transpose: Nullable[bool] = None
    wrapped: Nullable[bool] = None
    header: Nullable[bool] = None
    row_labels: Nullable[bool | _Count] = None
    delimiter: Nullable[Literal[",", ";", "|", "tab", "space"]] = None
    decimal: Nullable[Literal[".", ","]] = None
    skip_lines: Nullable[_Count] = None
    skip_footer: Nullable[_Count] = None
    skip_blank_lines: Nullable[bool] = None
    encoding: Nullable[str] = None

    def file_keys(self) -> FileKeys:
        """The keys that are set, as keyword arguments for a reader."""
        return self.model_dump(include={*FileFormat.model_fields}, exclude_none=True)


class SampleKeys(FileFormat):
    """The arguments of the readers of samples."""

    column: Column = None


class MatrixKeys(FileFormat):
    """The arguments of `read_matrix`."""

    atoms: Literal["columns", "rows"] | None = None

    @property
    def atoms_are_rows(self) -> bool:
        return self.atoms == "rows" or bool(self.transpose)


_Keys = TypeVar("_Keys", bound=FileFormat)


def checked_keys(model: type[_Keys], given: Mapping[str, object]) -> _Keys:
    """Check a reader's keyword arguments, and raise a ValueError that names a bad one.

    The check is strict: settings on the command line arrive as text, but a caller in Python who
    writes `header="no"` has made a mistake.
    """
    if given.get("wrapped") is True and (given.get("transpose") is True or model is MatrixKeys):
        raise ValueError("`wrapped` gives one signal, so is not for a matrix or with `transpose`")
    try:
        return model.model_validate({key: _plain(v) for key, v in given.items()}, strict=True)
    except ValidationError as error:
        raise ValueError("; ".join(explain(each, model) for each in error.errors())) from None


def _plain(value: object) -> object:
    """Turn NumPy's numbers into Python's, and any sequence into a list."""
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def as_path(path: AnyPath) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"a path is needed, not {type(path).__name__}")
    return Path(path)


@contextmanager
def naming(path: Path | str) -> Iterator[None]:
    """Turn whatever goes wrong with a file into a ValueError that names it."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
    except Exception as error:  # Each library has its own errors for a damaged file.
        reason = getattr(error, "strerror", None) or str(error) or type(error).__name__
        raise ValueError(f"{path} cannot be read: {reason}") from error
