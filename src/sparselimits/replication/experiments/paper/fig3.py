"""Paper, Figure 3: the ℓʳ ball, the weak ℓʳ ball and the compressible rays, in the plane."""

from typing import Annotated

from pydantic import Field

from sparselimits.pipeline.experiment import Computation, Data
from sparselimits.pipeline.settings.fields import Real
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.experiments.outlines import ball, four_turns, outline


class Experiment(Computation):
    """`r` is the balls' exponent.

    The rays hold the x whose 1-term error is at most `epsilon`·‖x‖₁.
    """

    r: Annotated[Real, Field(ge=0.1, le=2)]
    epsilon: Annotated[Real, Field(gt=0, lt=0.5)]

    def table(self, data: Data) -> Rows:
        r, epsilon = self.r, self.epsilon
        # In the weak ball (20), the larger magnitude is at most 1 and the smaller at most 2^(−1/r).
        smaller = 2 ** (-1 / r)
        # Keeping one entry loses the smaller magnitude. For that to be at most ε‖x‖₁, it must be at
        # most ε/(1 − ε) of the larger.
        slope = epsilon / (1 - epsilon)
        weak_ball = four_turns([(1, -smaller), (1, smaller), (smaller, smaller)])
        rays = four_turns([(0, 0), (1.5, -1.5 * slope), (1.5, 1.5 * slope)])
        return [
            *outline("ball", ball(r), r=r),
            *outline("weak_ball", weak_ball, r=r),
            *outline("rays", rays, epsilon=epsilon),
        ]
