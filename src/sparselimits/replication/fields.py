"""The kinds of value that the settings of our figures and of the studies are made of."""

import math
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from sparselimits.numerics import limits
from sparselimits.pipeline.settings.fields import (
    Count,
    Grid,
    LinearGrid,
    Real,
    Section,
    Whole,
    as_number,
)


def _prior(spec: object, info: ValidationInfo) -> dict[str, str | float]:
    spec = {"name": spec} if isinstance(spec, str) else spec
    if not isinstance(spec, dict) or not isinstance(spec.get("name"), str):
        raise ValueError("must name a prior, as in {name: t, df: 6}")
    given = {key: as_number(value) for key, value in spec.items() if key != "name"}
    for key, value in given.items():
        if not isinstance(value, int | float) or not math.isfinite(value):
            raise ValueError(f"{key} must be a finite number, not {value!r}")
    # The keys are sorted, because the prior's text names its random stream.
    spec = dict(sorted({"name": spec["name"], **given}.items()))
    # A step reads settings that were checked when they were loaded, and may not need scipy.stats.
    if info.mode != "json":
        from sparselimits.replication.priors import resolve_prior

        resolve_prior(spec)
    return spec


def _power_of_two(side: int) -> int:
    if side & (side - 1):
        raise ValueError("must be a power of two")
    return side


def _wavelet(name: str) -> str:
    orders = {"db": range(1, 39), "sym": range(2, 21), "coif": range(1, 18)}
    if name not in ["haar", *(f"{family}{n}" for family, each in orders.items() for n in each)]:
        raise ValueError("must be orthogonal: haar, db1 to db38, sym2 to sym20, coif1 to coif17")
    return name


Length = Annotated[Whole, Field(ge=4, le=2048)]  # N, where Φ is nearly N × N
Dimension = Annotated[Whole, Field(ge=2, le=limits.MAX_PACKING_DIMENSION)]
Lines = Annotated[Whole, Field(ge=2, le=limits.MAX_PACKING_LINES)]
Atoms = Annotated[Whole, Field(ge=2, le=1_000_000)]
Tau = Annotated[Real, Field(ge=limits.TAU_RANGE[0], le=limits.TAU_RANGE[1])]
Side = Annotated[Whole, Field(ge=2, le=1024), AfterValidator(_power_of_two)]
Wavelet = Annotated[str, AfterValidator(_wavelet)]
NamedPrior = Annotated[dict[str, str | int | float], BeforeValidator(_prior)]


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
