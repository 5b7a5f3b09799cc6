"""Measuring a signal: y = Φx + noise. No other code of a study draws Φ or forms y.

To add a random encoder, write its subclass of `Encoder` and list it in `RANDOM_ENCODERS`.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from sparselimits.compressibility.patches import Transform
from sparselimits.kernels.normals import fill_standard_normal, standard_normal
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.studies.recovery.signals import Signals, power_of_two_below


@dataclass(frozen=True)
class Measurement:
    """One signal, seen through one draw of the encoder and of the noise.

    A method that is given m measurements takes the first m rows of `Phi`, and `y(m)`. The noise in
    `y(m)` has `noise_ratio` times the mean power of those m measurements.
    """

    signal: Signals
    x: Floats  # the signal's coefficients under the study's transform, of shape (N,)
    Phi: Floats  # (rows, N), acting on x; without rows if all errors are predicted
    noise_ratio: float
    seed: int  # for a method that draws random numbers of its own
    _clean: Floats  # Φx
    _noise: Floats  # a standard normal number for each row

    def sigma(self, m: int) -> float:
        """The standard deviation of the noise in each of the first m measurements."""
        return math.sqrt(self.noise_ratio * (self._clean[:m] @ self._clean[:m]) / m)

    def y(self, m: int) -> Floats:
        return self._clean[:m] + self.sigma(m) * self._noise[:m]

    def every_y(self, rows: Integers) -> Floats:
        """Stack `y(m)` for each m in the increasing `rows`, padding each with zeros."""
        padded = np.zeros((rows.size, rows[-1]))
        for y, m in zip(padded, rows, strict=True):
            y[:m] = self.y(m)
        return padded

    def drawn(self, rows: Integers) -> Integers:
        """Return those m in `rows` that do not exceed the number of rows of Φ that were drawn."""
        return rows[rows <= len(self.Phi)]


class Encoder(ABC):
    """A way to draw Φ.

    It measures a signal's values, but is expressed to act on its coefficients.
    """

    # State evolution and the paper's formulas hold only for a Gaussian encoder.
    is_gaussian: ClassVar[bool] = False
    is_fixed: ClassVar[bool] = False  # whether every draw is the same matrix

    def __init__(self, transform: Transform, noise_ratio: float) -> None:
        self.transform = transform
        self.noise_ratio = noise_ratio  # the power of the noise over that of the measurements
        self.N = self.most_rows = math.prod(transform.shape)

    @abstractmethod
    def draw(self, rng: np.random.Generator, m: int) -> Floats:
        """The first m rows of Φ, as they act on a signal's coefficients."""

    def redraw(self, rng: np.random.Generator, Phi: Floats) -> Floats:
        """Draw as many rows as an earlier draw has, whose memory may be overwritten."""
        return self.draw(rng, len(Phi))

    def true_scale(self, m: int) -> float:
        """The factor that gives the first m rows of `draw` their documented scale.

        A drawn Φ has entries of about 1, so that one draw serves every m and no square overflows.
        Our methods do not depend on the scale. A user's decoder may, so it is given the rescaled Φ.
        """
        return 1.0

    @property
    def is_random(self) -> bool:
        """Whether two measurements of the same signal differ."""
        return not self.is_fixed or self.noise_ratio > 0

    @property
    def has_uniform_rows(self) -> bool:
        """Whether m rows capture, on average, the share m/N of any signal's energy."""
        return False

    def measure(
        self, signal: Signals, rng: np.random.Generator, m: int, spent: Floats | None = None
    ) -> Measurement:
        """Draw m rows of Φ and the noise, and measure one signal with them.

        `spent` is an earlier Φ of m rows that is no longer needed, and may be overwritten.
        """
        x = signal.coefficients(self.transform)
        Phi = self.draw(rng, m) if spent is None else self.redraw(rng, spent)
        noise, seed = rng.standard_normal(m), int(rng.integers(2**32))
        return Measurement(signal, x, Phi, self.noise_ratio, seed, Phi @ x, noise)

    def without_drawing(self, signals: Signals) -> Measurement:
        """Return a `Measurement` that has the signals' coefficients but no rows of Φ.

        It serves methods whose error is predicted, and methods that do not use the encoder.
        """
        x, nothing = signals.coefficients(self.transform), np.empty(0)
        return Measurement(signals, x, np.empty((0, self.N)), self.noise_ratio, 0, nothing, nothing)


class _IndependentEntries(Encoder):
    def true_scale(self, m: int) -> float:
        return m**-0.5  # The paper's entries have the variance 1/m, which AMP, for one, relies on.


class Gaussian(_IndependentEntries):
    """Independent normal entries, as in the paper."""

    is_gaussian = True

    def draw(self, rng: np.random.Generator, m: int) -> Floats:
        # Such a matrix has the same distribution in every orthonormal basis.
        return standard_normal(rng, (m, self.N))

    def redraw(self, rng: np.random.Generator, Phi: Floats) -> Floats:
        return fill_standard_normal(rng, Phi)

    @property
    def has_uniform_rows(self) -> bool:
        return True


class Signs(_IndependentEntries):
    """Independent entries of ±1."""

    def draw(self, rng: np.random.Generator, m: int) -> Floats:
        return self.transform.coefficients(2.0 * rng.integers(2, size=(m, self.N), dtype="i1") - 1)

    @property
    def has_uniform_rows(self) -> bool:
        return self.N >= 32  # Shorter rows of signs are often linearly dependent.


class Subsample(Encoder):
    """Each row takes one of the signal's values, at random, and no two take the same."""

    def draw(self, rng: np.random.Generator, m: int) -> Floats:
        picks = np.zeros((m, self.N))
        picks[np.arange(m), rng.permutation(self.N)[:m]] = 1
        return self.transform.coefficients(picks)

    @property
    def has_uniform_rows(self) -> bool:
        return True


class UsersMatrix(Encoder):
    """The rows of the user's matrix, in their order."""

    is_fixed = True

    def __init__(self, transform: Transform, noise_ratio: float, matrix: Floats) -> None:
        super().__init__(transform, noise_ratio)
        self._scale = power_of_two_below(np.abs(matrix).max()).item()
        self._Phi = transform.coefficients(matrix / self._scale)
        self.most_rows = len(matrix)

    def true_scale(self, m: int) -> float:
        return self._scale

    def draw(self, rng: np.random.Generator, m: int) -> Floats:
        return self._Phi[:m]


RANDOM_ENCODERS: dict[str, type[Encoder]] = {
    "gaussian": Gaussian,
    "signs": Signs,
    "subsample": Subsample,
}
