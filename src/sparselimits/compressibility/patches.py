"""Windows of a recording and patches of an image, and their orthonormal transforms.

A transform acts on the last `dimensions` axes, and gives the coefficients along one last axis,
the coarsest first.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
import pywt
import scipy

from sparselimits.numerics.arrays import Floats, Integers

TransformName = Literal["none", "dct", "wavelet"]

_ROUNDING = 1e-14  # of a window's peak: less variation than this is none


@dataclass(frozen=True)
class Transform:
    """A basis for windows of one shape, (N,) or (side, side). They are given as flat rows."""

    name: TransformName
    shape: tuple[int, ...]
    wavelet: str = "db2"

    def signals(self, windows: Floats) -> Floats:
        """What there is to recover. Under a transform the mean is left out; a flat window is 0."""
        if self.name == "none":
            return windows
        signals = windows - windows.mean(axis=-1, keepdims=True)
        signals[np.ptp(windows, axis=-1) <= _ROUNDING * np.abs(windows).max(axis=-1)] = 0
        return signals

    def coefficients(self, signals: Floats) -> Floats:
        """Of the rows of an encoder, these are the rows that act on a signal's coefficients."""
        shaped = signals.reshape(*signals.shape[:-1], *self.shape)
        if self.name == "dct":
            return dct_coefficients(shaped, len(self.shape))
        if self.name == "wavelet":
            return wavelet_coefficients(shaped, self.wavelet, len(self.shape))
        return signals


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
    """The DCT-II."""
    return _flat(scipy.fft.dctn(patch, axes=range(-dimensions, 0), norm="ortho"), dimensions)


def low_pass_errors(signals: Floats, shape: tuple[int, ...]) -> Floats:
    """The relative squared error of keeping the m lowest DCT frequencies, for m from 1 to N.

    In two dimensions they are taken by radius. No signal may be zero.
    """
    scaled = signals / np.abs(signals).max(axis=-1, keepdims=True)
    highest_first = Transform("dct", shape).coefficients(scaled)[..., _by_frequency(shape)[::-1]]
    lost = np.cumsum(highest_first**2, axis=-1)[..., ::-1]
    errors = np.zeros_like(lost)
    errors[..., :-1] = lost[..., 1:] / lost[..., :1]
    return errors


def cut(array: Floats, side: int) -> Floats:
    """The windows of a recording or the tiles of an image, as rows, without overlap.

    They start at the first value, or the top left corner, and what is left over is dropped.
    """
    grid = [length // side for length in array.shape]
    whole = array[tuple(slice(count * side) for count in grid)]
    if array.ndim == 2:
        whole = whole.reshape(grid[0], side, grid[1], side).swapaxes(1, 2)
    return whole.reshape(math.prod(grid), side**array.ndim)


def random_patch(rng: np.random.Generator, image: Floats, side: int) -> Floats:
    top, left = (rng.integers(length - side + 1) for length in image.shape)
    return image[top : top + side, left : left + side].astype(np.float64)


@cache
def _by_frequency(shape: tuple[int, ...]) -> Integers:
    return np.argsort((np.indices(shape) ** 2).sum(axis=0), axis=None, kind="stable")


def _flat(array: Floats, dimensions: int) -> Floats:
    return array.reshape(*array.shape[:-dimensions], math.prod(array.shape[-dimensions:]))
