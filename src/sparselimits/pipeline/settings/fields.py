"""The kinds of value that settings are made of."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    model_validator,
)

T = TypeVar("T")
MAX_TRIALS = 1_000_000_000
_MAX_POINTS = 1000


def as_number(value: object) -> object:
    """Turn text into a number. YAML reads 5e5 as text, and so does --config any nested value."""
    if isinstance(value, bool):
        raise ValueError("must be a number, not true or false")
    if isinstance(value, str):
        for cast in (int, float):
            with suppress(ValueError):
                return cast(value)
    return value


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


def _distinct(values: list[T]) -> list[T]:
    return [value for index, value in enumerate(values) if value not in values[:index]]


def null_means(default: object) -> BeforeValidator:
    """Take null for this value, also where it is the text that --config gives for it."""
    nulls = ("", "null", "~")
    return BeforeValidator(
        lambda value: default if value is None or (type(value) is str and value in nulls) else value
    )


def _existing(kind: str) -> AfterValidator:
    def check(name: str) -> str:
        path = Path(name).expanduser()
        if not (path.is_dir() if kind == "folder" else path.is_file()):
            raise ValueError(f"there is no {kind} {path.absolute()}")
        return str(path)

    return AfterValidator(check)


def scaled_trials(trials: int, effort: float) -> int:
    if trials * effort > MAX_TRIALS:
        raise ValueError(f"trials times effort must be at most {MAX_TRIALS:,}")
    return max(round(trials * effort), 2)  # A standard error needs two trials.


def _with_effort(trials: int, info: ValidationInfo) -> int:
    """Multiply the trials by `effort`, which `load_settings` passes as the context.

    A step reads its settings without a context, because their trials are already multiplied.
    """
    return trials if info.context is None else scaled_trials(trials, info.context)


Whole = Annotated[int, BeforeValidator(as_number)]
Real = Annotated[float, BeforeValidator(as_number)]
Count = Annotated[Whole, Field(ge=1)]
Positive = Annotated[Real, Field(gt=0)]
Fraction = Annotated[Real, Field(gt=0, lt=1)]
Trials = Annotated[Whole, Field(ge=2, le=MAX_TRIALS), AfterValidator(_with_effort)]
File = Annotated[str, _existing("file")]
Folder = Annotated[str, _existing("folder")]
Nullable = Annotated[T | None, null_means(None)]
Several = Annotated[
    list[T],
    Field(min_length=1, max_length=100),
    BeforeValidator(_listed),
    AfterValidator(_distinct),
]
Ascending = Annotated[Several[T], AfterValidator(sorted)]


class Section(BaseModel):
    """A part of the settings. It cannot be changed once it is checked, and refuses unknown keys."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        validate_default=True,
        defer_build=True,
    )

    def encoded(self) -> dict[str, object]:
        """Its class and its JSON, from which a step builds the same settings again."""
        return {
            "@class": f"{self.__module__}:{type(self).__name__}",
            "json": self.model_dump_json(),
        }


class Grid(Section):
    """Evenly spaced values from `start` to `stop`."""

    start: Real
    stop: Real

    def intervals(self) -> float:
        raise NotImplementedError

    def at(self, index: int) -> float:
        raise NotImplementedError

    @model_validator(mode="after")
    def _has_points(self) -> Self:
        if not 0 <= self.intervals() < _MAX_POINTS:
            raise ValueError(f"must go up from start to stop in at most {_MAX_POINTS:,} points")
        return self

    @property
    def points(self) -> list[float]:
        count = int(self.intervals() + 1e-9) + 1
        return [float(f"{self.at(index):.12g}") for index in range(count)]


class LinearGrid(Grid):
    step: Positive

    def intervals(self) -> float:
        return (self.stop - self.start) / self.step

    def at(self, index: int) -> float:
        return round(self.start + index * self.step, 12)
