"""Paper, Figure 4: the ℓ¹ and ℓ² rings on which x/N concentrates, for Laplace x in R^N.

The plane drawn is the section of R^N through a sparse vector, (1, 0, …, 0), and a flat one,
(0, 1, …, 1)/√(N − 1). The point (x, y) of that plane has the ℓ¹ norm |x| + √(N − 1)|y|, and its
ℓ² norm is its usual length.
"""

import numpy as np

from sparselimits.pipeline.experiment import Computation, Data
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.experiments.outlines import ball, outline
from sparselimits.replication.fields import Length


class Experiment(Computation):
    N: Length

    def table(self, data: Data) -> Rows:
        """The two edges of each ring, at the mean of ‖x‖₁ or ‖x‖₂² ± one standard deviation.

        For a standard Laplace X, |X| has mean 1 and variance 1, and X² has mean 2 and variance 20.
        """
        N, rows = self.N, []
        for edge, side in (("inner", -1), ("outer", 1)):
            l1 = 1 + side / np.sqrt(N)
            l2 = np.sqrt(max(2 * N + side * np.sqrt(20 * N), 0)) / N
            rows += outline(f"l1_{edge}", ball(1, 5) * [l1, l1 / np.sqrt(N - 1)], N=N)
            rows += outline(f"l2_{edge}", ball(2) * l2, N=N)
        return rows
