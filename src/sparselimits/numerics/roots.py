"""The roots of many equations at once, by SciPy's `find_root`."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats


def bracketed_root(
    equation: Callable[..., Floats], low: ArrayLike, high: ArrayLike, *args: Floats
) -> Floats:
    """Return, element by element, the x between `low` and `high` with equation(x, *args) = 0.

    The roots are accurate to 1e-14, or to their last few bits if that is coarser. `find_root`
    reports a failure only in its result, so here a failure raises ArithmeticError.
    """
    from scipy.optimize.elementwise import find_root  # It is slow to import.

    found = find_root(equation, (low, high), args=args, tolerances={"xatol": 1e-14})
    # SciPy also reports success when its bracket closes on the edge of a region of NaN.
    if not np.all(found.success) or np.isnan(found.f_bracket).any():
        raise ArithmeticError("an equation has no root where the theory puts one")
    return found.x
