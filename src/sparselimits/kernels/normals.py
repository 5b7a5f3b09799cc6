"""Gaussian draws in bulk: the very numbers that NumPy gives, but sooner.

Importing this module does not import numba, so an experiment may do so while its settings load.
"""

import numpy as np

from sparselimits.numerics.arrays import Floats


def standard_normal(rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
    """`rng.standard_normal(shape)`, which also leaves `rng` in the same state."""
    return fill_standard_normal(rng, np.empty(shape))


def fill_standard_normal(rng: np.random.Generator, draws: Floats) -> Floats:
    """`rng.standard_normal(out=draws)`, for a loop that reuses one C-ordered array."""
    from sparselimits.kernels.ziggurat import fill  # numba is slow to import

    generator = rng.bit_generator
    if not isinstance(generator, np.random.SFC64):
        return rng.standard_normal(out=draws)
    state = generator.state
    fill(state["state"]["state"], np.reshape(draws, -1, copy=False))
    generator.state = state
    return draws
