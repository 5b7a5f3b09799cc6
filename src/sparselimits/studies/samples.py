"""A study of a recording, cut into consecutive windows."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field

from sparselimits.compressibility.patches import cut
from sparselimits.experiments.protocol import Data
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.montecarlo import stream
from sparselimits.settings.fields import File, Nullable, Wavelet, Whole
from sparselimits.studies.protocol import SHOWN, FileFormat, as_facts
from sparselimits.studies.survey import MOST_POOLED, Survey, Windows, survey, thinned
from sparselimits.studies.windowed import WindowedStudy

_LONGEST = 1024**2
_PIECE = 2**20  # values that are compared at a time
_RESAMPLED_WINDOWS = (32, 4000)  # for the longest windows and the shortest
_RESAMPLED_VALUES = 2**22


class SamplesStudy(FileFormat, WindowedStudy):
    kind = "samples"

    samples: File
    column: Nullable[str] = None
    N: Nullable[Annotated[Whole, Field(ge=4, le=_LONGEST)]] = None
    wavelet: Wavelet = "db4"

    def files(self) -> list[Path]:
        return [Path(self.samples), *super().files()]

    def shape(self) -> tuple[int, ...]:
        return (self.length(self.N),)

    def read(self, seed: int, effort: float) -> Data:
        from sparselimits.readers.numbers import read_table  # the Snakefile does not need it

        shared = super().read(seed, effort)
        table = read_table(self.samples, self.column, **self.file_keys())
        values, (N,) = table.values, self.shape()
        if values.size < 2 or not values.any():
            raise ValueError(f"{self.samples}: a study needs two values or more, not all zeros")
        found, resampled = self._survey(values, seed, effort)
        if found.transform.name == "none":
            found.arrays["magnitudes"] = _magnitudes(values, seed)
        facts = {
            "file": self.samples,
            "part": table.part,
            "columns": table.names[:SHOWN],
            "shape": values.shape,
            "count": values.size,
            "zeros": values.size - int(np.count_nonzero(values)),
            "first_values": values[:SHOWN, 0].tolist(),
            "resampled": resampled,
            "values_left_over": 0 if resampled else len(values) % N * values.shape[1],
        }
        return {**shared, **found.arrays, **as_facts({**facts, **found.counts})}

    def _survey(self, values: Floats, seed: int, effort: float) -> tuple[Survey, str | None]:
        """The survey of the real windows if there can be one, or else of drawn ones, and why."""
        (N,), order_matters = self.shape(), self.transform in ("dct", "wavelet")
        if len(values) < N:
            reason = "short"
        elif not order_matters and all(map(_is_sorted, values.T)):
            reason = "sorted"
        else:
            total = len(values) // N * values.shape[1]
            windows = Windows((N,), total, lambda: (cut(column, N) for column in values.T))
            if (found := survey(windows, self.plan(seed, effort))) is not None:
                return found, None
            reason = "flat"
        if order_matters:
            raise ValueError(
                f"{self.samples} has {len(values):,} values in a column, and no window of "
                f"N = {N:,} that is whole and not flat; change `N`, or leave out `transform`"
            )
        found = survey(_resampled(values, N, seed), self.plan(seed, effort, only="none"))
        assert found is not None
        return found, reason


def _is_sorted(column: Floats) -> bool:
    """Rising or falling, in value or in magnitude.

    A square wave has one magnitude other than zero, which is in order whatever its signs do.
    """
    if _rises(column) or _rises(column[::-1]):
        return True
    column = column if abs(column[0]) <= abs(column[-1]) else column[::-1]
    least_non_zero = column[-np.count_nonzero(column)]
    return _rises(column, np.abs) and bool(abs(least_non_zero) < abs(column[-1]))


def _rises(column: Floats, key: Callable[[Floats], Floats] = np.asarray) -> bool:
    pieces = (key(column[start : start + _PIECE + 1]) for start in range(0, column.size, _PIECE))
    return all((piece[:-1] <= piece[1:]).all() for piece in pieces)


def _resampled(values: Floats, N: int, seed: int) -> Windows:
    """Windows of independent draws from the values, on condition that they are not all zero."""
    total = int(np.clip(_RESAMPLED_VALUES // N, *_RESAMPLED_WINDOWS))
    values = values.ravel(order="K")
    share = np.count_nonzero(values) / values.size
    kept = thinned(stream(seed, "non-zero"), values, MOST_POOLED / (share * values.size))
    non_zero = kept[kept != 0]
    # The chance that the first non-zero entry is at each place, given that there is one.
    first_at = (1 - share) ** np.arange(N)
    firsts = stream(seed, "first non-zero").choice(N, total, p=first_at / first_at.sum())

    def window(index: int) -> Floats:
        rng, first = stream(seed, "resampled", index), firsts[index]
        is_drawn = rng.random(N) < share
        is_drawn[:first], is_drawn[first] = False, True
        return (rng.choice(non_zero, N) * is_drawn)[None]

    return Windows((N,), total, lambda: map(window, range(total)))


def _magnitudes(values: Floats, seed: int) -> Floats:
    """Without a transform every value is pooled, also in flat windows and past the last one."""
    values = values.ravel(order="K")
    kept = np.abs(thinned(stream(seed, "pooled"), values, MOST_POOLED / values.size))
    if not kept.any():
        kept[0] = max(values.max(), -values.min())
    kept.sort()
    return kept
