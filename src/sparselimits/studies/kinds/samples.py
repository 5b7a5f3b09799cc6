"""A study of a recording, cut into consecutive windows."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.experiment import Data
from sparselimits.pipeline.montecarlo import stream
from sparselimits.pipeline.settings.fields import Nullable, Whole
from sparselimits.readers.keys import Column, FileFormat
from sparselimits.replication.fields import Wavelet
from sparselimits.studies.kinds.protocol import SHOWN, Summary
from sparselimits.studies.kinds.windowed import WindowedStudy
from sparselimits.studies.reading.projections import MOST_POOLED, thinned
from sparselimits.studies.reading.records import ArrayRecord
from sparselimits.studies.reading.sources import InMemory, Source, paths_among
from sparselimits.studies.reading.survey import Plan, Survey, survey
from sparselimits.studies.reading.windows import CHUNK, Windows
from sparselimits.studies.recovery.contest import SPARSE_MODELS

_LONGEST = 1024**2
_LONGEST_FOR_MODELS = 1024
# With `independent: true`, enough windows are drawn to hold about _DRAWN_VALUES values in all, but
# their number stays within the two limits below.
_DRAWN_VALUES = 2**22
_FEWEST_DRAWN, _MOST_DRAWN = 32, 4000


class SamplesRead(ArrayRecord):
    """The summary's description of the samples that were read."""

    file: str
    part: str | None  # the sheet or the variable
    columns: list[str]
    shape: tuple[int, int]
    count: int
    zeros: int
    first_values: list[float]
    # Why the windows were drawn at random from the values, if they were.
    resampled: Literal["short", "sorted", "flat", "asked"] | None
    values_left_over: int


class SamplesStudy(FileFormat, WindowedStudy):
    """Asks whether compressed sensing is worth it for a recording. docs/studies.md has the keys."""

    kind = "samples"
    noun = "window"

    samples: Source
    column: Column = None
    N: Nullable[Annotated[Whole, Field(ge=4, le=_LONGEST)]] = None
    independent: Nullable[bool] = None
    wavelet: Wavelet = "db4"

    @model_validator(mode="after")
    def _independent_values_have_no_order(self) -> Self:
        if self.independent and self._asks_for_transform:
            raise ValueError(
                "independent values have no order for a transform to use; leave out either "
                "`independent` or `transform`"
            )
        return self

    @property
    def _asks_for_transform(self) -> bool:
        return self.transform in ("dct", "wavelet")

    def files(self) -> list[Path]:
        return [*paths_among(self.samples), *super().files()]

    def shape(self) -> tuple[int, ...]:
        return (self.length(self.N),)

    def read(self, seed: int, effort: float) -> Data:
        # The readers are slow to import, and most settings are loaded without them.
        from sparselimits.readers import numbers

        data, (N,) = super().read(seed, effort), self.shape()
        if isinstance(self.samples, InMemory):
            table = numbers.array_signals(self.samples.array, self.column, **self.file_keys())
        else:
            table = numbers.read_signals(self.samples, self.column, **self.file_keys())
        values, plan = table.values, self.plan(data, seed, effort)
        if values.size < 2 or values.min() == values.max():
            raise ValueError(f"{self.samples}: a study needs two values or more, not all the same")
        found = _survey_drawn(values, plan) if self.independent else self._survey_cut(values, plan)
        if found.transform == "none":
            found = found.model_copy(update={"magnitudes": _magnitudes(values, seed)})
        about = SamplesRead(
            file=str(self.samples),
            part=table.part,
            columns=table.names[:SHOWN],
            shape=values.shape,
            count=values.size,
            zeros=values.size - int(np.count_nonzero(values)),
            first_values=values[:SHOWN, 0].tolist(),
            resampled=_why_drawn(values, N) if self.independent else None,
            values_left_over=0 if self.independent else len(values) % N * values.shape[1],
        )
        return {**data, **found.as_data(), **about.as_data()}

    def about_input(self, data: Data) -> Summary:
        return SamplesRead.from_data(data).model_dump()

    def models(self) -> list[str]:
        """A model needs the values' order, and real solves. The user's decoder may replace it."""
        is_solved = self.shard_trials(1) is not None and self.conditions.N <= _LONGEST_FOR_MODELS
        return self._models_of_ours if is_solved and not self.independent else []

    @property
    def _models_of_ours(self) -> list[str]:
        return [name for name in SPARSE_MODELS if name not in self.decoders]

    def remarks(self, data: Data) -> list[str]:
        if self.independent:
            count = SamplesRead.from_data(data).count
            return [
                f"This is for independent draws from your {count:,} values, not in their order."
            ]
        if self.models() != self._models_of_ours:
            return [
                "Total variation and tones were not tried, as the windows are too long to solve."
            ]
        return []

    def _survey_cut(self, values: Floats, plan: Plan) -> Survey:
        """Cut the values into consecutive windows, and survey those.

        If the values are too few, sorted or flat, an error tells the user about `independent`.
        """
        N = plan.conditions.N
        draw = "set `independent: true` to draw windows from the values as if they were independent"
        if len(values) < N:
            raise ValueError(
                f"{self.samples} has {len(values):,} values in a column, which is fewer than one "
                f"window of N = {N:,}; lower `N`, or {draw}"
            )
        order_is_meant = self.independent is False or self._asks_for_transform
        if not order_is_meant and _is_sorted(values):
            raise ValueError(
                f"{self.samples} is sorted, so it may be a rising or falling signal, or a list of "
                f"values that has lost its order; set `independent: false` to cut it into windows "
                f"as it stands, or {draw}"
            )
        found = survey(Windows((N, 1), np.array([values.shape]), lambda: [values]), plan)
        if found is None:
            raise ValueError(
                f"every whole window of N = {N:,} in {self.samples} is flat; change `N`, or {draw}"
            )
        return found


def _why_drawn(values: Floats, N: int) -> Literal["short", "sorted", "flat", "asked"]:
    if len(values) < N:
        return "short"
    if _is_sorted(values):
        return "sorted"
    return (
        "asked" if np.ptp(values[: len(values) // N * N].T.reshape(-1, N), axis=1).any() else "flat"
    )


def _is_sorted(values: Floats) -> bool:
    return all(_is_sorted_column(column) for column in values.T)


def _is_sorted_column(column: Floats) -> bool:
    """Whether a column rises or falls throughout, in value or in magnitude.

    A signal such as a square wave has only one non-zero magnitude. Its magnitudes are trivially in
    order, so it does not count as sorted.
    """
    if _rises(column) or _rises(column[::-1]):
        return True
    column = column if abs(column[0]) <= abs(column[-1]) else column[::-1]
    least_non_zero = column[-np.count_nonzero(column)]
    return _rises(column, np.abs) and bool(abs(least_non_zero) < abs(column[-1]))


def _rises(column: Floats, key: Callable[[Floats], Floats] = np.asarray) -> bool:
    pieces = (key(column[start : start + CHUNK + 1]) for start in range(0, column.size, CHUNK))
    return all((piece[:-1] <= piece[1:]).all() for piece in pieces)


def _survey_drawn(values: Floats, plan: Plan) -> Survey:
    """Survey windows whose entries are drawn independently from the values.

    The values' median is taken as their zero. No window is all zero. To ensure that, the position
    of a window's first non-zero entry is drawn first, and the entries after it are drawn freely.
    """
    N, seed = plan.conditions.N, plan.seed
    total = min(max(_DRAWN_VALUES // N, _FEWEST_DRAWN), _MOST_DRAWN)
    values = values.ravel(order="K")
    some = thinned(stream(seed, "median"), values, MOST_POOLED / values.size)
    median = np.quantile(some, 0.5, method="lower")
    share = np.count_nonzero(values != median) / values.size
    kept = thinned(stream(seed, "non-zero"), values, MOST_POOLED / (share * values.size))
    non_zero = kept[kept != median] - median
    # In proportion to the chance that a window's first non-zero entry is at each place.
    first_at = (1 - share) ** np.arange(N)
    firsts = stream(seed, "first non-zero").choice(N, total, p=first_at / first_at.sum())

    def draw(batch: int) -> Floats:
        """Draw one batch of windows, as the columns of an array."""
        rng, first = stream(seed, "resampled", batch), batches[batch]
        places = np.arange(N)[:, None]
        is_drawn = (places == first) | ((places > first) & (rng.random((N, first.size)) < share))
        return rng.choice(non_zero, is_drawn.shape) * is_drawn

    batches = np.array_split(firsts, _FEWEST_DRAWN)
    sizes = np.array([(N, batch.size) for batch in batches])
    windows = Windows((N, 1), sizes, lambda: map(draw, range(len(batches))))
    found = survey(windows, plan._replace(transforms=["none"]))
    assert found is not None
    return found


def _magnitudes(values: Floats, seed: int) -> Floats:
    """The sorted magnitudes of the values, or of a random subset if there are very many.

    These are pooled when there is no transform. They keep their baseline, and include the values in
    flat windows and those after the last whole window.
    """
    values = values.ravel(order="K")
    kept = np.abs(thinned(stream(seed, "pooled"), values, MOST_POOLED / values.size))
    if not kept.any():
        kept[0] = max(values.max(), -values.min())
    kept.sort()
    return kept
