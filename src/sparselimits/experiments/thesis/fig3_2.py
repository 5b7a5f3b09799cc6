"""Thesis, Figure 3.2: noise carries y closer to the wrong atom, and x̂ leaves the line of x."""

import numpy as np

from sparselimits.denoising.search import sparse_approximation
from sparselimits.experiments.outlines import outline
from sparselimits.storage.tables import Rows


def table(angle: float, noise: list[float]) -> Rows:
    radians = np.radians([0, angle])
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
