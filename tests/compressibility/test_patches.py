"""Windows, transforms and encoders, against PyWavelets, explicit matrices and plain decodes."""

import numpy as np
import pytest
import pywt
import scipy

from sparselimits.compressibility import encoders, least_squares_decoder, oracle_decoder
from sparselimits.compressibility.patches import Transform, cut, low_pass_errors


@pytest.mark.parametrize("name", ["none", "dct", "wavelet"])
@pytest.mark.parametrize("shape", [(4,), (64,), (100,), (37,), (2, 2), (8, 8), (11, 11)])
def test_transforms_are_orthonormal_at_any_length(name, shape):
    identity = np.eye(np.prod(shape))
    basis = Transform(name, shape, "db4").coefficients(identity)
    assert basis @ basis.T == pytest.approx(identity, abs=1e-12)


@pytest.mark.filterwarnings("ignore:Level value")
@pytest.mark.parametrize("shape", [(64,), (16, 16)])
def test_wavelets_are_those_of_pywavelets_at_full_depth(shape):
    windows = np.random.default_rng(0).standard_normal((3, *shape))
    levels = pywt.wavedecn(windows[2], "db3", "periodization", int(np.log2(shape[0])))
    ours = Transform("wavelet", shape, "db3").coefficients(windows.reshape(3, -1))
    assert ours[2] == pytest.approx(pywt.coeffs_to_array(levels)[0].ravel())


def test_the_mean_is_left_out_only_under_a_transform():
    windows = np.array([[0.1, 0.1, 0.1], [1.0, 2.0, 6.0]])
    assert Transform("dct", (3,)).signals(windows).tolist() == [[0, 0, 0], [-2, -1, 3]]
    assert (Transform("none", (3,)).signals(windows) == windows).all()


def test_cutting_starts_at_the_corner_and_drops_the_rest():
    assert cut(np.arange(7), 3).tolist() == [[0, 1, 2], [3, 4, 5]]
    assert cut(np.arange(15).reshape(3, 5), 2).tolist() == [[0, 1, 5, 6], [2, 3, 7, 8]]
    assert cut(np.ones((3, 9)), 4).shape == (0, 16)


def test_low_pass_goes_by_radius():
    """Nine frequencies lie nearer than (0, 3), among them (2, 2), and (3, 0) ties with it."""
    spectrum = np.zeros((8, 8))
    spectrum[2, 2], spectrum[0, 3] = 3e200, 1e200
    errors = low_pass_errors(scipy.fft.idctn(spectrum, norm="ortho").ravel(), (8, 8))
    assert errors == pytest.approx([1] * 8 + [0.1] + [0] * 55)


def test_the_random_encoders():
    rng = np.random.default_rng(0)
    signs, picks = encoders.random_signs(rng, 30, 40), encoders.random_subsampling(rng, 30, 40)
    assert set(signs.flat) == {-1, 1}
    assert abs(signs.mean()) < 0.1
    assert (picks @ picks.T == np.eye(30)).all()
    assert (np.diff(picks.argmax(axis=1)) < 0).any()


@pytest.mark.parametrize("draw", [encoders.random_signs, encoders.random_subsampling])
@pytest.mark.parametrize("name", ["none", "dct", "wavelet"])
def test_errors_under_any_encoder_are_those_of_plain_decodes(draw, name):
    rng, rows = np.random.default_rng(1), np.array([1, 5, 6, 12, 23])
    Phi = Transform(name, (24,), "haar").coefficients(draw(rng, 23, 24))
    Phi[5] = 3 * Phi[1]
    x = rng.standard_cauchy(24) * (np.arange(24) % 5 > 0)
    order = np.argsort(-np.abs(x))[: np.count_nonzero(x)]

    def error(decoder, m, *support):
        return ((decoder(Phi[:m], Phi[:m] @ x, *support) - x) ** 2).sum() / (x @ x)

    found = encoders.least_squares_errors(encoders.orthonormal_rows(Phi), x, rows)
    assert found == pytest.approx([error(least_squares_decoder, m) for m in rows])
    best = [min(error(oracle_decoder, m, order[:k]) for k in range(m + 1)) for m in rows]
    assert encoders.oracle_errors(Phi, x, rows) == pytest.approx(best, abs=1e-4)
