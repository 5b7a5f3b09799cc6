"""The keys that say how to read a file, where the file itself does not."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, TypedDict

from pydantic import NonNegativeInt, TypeAdapter, ValidationError

AnyPath = str | os.PathLike[str]

_OTHER_TYPES: dict[str, Any] = {
    "column": str | int | None,
    "atoms": Literal["columns", "rows"] | None,
}


class FileKeys(TypedDict, total=False):
    """None is the same as leaving a key out. docs/files.md says what each settles."""

    variable: str | None
    sheet: str | NonNegativeInt | None
    header: bool | None
    row_labels: bool | NonNegativeInt | None
    delimiter: Literal[",", ";", "|", "tab", "space"] | None
    decimal: Literal[".", ","] | None
    skip_lines: NonNegativeInt | None
    skip_footer: NonNegativeInt | None
    encoding: str | None


def check_keys(keys: Mapping[str, object], **others: object) -> None:
    """Refuse an unknown key, and a bad value of a key or of the function's `others`."""
    types = {key: _OTHER_TYPES[key] for key in others} | FileKeys.__annotations__
    for key, value in {**keys, **others}.items():
        if key not in types:
            raise ValueError(f"there is no key `{key}`; the keys are {', '.join(types)}")
        plain = value.tolist() if hasattr(value, "tolist") else value  # NumPy's integers
        try:
            TypeAdapter(types[key]).validate_python(plain, strict=True)
        except ValidationError as error:
            allowed = " or ".join(e["msg"].removeprefix("Input should be ") for e in error.errors())
            raise ValueError(f"`{key}` must be {allowed}, not {value!r}") from None


def as_path(path: AnyPath) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"a path is needed, not {type(path).__name__}")
    return Path(path)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong with a file into a ValueError that names it."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
    except Exception as error:  # each library has its own errors for a damaged file
        reason = getattr(error, "strerror", None) or str(error) or type(error).__name__
        raise ValueError(f"{path} cannot be read: {reason}") from error
