"""A root that SciPy does not find must never pass for one."""

import numpy as np
import pytest

from sparselimits.numerics.roots import bracketed_root


@pytest.mark.parametrize(
    ("equation", "high"),
    [
        (lambda x: x - 2, [3, 1]),
        (lambda x: np.where(abs(x - 0.5) < 0.3, np.nan, x - 0.6), 1),
        (lambda x: x - 1, np.inf),
    ],
)
def test_no_root_is_made_up(equation, high):
    with np.errstate(invalid="ignore"), pytest.raises(ArithmeticError, match="no root"):
        bracketed_root(equation, 0, high)
