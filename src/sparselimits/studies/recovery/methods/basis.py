"""A basis with a variance for each vector, which is all that a linear method knows of the data."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np
import scipy

from sparselimits.compressibility.patches import Transform
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.studies.reading.records import ArrayRecord, FloatsField


@dataclass(frozen=True, eq=False)
class Components:
    """The principal components of some windows, as an orthonormal transform of a stack or a signal.

    For long windows there are only k < N components. They are then held as in a thin SVD: the Q of
    a QR factorisation turns the span of the k windows into the first k coordinates, and `vectors`
    acts on those. The other coordinates complete the basis.
    """

    vectors: FloatsField  # k × k, with a component in each row
    Q: tuple[FloatsField, FloatsField] | None = None  # as LAPACK's dgeqrt gives it
    name: Literal["eigenvectors"] = "eigenvectors"

    def coefficients(self, signals: Floats) -> Floats:
        x, k = self._times_Q(signals, "T"), len(self.vectors)
        return np.concatenate([x[..., :k] @ self.vectors.T, x[..., k:]], axis=-1)

    def inverse(self, coefficients: Floats) -> Floats:
        k = len(self.vectors)
        x = np.concatenate([coefficients[..., :k] @ self.vectors, coefficients[..., k:]], axis=-1)
        return self._times_Q(x, "N")

    def _times_Q(self, x: Floats, trans: Literal["N", "T"]) -> Floats:
        if self.Q is None:
            return x
        product, _ = scipy.linalg.lapack.dgemqrt(*self.Q, np.atleast_2d(x).T, trans=trans)
        return product.T.reshape(x.shape)


class Basis(ArrayRecord):
    """An orthonormal basis, and the share of a signal's energy that is expected along each vector.

    In other words, it is the eigendecomposition of a covariance matrix C with the trace 1.
    """

    transform: Transform | Components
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
        the origin in the plane of horizontal and vertical frequencies. If the study's `transform`
        takes the mean as known, the frequency 0 comes last.
        """
        falling = 1 / (1 + (np.indices(transform.shape) ** 2).sum(axis=0).ravel())
        falling[0] *= transform.name == "none"
        cosines = Transform("dct", transform.shape, transform.wavelet)
        return cls(transform=cosines, variances=falling / falling.sum())

    @cached_property
    def order(self) -> Integers:
        """The vectors' numbers, from the largest variance to the smallest."""
        return np.argsort(-self.variances, kind="stable")


# The basis to use on each half of the data, which was learned from the other half.
BasisPair = tuple[Basis, Basis]
