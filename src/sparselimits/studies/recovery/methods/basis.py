"""A basis with a variance for each vector, which is all that a linear method knows of the data."""

import math
from functools import cached_property
from typing import Self

import numpy as np

from sparselimits.compressibility.patches import Transform
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.studies.reading.records import ArrayRecord, FloatsField
from sparselimits.studies.recovery.signals import Signals


class Basis(ArrayRecord):
    """An orthonormal basis, and the share of a signal's energy that is expected along each vector.

    In other words, it is the eigendecomposition of a covariance matrix C with the trace 1.
    """

    transform: Transform
    # If this is given, its rows are the basis, as they act on the transform's coefficients.
    vectors: FloatsField | None = None
    variances: FloatsField

    @classmethod
    def flat(cls, transform: Transform) -> Self:
        """The basis with equal variances, which is what least squares assumes."""
        N = math.prod(transform.shape)
        return cls(transform=transform, variances=np.full(N, 1 / N))

    @classmethod
    def low_frequencies(cls, transform: Transform) -> Self:
        """The basis of the DCT, with variances that fall as the frequency rises.

        Only the order of these variances is used. In an image, the frequency is the distance from
        the origin in the plane of horizontal and vertical frequencies.
        """
        falling = 1 / (1 + (np.indices(transform.shape) ** 2).sum(axis=0).ravel())
        cosines = Transform("dct", transform.shape, transform.wavelet)
        return cls(transform=cosines, variances=falling / falling.sum())

    @cached_property
    def order(self) -> Integers:
        """The vectors' numbers, from the largest variance to the smallest."""
        return np.argsort(-self.variances, kind="stable")

    def coordinates(self, signals: Signals) -> Floats:
        x = signals.coefficients(self.transform)
        return x if self.vectors is None else x @ self.vectors.T

    def values(self, coordinates: Floats) -> Floats:
        """The signals that have these coordinates."""
        x = coordinates if self.vectors is None else coordinates @ self.vectors
        return self.transform.inverse(x)


# This holds the basis to use on each half of the data. Each was learned from the other half.
BasisPair = tuple[Basis, Basis]
