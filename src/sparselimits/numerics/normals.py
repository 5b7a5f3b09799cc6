"""Gaussian draws in bulk: the very numbers that NumPy gives, but sooner."""

import numpy as np

from sparselimits.numerics.arrays import Floats


def standard_normal(rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
    """`rng.standard_normal(shape)`, which also leaves `rng` in the same state."""
    from sparselimits.kernels.ziggurat import fill  # numba is slow to import

    generator = rng.bit_generator
    if not isinstance(generator, np.random.SFC64):
        return rng.standard_normal(shape)
    draws, state = np.empty(shape), generator.state
    fill(state["state"]["state"], draws.reshape(-1))
    generator.state = state
    return draws
