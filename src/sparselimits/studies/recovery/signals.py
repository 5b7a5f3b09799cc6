"""`Signals`: the part of each window that is to be recovered, rescaled to a safe size."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol, Self

import numpy as np

from sparselimits.compressibility.patches import Transform
from sparselimits.numerics.arrays import Floats

_ROUNDING = 1e-14  # A window that varies by less than this share of its peak is flat.


class Rotation(Protocol):
    """An orthonormal transform, fixed or learned."""

    def coefficients(self, signals: Floats) -> Floats: ...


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
    _taken_from: "tuple[Signals, int] | None" = field(default=None, repr=False)
    _coefficients: dict[Rotation, Floats] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, values: Floats, half: int = 0) -> Self:
        unit = power_of_two_below(np.abs(values).max(axis=-1, keepdims=True))
        return cls(values / unit, unit, half)

    @classmethod
    def of_windows(cls, windows: Floats, transform: Transform, half: int = 0) -> Self:
        """A stack of windows, each without its baseline, which is taken as known.

        Under a transform the baseline is the mean. Without one it is the (lower) median, which
        leaves the values between spikes at zero. Either way a constant window becomes zero.
        """
        if transform.name == "none":
            middle = (windows.shape[1] - 1) // 2
            signals = windows - np.partition(windows, middle)[:, [middle]]
        else:
            signals = windows - windows.mean(axis=1, keepdims=True)
        highest, lowest = windows.max(axis=1), windows.min(axis=1)
        signals[highest - lowest <= _ROUNDING * np.maximum(highest, -lowest)] = 0
        return cls.of(signals, half)

    @cached_property
    def energy(self) -> Floats:
        return np.einsum("...n,...n->...", self.values, self.values)

    def coefficients(self, transform: Rotation) -> Floats:
        """The coefficients, which are computed once for a whole stack, as that is far quicker."""
        if self._taken_from is not None:
            stack, index = self._taken_from
            return stack.coefficients(transform)[index]
        if transform not in self._coefficients:
            self._coefficients[transform] = transform.coefficients(self.values)
        return self._coefficients[transform]

    def one(self, index: int, half: int) -> "Signals":
        return Signals(self.values[index], self.unit[index], half, (self, index))


def power_of_two_below(peaks: Floats) -> Floats:
    """The largest power of two that is at most each peak, or ½ for a peak of 0."""
    return np.ldexp(0.5, np.frexp(peaks)[1])
