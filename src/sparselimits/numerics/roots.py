"""Roots of many equations at once."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats


def bracketed_root(
    equation: Callable[..., Floats], low: ArrayLike, high: ArrayLike, *args: Floats
) -> Floats:
    """Elementwise, the x between `low` and `high` with equation(x, *args) = 0."""
    from scipy.optimize.elementwise import find_root  # slow to import, and simulations need none

    found = find_root(equation, (low, high), args=args, tolerances={"xatol": 1e-14})
    if not np.all(found.success):
        raise ArithmeticError("an equation has no root where the theory puts one")
    return found.x
