"""Simulation of the model in section 4.1 for K = 1: a new random dictionary in every trial."""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats


def one_atom_trials(
    rng: np.random.Generator, sizes: ArrayLike, gammas: Floats, count: int
) -> Floats:
    """Denoise `count` signals, each a multiple of one atom of its own random dictionary.

    Each size (N, M) has its own draws. Within a trial, one dictionary and one direction of noise
    serve every signal-to-noise ratio γ. kernels/isotropic.py explains how the dictionary is drawn.

    Returns an array of shape count × len(sizes) × 2 × len(gammas). The first of the two outcomes is
    1 if the wrong atom was chosen and 0 otherwise, and the second is ‖x − x̂‖² / (Nσ²). Their means
    over the trials estimate p_err (4.2) and E_MSE (4.3).
    """
    from sparselimits.kernels.isotropic import simulate  # numba is slow to import.

    pairs = np.array(sizes, dtype=np.int64).tolist()
    outcomes = np.empty((count, len(pairs), 2, gammas.size))
    for index, (N, M) in enumerate(pairs):
        # The noise's component along the signal, and the length of all the rest of it.
        noise = np.column_stack([rng.standard_normal(count), np.sqrt(rng.chisquare(N - 1, count))])
        simulate(rng, N, M, noise, 1 / np.sqrt(gammas), outcomes, index)
    return outcomes
