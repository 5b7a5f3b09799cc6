"""Thesis, Figure 3.1: Theorem 1's bounds against the error of approximating Gaussian noise."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from sparselimits.denoising.bounds import approximation_bound, rate_constant
from sparselimits.denoising.search import approximate_each
from sparselimits.kernels.normals import standard_normal
from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.experiment import Data, Simulation
from sparselimits.pipeline.montecarlo import Case, Moments, batch_for
from sparselimits.pipeline.settings.fields import Ascending, Count, Section, Several, Trials, Whole
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.fields import Atoms, PackingSize, check_frame
from sparselimits.replication.packings import Packings


def noise_error(frames: Floats, K: int, rng: np.random.Generator, count: int) -> Floats:
    """The error ‖v − v̂‖²/N of the best K atoms, for each of `count` standard normal vectors v.

    `frames` is 1 × N × M if all the vectors share a frame, and count × N × M if each has its own.
    The error is ‖v‖² times a function of the direction alone, so ‖v‖² is replaced by its mean, N.
    That leaves the expectation as it is and lowers the variance.
    """
    v = rng.standard_normal((len(frames), count // len(frames), frames.shape[1]))
    residual = v - approximate_each(frames, v, K).estimate
    return ((residual**2).sum(axis=-1) / (v**2).sum(axis=-1)).ravel()


def _random_frame_error(N: int, M: int, K: int, rng: np.random.Generator, count: int) -> Floats:
    return noise_error(standard_normal(rng, (count, N, M)), K, rng, count)


class Series(Section):
    """The curves of one dimension N in one panel: one for each K, with a point for each M."""

    panel: Literal["a", "b", "c", "d"]
    N: Annotated[Whole, Field(ge=2, le=1000)]
    K: Ascending[Count]
    M: Ascending[Atoms]
    trials: Trials

    @model_validator(mode="after")
    def _searchable(self) -> Self:
        for M in self.M:
            for K in self.K:
                check_frame(self.N, M, K)
        return self


class Experiment(Simulation):
    """Simulates random frames at every size, and Grassmannian ones up to `packings_up_to`."""

    series: Several[Series]
    packings_up_to: PackingSize

    def source(self) -> Packings:
        most = self.packings_up_to
        return Packings(
            sizes=tuple(sorted({(N, M) for N, _, M in self.points if N <= most.N and M <= most.M}))
        )

    @property
    def points(self) -> dict[tuple[int, int, int], list[Series]]:
        """The series that show each (N, K, M). A point in two panels is simulated once."""
        points: dict[tuple[int, int, int], list[Series]] = {}
        for series in self.series:
            for K in series.K:
                for M in series.M:
                    points.setdefault((series.N, K, M), []).append(series)
        return dict(sorted(points.items()))

    def most_shards(self) -> float:
        return max(series.trials for series in self.series) / 40_000

    def cases(self, data: Data, seed: int) -> list[Case]:
        cases = []
        for (N, K, M), shown_in in self.points.items():
            trials = max(series.trials for series in shown_in)
            draw = partial(_random_frame_error, N, M, K)
            cases.append(Case(f"random {N}x{M} K={K}", trials, batch_for(N * M), draw))
            if f"{N}x{M}" in data:
                draw = partial(noise_error, data[f"{N}x{M}"][None], K)
                cases.append(Case(f"grassmannian {N}x{M} K={K}", trials, batch_for(N), draw))
        return cases

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        rows: Rows = []
        for (N, K, M), shown_in in self.points.items():
            curves: dict[str, dict[str, float]] = {
                curve: moments[name].cells("error")
                for curve in ("grassmannian", "random")
                if (name := f"{curve} {N}x{M} K={K}") in moments
            }
            bound = approximation_bound(N, M, K)
            curves["bound"] = {"error": bound}
            curves["bound_zero_mean"] = {"error": approximation_bound(N, M, K, zero_mean=True)}
            # The thesis prints (3.2) with the divisor 1 − c, where its proof ends on 1 − cK/N.
            curves["bound_as_printed"] = {"error": bound / (1 - rate_constant(N, M, K))}
            panels = "".join(sorted({series.panel for series in shown_in}))
            rows += [
                {"N": N, "M": M, "K": K, "curve": curve, **cells, "panels": panels}
                for curve, cells in curves.items()
            ]
        return rows
