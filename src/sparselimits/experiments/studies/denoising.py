"""The thesis's Figure 1.2 for a study: MSE/σ² against σ, for signals with ‖x‖ = 1."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import numpy as np

from sparselimits.denoising.frames import sparse_signals
from sparselimits.denoising.search import approximate_in
from sparselimits.experiments.protocol import Data, Simulation
from sparselimits.experiments.studies.own_methods import (
    OwnMethod,
    OwnMethods,
    load_methods,
    source_files,
    squared_errors,
)
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.montecarlo import Case, Moments, batch_for
from sparselimits.settings.fields import Count, SigmaGrid
from sparselimits.storage.tables import Rows

FRAMES = ("dictionary", "random")  # their keys in a study's data

_CASE = "denoising"


class Experiment(Simulation):
    """The signals are those in `data` or, without any, exactly K-sparse in each frame."""

    plot = "thesis.fig1_2"

    N: Count
    M: Count
    K: Count
    sigma: SigmaGrid
    trials: Count
    shard_trials: Count
    denoisers: OwnMethods

    def files(self) -> list[Path]:
        return source_files(self.denoisers)

    def most_shards(self) -> float:
        return self.trials * (len(self.denoisers) / 2000 + 1 / self.shard_trials)

    def cases(self, data: Data, seed: int) -> list[Case]:
        batch = batch_for(self.N * len(self.sigma.points))
        draw = partial(self._errors, data, load_methods(self.denoisers))
        return [Case(_CASE, self.trials, batch, draw)]

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        curves = [(frame, "optimal") for frame in FRAMES]
        curves += [("dictionary", name) for name in self.denoisers]
        return [
            {"N": self.N, "M": self.M, "K": self.K, "sigma": sigma}
            | moments[_CASE].cells("mse", (curve, level))
            | {"frame": frame, "denoiser": denoiser}
            for curve, (frame, denoiser) in enumerate(curves)
            for level, sigma in enumerate(self.sigma.points)
        ]

    def _errors(
        self, data: Data, own: Mapping[str, OwnMethod], rng: np.random.Generator, count: int
    ) -> Floats:
        """count × curves × levels. One noise direction serves every curve and level of a trial."""
        sigma, N = np.array(self.sigma.points)[:, None, None], self.N
        noise = sigma * rng.standard_normal((count, N))
        if (real := data.get("signals")) is None:
            signals = {name: sparse_signals(rng, data[name], self.K, count) for name in FRAMES}
        else:  # each signal once before any is repeated
            chosen = np.resize(rng.choice(len(real), min(count, len(real)), replace=False), count)
            signals = dict.fromkeys(FRAMES, real[chosen])
        errors = []
        for name, x in signals.items():
            found = approximate_in(data[name], x + noise, self.K)
            errors.append(squared_errors(found.estimate, x, sigma))
        x, seed = signals["dictionary"], int(rng.integers(2**32))
        for method in own.values():
            call = partial(method, data["dictionary"], shape=x.shape, seed=seed)
            levels = zip(x + noise, self.sigma.points, strict=True)
            estimates = [call(y, self.K, where=f"at σ = {level:.3g}") for y, level in levels]
            errors.append(squared_errors(np.array(estimates), x, sigma))
        return np.moveaxis(np.array(errors), -1, 0) / N
