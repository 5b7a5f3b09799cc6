"""Orthonormal transforms of square image patches."""

import numpy as np
import pywt
import scipy

from sparselimits.numerics.arrays import Floats


def wavelet_coefficients(patch: Floats, wavelet: str) -> Floats:
    """The periodic wavelet transform at full depth, of a patch whose side is a power of two."""
    details = []
    while len(patch) > 1:  # pywt.wavedec2 warns once the filter is longer than the patch
        patch, bands = pywt.dwt2(patch, wavelet, mode="periodization")
        details += [band.ravel() for band in bands]
    return np.concatenate([patch.ravel(), *details])


def dct_coefficients(patch: Floats) -> Floats:
    """The two-dimensional DCT-II."""
    return scipy.fft.dctn(patch, norm="ortho").ravel()


def random_patch(rng: np.random.Generator, image: Floats, side: int) -> Floats:
    top, left = (rng.integers(length - side + 1) for length in image.shape)
    return image[top : top + side, left : left + side].astype(np.float64)
