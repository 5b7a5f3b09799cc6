"""ℓ¹ over finely spaced sinusoids, for tones of any frequency and phase.

The DCT has one phase at each of N frequencies, and any other tone leaks into many of its atoms.
"""

import numpy as np

from sparselimits.numerics.arrays import Floats
from sparselimits.studies.recovery.methods.sparse import L1OverAtoms


class Tones(L1OverAtoms):
    cost = 4

    @staticmethod
    def atoms(N: int) -> Floats:
        """Cosines and sines of unit norm, at the 2N frequencies π(k + ½)/2N."""
        phases = np.outer(np.pi * (np.arange(2 * N) + 0.5) / (2 * N), np.arange(N))
        waves = np.vstack([np.cos(phases), np.sin(phases)])
        return waves / np.linalg.norm(waves, axis=1, keepdims=True)
