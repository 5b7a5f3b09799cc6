"""The orthonormal transforms of a window of a recording, and of a square patch of an image.

The cosine transform is the DCT-II, and the wavelet transform is periodic. Both give the coarsest
coefficients first.
"""

from collections.abc import Iterator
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
            shaped = scipy.fft.dctn(shaped, axes=self._axes, norm="ortho")
        elif self.name == "wavelet":
            shaped = shaped.astype(np.float64)  # a copy, which the stages overwrite
            for lines, pairs in self._wavelet_stages(shaped):
                low, high = pywt.dwt(lines[..., : 2 * pairs], self.wavelet, mode="periodization")
                lines[...] = np.concatenate([low, lines[..., 2 * pairs :], high], axis=-1)
        return shaped.reshape(signals.shape)

    def inverse(self, coefficients: Floats) -> Floats:
        shaped = coefficients.reshape(*coefficients.shape[:-1], *self.shape)
        if self.name == "dct":
            shaped = scipy.fft.idctn(shaped, axes=self._axes, norm="ortho")
        elif self.name == "wavelet":
            shaped = shaped.astype(np.float64)  # a copy, which the stages overwrite
            for lines, pairs in reversed(list(self._wavelet_stages(shaped))):
                low, odd_one, high = np.split(lines, [pairs, -pairs], axis=-1)
                joined = pywt.idwt(low, high, self.wavelet, mode="periodization")
                lines[...] = np.concatenate([joined, odd_one], axis=-1)
        return shaped.reshape(coefficients.shape)

    @property
    def _axes(self) -> range:
        return range(-len(self.shape), 0)

    def _wavelet_stages(self, shaped: Floats) -> Iterator[tuple[Floats, int]]:
        """Yield a view of the lines that each stage splits, and the number of pairs in a line.

        There is a stage for each axis at each level, from the finest level to full depth. Where a
        level's length is odd, its last entry goes on to the next level as it is. Padding would add
        a coefficient, and the transform would no longer be orthonormal.
        """
        length = self.shape[-1]
        while length > 1:
            level = shaped[..., :length, :length] if len(self.shape) == 2 else shaped[..., :length]
            for axis in self._axes:
                yield np.moveaxis(level, axis, -1), length // 2
            length -= length // 2


def random_patch(rng: np.random.Generator, image: Floats, side: int) -> Floats:
    """A square of the image, at a place that is drawn uniformly."""
    top, left = (rng.integers(length - side + 1) for length in image.shape)
    return image[top : top + side, left : left + side].astype(np.float64)
