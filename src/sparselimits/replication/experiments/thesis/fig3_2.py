"""Thesis, Figure 3.2: the noise d carries y = x + d closer to the wrong one of two atoms.

The signal x = (1, 0) is the first atom, and the estimate x̂ lies on the line T of the second. The
table holds two examples. One has the noise of the settings. The other has noise along T, and is a
counterexample to section 3.3, which says that across T the error is at most twice the noise.
"""

import math
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from sparselimits.denoising.search import sparse_approximation
from sparselimits.pipeline.experiment import Computation, Data
from sparselimits.pipeline.settings.fields import Real
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.experiments.outlines import outline

# The counterexample's noise is this multiple of the second atom. With any multiple above 1, that
# atom is chosen.
_ALONG_THE_ATOM = 1.5


class Experiment(Computation):
    angle: Annotated[Real, Field(ge=10, le=90)]
    noise: tuple[Real, Real]

    @model_validator(mode="after")
    def _misleads(self) -> Self:
        y, angle = (1 + self.noise[0], self.noise[1]), math.radians(self.angle)
        if abs(y[0] * math.cos(angle) + y[1] * math.sin(angle)) <= abs(y[0]):
            raise ValueError("noise must carry x = (1, 0) closer to the other atom")
        return self

    def table(self, data: Data) -> Rows:
        radians, noise = np.radians([0, self.angle]), np.array(self.noise)
        atoms = np.array([np.cos(radians), np.sin(radians)])
        x = atoms[:, 0]
        y = x + noise
        estimate, (chosen,) = sparse_approximation(atoms, y, 1)
        selected = atoms[:, chosen]
        counterexample = x + _ALONG_THE_ATOM * selected
        points = {
            "selected_atom": selected,
            "x": x,
            "y": y,
            "estimate": estimate,
            "x_plus_d_along": x + (selected @ noise) * selected,
            "counterexample_y": counterexample,
            "counterexample_estimate": sparse_approximation(atoms, counterexample, 1).estimate,
        }
        return [row for name, point in points.items() for row in outline(name, point)]
