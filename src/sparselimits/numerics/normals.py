"""Gaussian draws in bulk."""

import numpy as np

from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.jit import kernel


def standard_normal(rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
    """The very numbers of `rng.standard_normal(shape)`, which numba can draw faster."""
    draws = np.empty(shape)
    _fill(rng, draws.reshape(-1))
    return draws


@kernel
def _fill(rng: np.random.Generator, draws: Floats) -> None:
    for index in range(draws.size):
        draws[index] = rng.standard_normal()
