"""All the settings, and errors that name the key and what it allows."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, ValidationError
from pydantic_core import ErrorDetails

from sparselimits.numerics.limits import MAX_TRIALS
from sparselimits.settings.fields import Nullable, Real, Section, Several, Trials, Whole
from sparselimits.settings.figures import Extensions, PackingSize, Paper, Thesis
from sparselimits.settings.studies import KINDS, Studies

_MOST_ERRORS = 6


class SettingsError(ValueError):
    """The settings cannot be run."""


class Checks(Section):
    trials: Trials


class Packings(Section):
    budget: Annotated[Real, Field(gt=0, le=86_400)]
    sizes: Nullable[Several[PackingSize]]
    folder: Nullable[str]


class Settings(Section):
    seed: Annotated[Whole, Field(ge=0)]
    effort: Annotated[Real, Field(gt=0, le=1000)]
    shards: Annotated[Whole, Field(ge=1, le=256)]
    paper: Paper
    thesis: Thesis
    checks: Checks
    extensions: Extensions
    packings: Packings
    studies: Studies
    target: Literal["all", "studies"] = "all"

    def section(self, name: str, brief: bool = False) -> dict[str, Any]:
        """The settings at a path such as paper/fig1, as plain data with `effort` applied.

        Grids are given as their points or, if `brief`, as they were written.
        """
        found: Any = self
        for key in name.split("/"):
            found = found[key] if isinstance(found, dict) else getattr(found, key)
        return self._with_effort(name, found.model_dump(mode="json", context=brief))

    def scaled(self, name: str, trials: int) -> int:
        if trials * self.effort > MAX_TRIALS:
            key = name.replace("/", ".")
            raise SettingsError(f"{key}: trials times effort must be at most {MAX_TRIALS:,}")
        return max(round(trials * self.effort), 2)  # a standard error needs two

    def _with_effort(self, name: str, value: Any) -> Any:
        if isinstance(value, list):
            return [self._with_effort(name, each) for each in value]
        if not isinstance(value, dict):
            return value
        return {
            key: self.scaled(name, each)
            if key == "trials" and each
            else self._with_effort(name, each)
            for key, each in value.items()
        }


def load_settings(config: Mapping[str, Any]) -> Settings:
    try:
        return Settings.model_validate(dict(config))
    except ValidationError as error:
        problems = list(dict.fromkeys(_explain(problem) for problem in error.errors()))
        if len(problems) > _MOST_ERRORS:
            problems[_MOST_ERRORS:] = [f"and {len(problems) - _MOST_ERRORS} more"]
        raise SettingsError("\n".join(problems)) from None


def _explain(problem: ErrorDetails) -> str:
    path = list(problem["loc"])
    message = problem["msg"].removeprefix("Value error, ").replace("Input should", "must")
    if problem["type"] == "extra_forbidden":
        allowed = [key for key in _section_at(path[:-1]).model_fields if key != "target"]
        close = get_close_matches(str(path[-1]), allowed, n=1)
        hint = f" (did you mean {close[0]}?)" if close else ""
        message = f"unknown key{hint}; the keys here are {', '.join(allowed)}"
    elif problem["type"] == "model_type":
        message = f"must be a section with the keys {', '.join(_section_at(path).model_fields)}"
    elif problem["type"] == "too_short":
        message = f"must not be empty or short: it needs at least {problem['ctx']['min_length']}"
    elif problem["type"].startswith("int_"):
        message = f"must be a whole number, not {problem['input']!r}"
    elif problem["type"] != "value_error" and not isinstance(problem["input"], dict | list):
        message += f", not {problem['input']!r}"
    if path[0] == "studies" and len(path) > 2:
        del path[2]  # pydantic's tag for the kind of study
    key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
    return f"{key.removeprefix('.')}: {message}"


def _section_at(path: list[int | str]) -> Any:
    section: Any = Settings
    if path[:1] == ["studies"]:
        section, path = KINDS[str(path[2])], path[3:]
    for key in path:
        if isinstance(key, str):
            section = section.model_fields[key].annotation
            while get_args(section):  # lists, optional values and annotations
                section = get_args(section)[0]
    return section
