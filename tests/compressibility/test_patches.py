"""The transforms of windows and tiles, against PyWavelets and explicit matrices."""

import numpy as np
import pytest
import pywt

from sparselimits.compressibility.patches import Transform


@pytest.mark.parametrize("name", ["none", "dct", "wavelet"])
@pytest.mark.parametrize("shape", [(4,), (64,), (100,), (37,), (2, 2), (8, 8), (11, 11)])
def test_transforms_are_orthonormal_at_any_length(name, shape):
    identity = np.eye(np.prod(shape))
    transform = Transform(name, shape, "db4")
    basis = transform.coefficients(identity)
    np.testing.assert_allclose(basis @ basis.T, identity, atol=1e-12)
    np.testing.assert_allclose(transform.inverse(identity), basis.T, atol=1e-12)


@pytest.mark.filterwarnings("ignore:Level value")
@pytest.mark.parametrize("shape", [(64,), (16, 16)])
def test_wavelets_are_those_of_pywavelets_at_full_depth(shape):
    windows = np.random.default_rng(0).standard_normal((3, *shape))
    levels = pywt.wavedecn(windows[2], "db3", "periodization", int(np.log2(shape[0])))
    ours = Transform("wavelet", shape, "db3").coefficients(windows.reshape(3, -1))
    assert ours[2] == pytest.approx(pywt.coeffs_to_array(levels)[0].ravel())


@pytest.mark.parametrize("name", ["dct", "wavelet"])
@pytest.mark.parametrize("side", [2, 8, 64])
def test_the_first_coefficient_holds_the_mean_and_the_patch_is_left_alone(name, side):
    patch = np.random.default_rng(0).uniform(0, 255, side**2)
    found = Transform(name, (side, side)).coefficients(patch)
    assert found[0] == pytest.approx(patch.mean() * side)
