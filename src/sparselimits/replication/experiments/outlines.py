"""Tables of plane geometry, for the illustrations."""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.storage.tables import Rows


def outline(shape: str, points: ArrayLike, **labels: float) -> Rows:
    """A row for each point (x, y) of a shape. Each of `labels` becomes a column of every row."""
    rounded = np.round(np.atleast_2d(points), 12) + 0.0  # Adding zero turns −0 into 0.
    return [{"shape": shape, "x": x, "y": y, **labels} for x, y in rounded]


def ball(r: float, count: int = 361) -> Floats:
    """The edge of the ℓʳ ball, |x|^r + |y|^r = 1, as count × 2 points that end where they start."""
    angles = np.linspace(0, 2 * np.pi, count)
    circle = np.column_stack([np.cos(angles), np.sin(angles)]).round(15)
    return np.sign(circle) * np.abs(circle) ** (2 / r)


def four_turns(points: ArrayLike) -> Floats:
    """These points, followed by their rotations about the origin by 90°, 180° and 270°."""
    turned = np.outer(1j ** np.arange(4), np.asarray(points) @ [1, 1j]).ravel()
    return np.column_stack([turned.real, turned.imag])
