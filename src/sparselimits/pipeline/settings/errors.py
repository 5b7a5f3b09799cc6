"""Errors in the settings that name the key and what it allows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from difflib import get_close_matches
from typing import cast, get_args

from pydantic_core import ErrorDetails

from sparselimits.pipeline.settings.fields import Section

_MOST_PROBLEMS = 6


class SettingsError(ValueError):
    def __init__(self, problems: Iterable[str]) -> None:
        shown = list(dict.fromkeys(problems))
        if len(shown) > _MOST_PROBLEMS:
            shown[_MOST_PROBLEMS:] = [f"and {len(shown) - _MOST_PROBLEMS} more"]
        super().__init__("\n  ".join(["The settings cannot be run:", *shown]))


def unquoted_names(section: Mapping[str, object], path: str = "") -> Iterator[str]:
    """A problem for each key that YAML has taken for something other than text or a number."""
    for key, value in section.items():
        if isinstance(key, bool | date | None):
            yield f"{path or 'the top level'}: YAML read a name here as {key}, so put it in quotes"
        elif isinstance(value, Mapping):
            yield from unquoted_names(value, f"{path}.{key}".removeprefix("."))


def explain(problem: ErrorDetails, top: type[Section], kinds: Mapping[str, type[Section]]) -> str:
    """Reword one of pydantic's errors. `top` is the model, and `kinds` has each kind of study."""
    path = list(problem["loc"])
    within, inner = top, path
    if path[0] == "studies" and len(path) > 2:
        within = kinds[str(path.pop(2))]  # pydantic puts the kind of study in the path.
        inner = path[2:]
    message = problem["msg"].removeprefix("Value error, ").replace("Input should", "must")
    if problem["type"] == "extra_forbidden":
        allowed = _keys_at(within, inner[:-1])
        close = get_close_matches(str(path[-1]), allowed, n=1)
        hint = f" (did you mean {close[0]}?)" if close else ""
        message = f"unknown key{hint}; the keys here are {', '.join(allowed) or 'none'}"
    elif problem["type"] == "model_type":
        message = f"must be a section with the keys {', '.join(_keys_at(within, inner))}"
    elif problem["type"] == "too_short":
        message = f"must not be empty or short: it needs at least {problem['ctx']['min_length']}"
    elif problem["type"] == "string_type" and isinstance(problem["input"], bool | date):
        message = f"must be text, but YAML read it as {problem['input']}, so put it in quotes"
    elif problem["type"].startswith("int_"):
        message = f"must be a whole number, not {problem['input']!r}"
    elif problem["type"] != "value_error" and not isinstance(problem["input"], dict | list):
        message += f", not {problem['input']!r}"
    key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
    return f"{key.removeprefix('.')}: {message}"


def _keys_at(section: type[Section], path: Sequence[int | str]) -> list[str]:
    """The keys that are allowed in the part of `section` to which `path` leads."""
    for key in path:
        if isinstance(key, str):
            inner = section.model_fields[key].annotation
            while get_args(inner):  # Look inside lists, optional values and annotations.
                inner = get_args(inner)[0]
            section = cast(type[Section], inner)
    return list(section.model_fields)
