"""The keys that say how to read a file, where the file itself does not."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from numbers import Integral
from pathlib import Path
from typing import Literal, TypedDict

AnyPath = str | os.PathLike[str]


class FileKeys(TypedDict, total=False):
    """None is the same as leaving a key out. docs/files.md says what each settles."""

    variable: str | None
    sheet: str | int | None
    header: bool | None
    row_labels: bool | int | None
    delimiter: Literal[",", ";", "|", "tab", "space"] | None
    decimal: Literal[".", ","] | None
    skip_lines: int | None
    skip_footer: int | None
    encoding: str | None


_CHOICES = {
    "header": (True, False),
    "delimiter": (",", ";", "|", "tab", "space"),
    "decimal": (".", ","),
    "atoms": ("columns", "rows"),
}
_COUNTS = ("skip_lines", "skip_footer")
_NAMES_OR_NUMBERS = ("column", "sheet")


def check_keys(keys: Mapping[str, object], **others: object) -> None:
    """Refuse an unknown key, and a bad value of a key or of the function's `others`."""
    known = [*others, *FileKeys.__annotations__]
    for key, value in {**keys, **others}.items():
        if key not in known:
            raise ValueError(f"there is no key `{key}`; the keys are {', '.join(known)}")
        is_count = isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= 0
        if key in _CHOICES:
            valid = isinstance(value, str | bool) and value in _CHOICES[key]
            allowed = " or ".join(map(repr, _CHOICES[key]))
        elif key == "row_labels":
            valid, allowed = is_count or isinstance(value, bool), "true, false or a count"
        elif key in _COUNTS:
            valid, allowed = is_count, "a whole number, 0 or more"
        elif key in _NAMES_OR_NUMBERS:
            valid, allowed = is_count or isinstance(value, str), "a name or a number from 1"
        else:
            valid, allowed = isinstance(value, str), "text"
        if value is not None and not valid:
            raise ValueError(f"`{key}` must be {allowed}, not {value!r}")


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
