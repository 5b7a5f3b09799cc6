"""The values that the readers' tests save and read back."""

import numpy as np

VALUES = [1.5, -20, 0.003]
LONGER = [0.5, -1.25, 2.0, 0.25, 3.5, -0.75, 1.5, 0.125, -2.5, 4.0, 0.75, -1.5]
MATRIX = np.random.default_rng(0).normal(size=(4, 6)).round(2)


def rows(pattern):
    """One line for each of the longer values v, numbered i, with a second signal w."""
    lines = (pattern.format(i=i, v=v, w=v * v + 0.5, t=i / 7) for i, v in enumerate(LONGER))
    return "".join(f"{line}\n" for line in lines)
