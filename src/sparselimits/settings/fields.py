"""The kinds of value that settings are made of."""

import math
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

from sparselimits.numerics import limits

T = TypeVar("T")
_MAX_POINTS = 1000


def _number(value: object) -> object:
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


def _null(value: object) -> object:
    """Turn the text "null", which is what --config gives for it, into None."""
    return None if value in ("", "null", "~") else value


def _existing(kind: str) -> AfterValidator:
    def check(name: str) -> str:
        path = Path(name).expanduser()
        if not (path.is_dir() if kind == "folder" else path.is_file()):
            raise ValueError(f"there is no {kind} {path.absolute()}")
        return str(path)

    return AfterValidator(check)


def _prior(spec: object, info: ValidationInfo) -> dict[str, str | float]:
    # The readers import this module too, and should not wait for the priors.
    from sparselimits.settings.priors import resolve_prior

    spec = {"name": spec} if isinstance(spec, str) else spec
    if not isinstance(spec, dict) or not isinstance(spec.get("name"), str):
        raise ValueError("must name a prior, as in {name: t, df: 6}")
    given = {key: _number(value) for key, value in spec.items() if key != "name"}
    for key, value in given.items():
        if not isinstance(value, int | float) or not math.isfinite(value):
            raise ValueError(f"{key} must be a finite number, not {value!r}")
    # The keys are sorted, because the prior's text names its random stream.
    spec = dict(sorted({"name": spec["name"], **given}.items()))
    # A step reads settings that were checked when they were loaded, and may not need scipy.stats.
    if info.mode != "json":
        resolve_prior(spec)
    return spec


def scaled_trials(trials: int, effort: float) -> int:
    if trials * effort > limits.MAX_TRIALS:
        raise ValueError(f"trials times effort must be at most {limits.MAX_TRIALS:,}")
    return max(round(trials * effort), 2)  # A standard error needs two trials.


def _with_effort(trials: int, info: ValidationInfo) -> int:
    """Multiply the trials by `effort`, which `load_settings` passes as the context.

    A step reads its settings without a context, because their trials are already multiplied.
    """
    return trials if info.context is None else scaled_trials(trials, info.context)


def _power_of_two(side: int) -> int:
    if side & (side - 1):
        raise ValueError("must be a power of two")
    return side


def _wavelet(name: str) -> str:
    orders = {"db": range(1, 39), "sym": range(2, 21), "coif": range(1, 18)}
    if name not in ["haar", *(f"{family}{n}" for family, each in orders.items() for n in each)]:
        raise ValueError("must be orthogonal: haar, db1 to db38, sym2 to sym20, coif1 to coif17")
    return name


Whole = Annotated[int, BeforeValidator(_number)]
Real = Annotated[float, BeforeValidator(_number)]
Count = Annotated[Whole, Field(ge=1)]
Positive = Annotated[Real, Field(gt=0)]
Fraction = Annotated[Real, Field(gt=0, lt=1)]
Trials = Annotated[Whole, Field(ge=2, le=limits.MAX_TRIALS), AfterValidator(_with_effort)]
Length = Annotated[Whole, Field(ge=4, le=2048)]  # N, where Φ is nearly N × N
Dimension = Annotated[Whole, Field(ge=2, le=limits.MAX_PACKING_DIMENSION)]
Lines = Annotated[Whole, Field(ge=2, le=limits.MAX_PACKING_LINES)]
Atoms = Annotated[Whole, Field(ge=2, le=1_000_000)]
Tau = Annotated[Real, Field(ge=limits.TAU_RANGE[0], le=limits.TAU_RANGE[1])]
Side = Annotated[Whole, Field(ge=2, le=1024), AfterValidator(_power_of_two)]
Wavelet = Annotated[str, AfterValidator(_wavelet)]
File = Annotated[str, _existing("file")]
Folder = Annotated[str, _existing("folder")]
NamedPrior = Annotated[dict[str, str | int | float], BeforeValidator(_prior)]
Nullable = Annotated[T | None, BeforeValidator(_null)]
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

    def as_arguments(self) -> list[str]:
        """Its class and one JSON string, from which a step builds the same settings again."""
        return [f"{type(self).__module__}:{type(self).__name__}", self.model_dump_json()]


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


class TauGrid(LinearGrid):
    start: Tau
    stop: Tau


class DecibelGrid(LinearGrid):
    start: Annotated[Real, Field(ge=-60)]
    stop: Annotated[Real, Field(le=80)]


class SigmaGrid(Grid):
    start: Annotated[Real, Field(ge=1e-6)]
    stop: Annotated[Real, Field(gt=0, le=1e6)]
    per_decade: Count

    def intervals(self) -> float:
        return math.log10(self.stop / self.start) * self.per_decade

    def at(self, index: int) -> float:
        return self.start * 10 ** (index / self.per_decade)


class PackingSize(Section):
    N: Dimension
    M: Lines


def check_frame(N: int, M: int, K: int) -> None:
    """Refuse a search for K of M atoms in N dimensions that is impossible or too large."""
    if K >= N:
        raise ValueError(f"K must be less than N, but K = {K} and N = {N}")
    if K > M:
        raise ValueError(f"K must be at most M, but K = {K} and M = {M}")
    if N * M > limits.MAX_FRAME_ENTRIES:
        raise ValueError(f"N·M must be at most {limits.MAX_FRAME_ENTRIES:,}, not {N * M:,}")
    limits.check_search(N, M, K)
