"""The error of denoising by the best K atoms, against the noise level σ (thesis, section 1.4).

A trial draws a K-sparse signal x with ‖x‖ = 1, and adds the noise σd, where d is standard normal.
Its outcome is ‖x̂ − x‖²/(Nσ²), whose mean is the MSE over the variance of the noise.

One draw of noise serves every σ and every frame of a trial. The curves therefore share their
sampling error, and the gaps between them are more precise than their bands suggest.
"""

from collections.abc import Mapping, Sequence
from functools import partial, reduce
from typing import Self

import numpy as np
from pydantic import model_validator

from sparselimits.denoising.frames import sparse_signals
from sparselimits.denoising.search import approximate_in
from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.experiment import Data, Simulation
from sparselimits.pipeline.montecarlo import Case, Moments, batch_for
from sparselimits.pipeline.settings.fields import Ascending, Count, Trials
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.fields import Dimension, Lines, SigmaGrid, check_frame
from sparselimits.replication.packings import Packings

# The noisy signals are searched a few noise levels at a time. Larger temporary arrays would be
# handed back to the system after each use, and their page faults would take half as long as the
# search.
_NUMBERS_AT_ONCE = 40_000


def denoising_errors(
    frames: Sequence[Floats], K: int, sigma: Floats, rng: np.random.Generator, count: int
) -> Floats:
    """Run `count` trials, and return ‖x̂ − x‖²/(Nσ²) with the shape (count, frames, levels of σ).

    In faint noise, the error is the part of the noise that lies in the span of the signal's atoms.
    The noise is rotated so that this part has the same length in every frame, and so all curves
    level off at the same height. Rotating a standard normal vector does not change its
    distribution.
    """
    N = len(frames[0])
    noise, signal_seed = rng.standard_normal((count, N)), rng.integers(2**63)
    outcomes = np.empty((len(frames), sigma.size, count))
    together = max(_NUMBERS_AT_ONCE // noise.size, 1)
    for frame, outcome in zip(frames, outcomes, strict=True):
        # Each frame starts the signals' stream afresh, so adding a frame changes no other curve.
        x = sparse_signals(np.random.default_rng(signal_seed), frame, K, count)
        atoms = frame.T[approximate_in(frame, x, K).support]
        turned = turn_toward(atoms, noise)
        for first in range(0, sigma.size, together):
            levels = slice(first, first + together)
            y = sigma[levels, None, None] * turned
            y += x
            errors = approximate_in(frame, y, K).estimate
            errors -= x
            errors *= errors
            outcome[levels] = errors @ np.ones(N)  # NumPy's `sum` is slow along a short axis.
    outcomes /= N * sigma[:, None] ** 2
    return np.moveaxis(outcomes, -1, 0)


def turn_toward(atoms: Floats, vectors: Floats) -> Floats:
    """Rotate each of T vectors so that its first K entries become its part in the span of K atoms.

    `vectors` is T × N, and `atoms` is T × K × N, with K atoms for each vector. The rotation (or
    reflection) is the factor Q of the atoms' QR decomposition, applied as K Householder
    reflections. Forming each Q with `np.linalg.qr` would cost as much as the searches.
    """
    normals: list[Floats] = []
    for k in range(atoms.shape[1]):
        normal = reduce(_reflect, normals, atoms[:, k].T.copy())
        normal[:k] = 0
        normal[k] += np.copysign(np.linalg.norm(normal, axis=0), normal[k])
        lengths = np.linalg.norm(normal, axis=0)
        normals.append(normal / np.where(lengths > 0, lengths, 1))  # A dependent atom may give 0.
    return np.ascontiguousarray(reduce(_reflect, reversed(normals), vectors.T.copy()).T)


def _reflect(columns: Floats, normals: Floats) -> Floats:
    """Mirror each column in the plane whose unit normal is the same column of `normals`."""
    return columns - 2 * (columns * normals).sum(axis=0) * normals


class NoiseLevels(Simulation):
    """Denoises in a Grassmannian frame for each M, which is M lines in R^N packed far apart."""

    N: Dimension
    K: Count
    M: Ascending[Lines]
    sigma: SigmaGrid
    trials: Trials

    @model_validator(mode="after")
    def _searchable(self) -> Self:
        for M in self.M:
            check_frame(self.N, M, self.K)
        return self

    def source(self) -> Packings:
        return Packings(sizes=tuple([(self.N, M) for M in self.M]))

    def cases(self, data: Data, seed: int) -> list[Case]:
        sigma = np.array(self.sigma.points)
        frames = list(data.values())
        draw = partial(denoising_errors, frames, self.K, sigma)
        return [Case(self._case, self.trials, batch_for(len(frames[0]) * sigma.size), draw)]

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        return [
            {
                "N": frame.shape[0],
                "M": frame.shape[1],
                "K": self.K,
                "sigma": sigma,
                **moments[self._case].cells("mse", (curve, level)),
                "frame": name,
            }
            for curve, (name, frame) in enumerate(data.items())
            for level, sigma in enumerate(self.sigma.points)
        ]

    @property
    def _case(self) -> str:
        return f"denoising N={self.N} K={self.K}"
