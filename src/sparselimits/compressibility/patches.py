"""The orthonormal transforms of a window of a recording, and of a square patch of an image.

A transform acts on the last `dimensions` axes of an array. It gives the coefficients along one
last axis, with the coarsest first.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pywt
import scipy

from sparselimits.numerics.arrays import Floats

TransformName = Literal["none", "dct", "wavelet"]


@dataclass(frozen=True)
class Transform:
    """An orthonormal basis for windows of one shape, which is (N,) or (side, side).

    Its methods take and give arrays of shape (..., N), so a tile is flattened row by row.
    """

    name: TransformName
    shape: tuple[int, ...]
    wavelet: str = "db2"

    def coefficients(self, signals: Floats) -> Floats:
        """The coefficients of each signal in this basis.

        The basis is orthonormal, so this also converts an encoder: given rows that measure a
        signal's values, it returns rows that take the same measurements from the signal's
        coefficients.
        """
        shaped = signals.reshape(*signals.shape[:-1], *self.shape)
        if self.name == "dct":
            return dct_coefficients(shaped, len(self.shape))
        if self.name == "wavelet":
            return wavelet_coefficients(shaped, self.wavelet, len(self.shape))
        return signals

    def inverse(self, coefficients: Floats) -> Floats:
        """The signals that have these coefficients."""
        shaped = coefficients.reshape(*coefficients.shape[:-1], *self.shape)
        dimensions = len(self.shape)
        if self.name == "dct":
            signals = scipy.fft.idctn(shaped, axes=range(-dimensions, 0), norm="ortho")
            return _flat(signals, dimensions)
        if self.name == "wavelet":
            return _from_wavelet_coefficients(shaped, self.wavelet, dimensions)
        return coefficients


def wavelet_coefficients(patch: Floats, wavelet: str, dimensions: int = 2) -> Floats:
    """The periodic wavelet transform at full depth, of a window or a square of any size.

    Where a level's length is odd, its last entry goes on to the next level as it is. Padding would
    add a coefficient, and the transform would no longer be orthonormal.
    """
    coefficients = coarse = np.array(patch, dtype=np.float64)
    length = coefficients.shape[-1]
    while length > 1:
        coarse = coarse[..., :length, :length] if dimensions == 2 else coarse[..., :length]
        pairs = length // 2
        for axis in range(-dimensions, 0):
            lines = np.moveaxis(coarse, axis, -1)
            low, high = pywt.dwt(lines[..., : 2 * pairs], wavelet, mode="periodization")
            lines[...] = np.concatenate([low, lines[..., 2 * pairs :], high], axis=-1)
        length -= pairs
    return _flat(coefficients, dimensions)


def dct_coefficients(patch: Floats, dimensions: int = 2) -> Floats:
    """The orthonormal discrete cosine transform (DCT-II) of a window or a square."""
    return _flat(scipy.fft.dctn(patch, axes=range(-dimensions, 0), norm="ortho"), dimensions)


def random_patch(rng: np.random.Generator, image: Floats, side: int) -> Floats:
    """A square of the image, at a place that is drawn uniformly."""
    top, left = (rng.integers(length - side + 1) for length in image.shape)
    return image[top : top + side, left : left + side].astype(np.float64)


def _from_wavelet_coefficients(shaped: Floats, wavelet: str, dimensions: int) -> Floats:
    """Undo `wavelet_coefficients`, from the coarsest level to the finest."""
    values = np.array(shaped, dtype=np.float64)
    lengths = [values.shape[-1]]
    while lengths[-1] > 2:
        lengths.append(lengths[-1] - lengths[-1] // 2)
    for length in reversed(lengths):
        level = values[..., :length, :length] if dimensions == 2 else values[..., :length]
        pairs = length // 2
        for axis in range(-dimensions, 0):
            lines = np.moveaxis(level, axis, -1)
            low, odd_one, high = np.split(lines, [pairs, length - pairs], axis=-1)
            joined = pywt.idwt(low, high, wavelet, mode="periodization")
            lines[...] = np.concatenate([joined, odd_one], axis=-1)
    return _flat(values, dimensions)


def _flat(array: Floats, dimensions: int) -> Floats:
    return array.reshape(*array.shape[:-dimensions], math.prod(array.shape[-dimensions:]))
