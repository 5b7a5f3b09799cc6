"""The interface that every method of recovery implements."""

from abc import ABC, abstractmethod

import numpy as np

from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.studies.recovery.encoders import Measurement

LINEAR = ("low_pass", "least_squares", "trained", "wiener")  # A tie goes to the first.
PROJECTIONS = ("low_pass", "trained")  # They take their own measurements, and not the encoder's.

_DIVERGED = 1e30  # A larger error is scored as this, so that its variance stays finite.


class Method(ABC):
    """A way to recover a signal, which is tried at each number of measurements in `rows`.

    A method sees the signal through a `Measurement`, which includes the study's noise. Several
    threads may call one method at once, so a method may cache only values that are the same in
    every trial.
    """

    def __init__(self, rows: Integers) -> None:
        self.rows = rows

    @abstractmethod
    def errors(self, measurement: Measurement) -> Floats:
        """‖x̂ − x‖² / ‖x‖² at each m in `rows`."""


class Decoder(Method):
    """A method that gives estimates as well as errors. Every method but the oracle is a decoder."""

    @abstractmethod
    def estimates(self, measurement: Measurement) -> Floats:
        """The estimate of the coefficients x at each m in `rows`, with the shape (rows, N)."""

    def errors(self, measurement: Measurement) -> Floats:
        return relative_errors(self.estimates(measurement), measurement.x)


def relative_errors(estimates: Floats, x: Floats) -> Floats:
    return squared_errors(estimates, x, float(np.linalg.norm(x)))


def squared_errors(estimates: Floats, x: Floats, unit: Floats | float) -> Floats:
    """‖(estimate − x) / unit‖² along the last axis. It is finite even if a method has diverged."""
    with np.errstate(over="ignore"):
        return np.minimum((((estimates - x) / unit) ** 2).sum(axis=-1), _DIVERGED)


def equivalent_views(measurement: Measurement, rows: Integers, errors: Floats) -> Floats:
    """Noisy copies of x that stand in for a recovery at each m in `rows`, of shape (rows, N).

    For a large Gaussian encoder, state evolution says that a decoder's estimate is distributed as
    if each coefficient had been observed directly, with Gaussian noise, and then shrunk. The
    variance of that noise is (error + ν)‖x‖²/m, where ν is the noise ratio. So shrinking these
    copies shows what a recovery that is too large to solve would look like. `errors` holds the
    decoder's predicted error at each m.
    """
    x = measurement.x
    spread = np.sqrt((errors + measurement.noise_ratio) * (x @ x) / rows)
    return x + spread[:, None] * np.random.default_rng(measurement.seed).standard_normal(x.size)
