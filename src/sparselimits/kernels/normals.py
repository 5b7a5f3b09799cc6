"""Gaussian random numbers in bulk: exactly those that NumPy gives, but drawn faster.

Importing this module does not import numba, so an experiment may import it while the settings load.
"""

import numpy as np

from sparselimits.numerics.arrays import Floats


def standard_normal(rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
    """Return what `rng.standard_normal(shape)` would, and advance `rng` just as far."""
    return fill_standard_normal(rng, np.empty(shape))


def fill_standard_normal(rng: np.random.Generator, draws: Floats) -> Floats:
    """Fill a C-ordered array as `rng.standard_normal(out=draws)` would, and return it."""
    from sparselimits.kernels.ziggurat import fill  # numba is slow to import

    generator = rng.bit_generator
    if not isinstance(generator, np.random.SFC64):
        return rng.standard_normal(out=draws)
    state = generator.state
    fill(state["state"]["state"], np.reshape(draws, -1, copy=False))
    generator.state = state
    return draws
