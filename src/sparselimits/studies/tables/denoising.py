"""The thesis's Figure 1.2 for a study: MSE/σ² against σ, for signals with ‖x‖ = 1."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from sparselimits.denoising.frames import sparse_signals
from sparselimits.denoising.search import approximate_in
from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.experiment import Data, Simulation
from sparselimits.pipeline.montecarlo import Case, Moments, batch_for
from sparselimits.pipeline.recipes.imports import Imported
from sparselimits.pipeline.settings.fields import Count
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.fields import SigmaGrid
from sparselimits.studies.reading.frames import Frames
from sparselimits.studies.recovery.methods.interface import squared_errors
from sparselimits.studies.recovery.own_code import (
    OwnFunction,
    OwnMethods,
    imported_by,
    load_functions,
)

_CASE = "denoising"


class Experiment(Simulation):
    """Denoises the user's signals, or else signals that are K-sparse in each frame."""

    plot = "sparselimits.replication.plots.thesis.fig1_2"

    N: Count
    M: Count
    K: Count
    sigma: SigmaGrid
    trials: Count
    shard_trials: Count  # how many trials keep a job busy for a few seconds
    denoisers: OwnMethods

    def own_code(self) -> Imported:
        return imported_by(self.denoisers)

    def most_shards(self) -> float:
        return self.trials * (len(self.denoisers) / 2000 + 1 / self.shard_trials)

    def cases(self, data: Data, seed: int) -> list[Case]:
        batch = batch_for(self.N * len(self.sigma.points))
        draw = partial(self._errors, Frames.from_data(data), load_functions(self.denoisers))
        return [Case(_CASE, self.trials, batch, draw)]

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        curves = [(frame, "optimal") for frame in Frames.from_data(data).by_name()]
        curves += [("dictionary", name) for name in self.denoisers]
        return [
            {"N": self.N, "M": self.M, "K": self.K, "sigma": sigma}
            | moments[_CASE].cells("mse", (curve, level))
            | {"frame": frame, "denoiser": denoiser}
            for curve, (frame, denoiser) in enumerate(curves)
            for level, sigma in enumerate(self.sigma.points)
        ]

    def _errors(
        self, frames: Frames, own: Mapping[str, OwnFunction], rng: np.random.Generator, count: int
    ) -> Floats:
        """MSE/σ², with the shape (count, curves, levels of σ).

        In a trial, the same noise vector is scaled to every level of σ and used for every curve.
        """
        sigma, N = np.array(self.sigma.points)[:, None, None], self.N
        noise, atoms = sigma * rng.standard_normal((count, N)), frames.by_name()
        if (real := frames.signals) is None:
            signals = {name: sparse_signals(rng, atoms[name], self.K, count) for name in atoms}
        else:  # Each signal is used once before any is repeated.
            chosen = np.resize(rng.choice(len(real), min(count, len(real)), replace=False), count)
            signals = dict.fromkeys(atoms, real[chosen])
        errors = []
        for name, x in signals.items():
            found = approximate_in(atoms[name], x + noise, self.K)
            errors.append(squared_errors(found.estimate, x, sigma))
        x, seed = signals["dictionary"], int(rng.integers(2**32))
        for function in own.values():
            call = partial(function, shape=x.shape, seed=seed)
            with function.own_modules():
                estimates = [
                    call((frames.dictionary, y, self.K), where=f"at σ = {level:.3g}")
                    for y, level in zip(x + noise, self.sigma.points, strict=True)
                ]
            errors.append(squared_errors(np.array(estimates), x, sigma))
        return np.moveaxis(np.array(errors), -1, 0) / N
