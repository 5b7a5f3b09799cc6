"""Errors in the settings that name the key and what it allows."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from difflib import get_close_matches
from typing import get_args

from pydantic_core import ErrorDetails

from sparselimits.pipeline.settings.fields import Section

_MOST_PROBLEMS = 6
# Where a key takes several types of value, pydantic adds the one that it tried to the path.
_TRIED_TYPE = re.compile(r"bool|int|float|str|[\w-]+\[.*\]", re.DOTALL)


class SettingsError(ValueError):
    def __init__(self, problems: Iterable[str]) -> None:
        shown = list(dict.fromkeys(problems))
        if len(shown) > _MOST_PROBLEMS:
            shown[_MOST_PROBLEMS:] = [f"and {len(shown) - _MOST_PROBLEMS} more"]
        super().__init__("\n  ".join(["The settings cannot be run:", *shown]))


def explain(problem: ErrorDetails, top: type[Section]) -> str:
    """Reword one of pydantic's errors. `top` is the model that raised it."""
    path, allowed = _locate(top, problem["loc"])
    message = problem["msg"].removeprefix("Value error, ").replace("Input should", "must")
    if problem["type"] == "extra_forbidden":
        close = get_close_matches(str(path[-1]), allowed, n=1)
        hint = f" (did you mean {close[0]}?)" if close else ""
        message = f"unknown key{hint}; the keys here are {', '.join(allowed) or 'none'}"
    elif problem["type"] == "model_type":
        message = f"must be a section with the keys {', '.join(allowed)}"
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


def _locate(top: type[Section], place: Sequence[int | str]) -> tuple[list[int | str], list[str]]:
    """The path to an error as the user writes it, and the keys of the last section on that path."""
    path, sections = [], [top]
    for part in place:
        # Where a key takes one of several sections, pydantic names the one that it tried.
        if len(sections) > 1 and (tried := [it for it in sections if it.__name__ == part]):
            sections = tried
            continue
        if _TRIED_TYPE.fullmatch(str(part)):
            continue
        path.append(part)
        if len(sections) == 1 and (field := sections[0].model_fields.get(str(part))):
            sections = _sections_in(field.annotation) or sections
    return path, sorted(sections[0].model_fields, key=lambda key: key == "style")


def _sections_in(kind: object) -> list[type[Section]]:
    """Look inside lists, mappings, optional values and annotations."""
    if isinstance(kind, type) and not get_args(kind) and issubclass(kind, Section):
        return [kind]
    return [section for inner in get_args(kind) for section in _sections_in(inner)]
