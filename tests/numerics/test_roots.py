"""The root finder, against closed forms and SciPy's."""

import numpy as np
import pytest
from scipy.optimize.elementwise import find_root

from sparselimits.numerics.roots import bracketed_root

EQUATIONS = {
    "smooth": lambda x, root: np.exp(x) - np.exp(root),
    "falling": lambda x, root: np.arctan(root - x),
    "flat": lambda x, root: (x - root) ** 9,
    "steep": lambda x, root: np.cbrt(x - root),
    "a jump": lambda x, root: np.where(x < root, -1.0, 2.0),
    "infinite at an end": lambda x, root: np.where(x > 20, np.inf, np.sinh(x - root)),
    "huge": lambda x, root: 1e300 * (x - root),
    "tiny": lambda x, root: 1e-250 * (x - root),
}


@pytest.mark.parametrize("equation", EQUATIONS.values(), ids=EQUATIONS)
def test_roots_are_found_in_as_few_steps_as_scipys(equation):
    roots, tried = np.random.default_rng(0).uniform(-5, 5, (20, 3)), []

    def counted(x, root):
        tried.append(x.size)
        return equation(x, root)

    assert bracketed_root(counted, -6, [5, 9, 30], roots) == pytest.approx(roots, rel=0, abs=2e-14)
    with np.errstate(all="ignore"):
        theirs = find_root(equation, (-6, [5, 9, 30]), args=(roots,), tolerances={"xatol": 1e-14})
    assert sum(tried) <= 1.05 * theirs.nfev.sum()


def test_roots_at_the_ends_far_out_and_of_no_equation():
    assert bracketed_root(np.subtract, 0, 1, np.array([0.0, 1.0])).tolist() == [0, 1]
    assert bracketed_root(lambda x: np.log(x) - 600, 1, 1e300) == pytest.approx(np.exp(600), 1e-12)
    assert bracketed_root(np.subtract, 0, 1, np.empty((0, 2))).shape == (0, 2)


@pytest.mark.parametrize(
    ("equation", "high"),
    [
        (lambda x: x + 1, 1),
        (lambda x: np.where(abs(x - 0.5) < 0.3, np.nan, x - 0.6), 1),
        (lambda x: x - 1, np.inf),
    ],
)
def test_no_root_is_made_up(equation, high):
    with pytest.raises(ArithmeticError, match="no root"):
        bracketed_root(equation, 0, high)
