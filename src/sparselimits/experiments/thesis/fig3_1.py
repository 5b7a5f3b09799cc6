"""Thesis, Figure 3.1: Theorem 1's bounds against the error of approximating Gaussian noise."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from sparselimits.denoising.bounds import approximation_bound
from sparselimits.denoising.search import approximate_each
from sparselimits.experiments.sources import Data
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.montecarlo import Case, Moments, batch_for
from sparselimits.numerics.normals import standard_normal
from sparselimits.storage.tables import Rows


def noise_error(frames: Floats, K: int, rng: np.random.Generator, count: int) -> Floats:
    """‖v − v̂‖²/N for `count` Gaussian vectors v, in one frame or in a frame each.

    The error is ‖v‖² times a function of the direction alone, so ‖v‖² is replaced by its mean, N.
    That leaves the expectation as it is and lowers the variance.
    """
    v = rng.standard_normal((len(frames), count // len(frames), frames.shape[1]))
    residual = v - approximate_each(frames, v, K).estimate
    return ((residual**2).sum(axis=-1) / (v**2).sum(axis=-1)).ravel()


def _random_frame_error(N: int, M: int, K: int, rng: np.random.Generator, count: int) -> Floats:
    return noise_error(standard_normal(rng, (count, N, M)), K, rng, count)


@dataclass
class Simulation:
    series: list[dict[str, Any]]
    data: Data  # the packings, by size

    @cached_property
    def points(self) -> dict[tuple[int, int, int], list[dict[str, Any]]]:
        """The series that show each (N, K, M). A point in two panels is simulated once."""
        points: dict[tuple[int, int, int], list[dict[str, Any]]] = {}
        for series in self.series:
            for K in series["K"]:
                for M in series["M"]:
                    points.setdefault((series["N"], K, M), []).append(series)
        return dict(sorted(points.items()))

    def cases(self) -> list[Case]:
        cases = []
        for (N, K, M), shown_in in self.points.items():
            trials = max(series["trials"] for series in shown_in)
            draw = partial(_random_frame_error, N, M, K)
            cases.append(Case(f"random {N}x{M} K={K}", trials, batch_for(N * M), draw))
            if f"{N}x{M}" in self.data:
                draw = partial(noise_error, self.data[f"{N}x{M}"][None], K)
                cases.append(Case(f"grassmannian {N}x{M} K={K}", trials, batch_for(N), draw))
        return cases

    def table(self, moments: dict[str, Moments]) -> Rows:
        rows: Rows = []
        for (N, K, M), shown_in in self.points.items():
            curves: dict[str, dict[str, float]] = {
                curve: moments[name].cells("error")
                for curve in ("grassmannian", "random")
                if (name := f"{curve} {N}x{M} K={K}") in moments
            }
            curves["bound"] = {"error": approximation_bound(N, M, K)}
            curves["bound_zero_mean"] = {"error": approximation_bound(N, M, K, zero_mean=True)}
            panels = "".join(sorted({series["panel"] for series in shown_in}))
            rows += [
                {"N": N, "M": M, "K": K, "curve": curve, **cells, "panels": panels}
                for curve, cells in curves.items()
            ]
        return rows
