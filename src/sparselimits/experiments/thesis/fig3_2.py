"""Thesis, Figure 3.2: noise carries y closer to the wrong atom, and x̂ leaves the line of x."""

import math
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from sparselimits.denoising.search import sparse_approximation
from sparselimits.experiments.outlines import outline
from sparselimits.experiments.protocol import Computation, Data
from sparselimits.settings.fields import Real
from sparselimits.storage.tables import Rows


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
        points = {
            "selected_atom": selected,
            "x": x,
            "y": y,
            "estimate": estimate,
            "x_plus_d_along": x + (selected @ noise) * selected,
        }
        return [row for name, point in points.items() for row in outline(name, point)]
