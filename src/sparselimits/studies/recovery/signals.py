"""`Signals`, which holds windows rescaled to a safe size and caches their coefficients."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from sparselimits.compressibility.patches import Transform
from sparselimits.numerics.arrays import Floats


@dataclass(frozen=True)
class Signals:
    """One signal, or a stack of them along the first axis.

    Each signal is divided by its own `unit`, a power of two near its peak. That is exact, and it
    keeps squares from overflowing or vanishing, whatever units the user's file is in.
    """

    values: Floats  # of shape (N,) or (count, N), in those units
    unit: Floats  # of shape (1,) or (count, 1)
    # They come from this half of the data, so a method must have learned from the other half.
    half: int = 0
    _coefficients: dict[Transform, Floats] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, values: Floats, half: int = 0) -> Self:
        unit = power_of_two_below(np.abs(values).max(axis=-1, keepdims=True))
        return cls(values / unit, unit, half)

    @cached_property
    def energy(self) -> Floats:
        return np.einsum("...n,...n->...", self.values, self.values)

    def coefficients(self, transform: Transform) -> Floats:
        """The signals' coefficients under a transform, which are computed only once."""
        if transform not in self._coefficients:
            self._coefficients[transform] = transform.coefficients(self.values)
        return self._coefficients[transform]

    def one(self, index: int, half: int) -> "Signals":
        """Take one signal out of a stack, with any coefficients that are already cached."""
        known = {transform: x[index] for transform, x in self._coefficients.items()}
        return Signals(self.values[index], self.unit[index], half, known)


def power_of_two_below(peaks: Floats) -> Floats:
    """The largest power of two that is at most each peak, or ½ for a peak of 0."""
    return np.ldexp(0.5, np.frexp(peaks)[1])
