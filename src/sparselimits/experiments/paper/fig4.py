"""Paper, Figure 4: the ℓ¹ and ℓ² rings on which x/N concentrates, for Laplace x in R^N.

The plane drawn is the true section through a spike, (1, 0, …, 0), and a flat vector,
(0, 1, …, 1)/√(N − 1). There the ℓ¹ norm is |x| + √(N − 1)|y|, and the ℓ² norm is Euclidean.
"""

import numpy as np

from sparselimits.experiments.outlines import ball, outline
from sparselimits.experiments.protocol import Computation, Data
from sparselimits.settings.fields import Length
from sparselimits.storage.tables import Rows


class Experiment(Computation):
    N: Length

    def table(self, data: Data) -> Rows:
        """A ring spans one standard deviation of ‖x‖₁ or ‖x‖₂²: Var|X| = 1 and Var X² = 20."""
        N, rows = self.N, []
        for edge, side in (("inner", -1), ("outer", 1)):
            l1 = 1 + side / np.sqrt(N)
            l2 = np.sqrt(max(2 * N + side * np.sqrt(20 * N), 0)) / N
            rows += outline(f"l1_{edge}", ball(1, 5) * [l1, l1 / np.sqrt(N - 1)], N=N)
            rows += outline(f"l2_{edge}", ball(2) * l2, N=N)
        return rows
