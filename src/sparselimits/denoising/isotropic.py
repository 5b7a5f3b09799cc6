"""Simulation of the model in section 4.1 for K = 1: a new random dictionary in every trial."""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.kernels.normals import fill_standard_normal
from sparselimits.numerics.arrays import Floats, Integers

_DRAWS_AT_ONCE = 100_000  # So few are still in the cache when they are used.


def one_atom_trials(
    rng: np.random.Generator, sizes: ArrayLike, gammas: Floats, count: int
) -> Floats:
    """Denoise `count` signals, each a multiple of one atom of its own random dictionary.

    Within a trial, each size (N, M) takes the first N rows and M columns of one Gaussian matrix,
    and one direction of noise serves every signal-to-noise ratio γ.

    Returns an array of shape count × len(sizes) × 2 × len(gammas). The first of the two outcomes is
    1 if the wrong atom was chosen and 0 otherwise, and the second is ‖x − x̂‖² / (Nσ²). Their means
    over the trials estimate p_err (4.2) and E_MSE (4.3).
    """
    from sparselimits.kernels.isotropic import simulate  # numba is slow to import

    sizes = np.array(sizes, dtype=np.int64)
    outcomes = np.empty((count, len(sizes), 2, gammas.size))
    # Each row of the matrix is drawn together with one entry of the noise.
    starts = np.cumulative_sum(1 + _row_lengths(sizes), include_initial=True)
    per_trial, sigmas = starts[-1], 1 / np.sqrt(gammas)
    together = max(_DRAWS_AT_ONCE // per_trial, 1)
    room, low, high = np.empty((together, per_trial)), sigmas.min(), sigmas.max()
    for first in range(0, count, together):
        part = outcomes[first : first + together]
        draws = fill_standard_normal(rng, room[: len(part)])
        simulate(draws, sizes, starts, sigmas, low, high, part)
    return outcomes


def _row_lengths(sizes: Integers) -> Integers:
    """For each row of the Gaussian matrix, the most columns that any size takes from it."""
    N, M = sizes.T
    return np.array([M[row < N].max() for row in range(N.max())])


def warm_up() -> None:
    """Compile the kernel, so that later processes find it in the cache."""
    one_atom_trials(np.random.Generator(np.random.SFC64(0)), [(2, 2)], np.ones(1), 1)
