"""Total variation, for signals that are made of levels and edges."""

import numpy as np

from sparselimits.numerics.arrays import Floats
from sparselimits.studies.recovery.methods.sparse import L1OverAtoms


class TotalVariation(L1OverAtoms):
    cost = 1

    @staticmethod
    def atoms(N: int) -> Floats:
        """The N − 1 unit steps. They are not normalised, so that ‖z‖₁ is the sum of the jumps."""
        return 1 - np.tri(N - 1, N)
