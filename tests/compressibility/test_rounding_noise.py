"""What is rounding noise in Φ or y must not bind, and what is only small must."""

import numpy as np
import pytest
import scipy.linalg
from reference import highs_norm

from sparselimits.compressibility import (
    InfeasibleError,
    basis_pursuit,
    basis_pursuit_denoise,
    basis_pursuit_sweep,
    least_squares_decoder,
    oracle_decoder,
    reweighted_l1_decoder,
)


def stacked(values):
    return np.concatenate([values.real, values.imag])


def exponentials(frequencies, N, dtype):
    phases = np.outer(frequencies, np.arange(N)).astype(dtype) * dtype(2 * np.pi / N)
    return np.exp(-1j * phases)


FOURIER = {
    "scipy": lambda frequencies, N: scipy.linalg.dft(N)[frequencies],
    "exp": lambda frequencies, N: exponentials(frequencies, N, np.float64),
    "rounded to float32": lambda frequencies, N: scipy.linalg.dft(N)[frequencies].astype("F"),
    "exp in float32": lambda frequencies, N: exponentials(frequencies, N, np.float32),
}


def exact_fourier(frequencies, N):
    return stacked(np.exp(-2j * np.pi * (np.outer(frequencies, np.arange(N)) % N) / N)).round(14)


def sparse_signal(rng, N, K):
    return rng.permutation(np.append(rng.normal(size=K), np.zeros(N - K)))


def test_a_spike_from_three_frequencies():
    x = np.eye(8)[1]
    Phi, y = stacked(scipy.linalg.dft(8)[[1, 2, 4]]), stacked(np.fft.fft(x)[[1, 2, 4]])
    assert basis_pursuit(Phi, y) == pytest.approx(x, abs=1e-12)
    assert reweighted_l1_decoder(Phi, y) == pytest.approx(x, abs=1e-12)


@pytest.mark.parametrize("kind", FOURIER)
def test_partial_fourier(kind):
    """Frequency N/2 gives a row of noise, and k with N − k gives rows that differ by noise."""
    for seed in range(12):
        rng = np.random.default_rng(seed)
        N = rng.choice([8, 16, 32, 64])
        frequencies = rng.permutation(np.union1d(rng.integers(N, size=N // 3), N // 2))
        x, scale = sparse_signal(rng, N, rng.integers(1, N // 2)), 10.0 ** rng.integers(-20, 20)
        Phi, exact = stacked(FOURIER[kind](frequencies, N)), exact_fourier(frequencies, N)
        y = stacked(np.fft.fft(x)[frequencies]).astype(Phi.dtype)
        tolerance = 1e-7 if Phi.dtype == float else 1e-3
        rows = [len(y) // 2, len(y) - 1, len(y)]
        scaled = Phi * float(scale), y * float(scale)
        answers = [*basis_pursuit_sweep(*scaled, rows), basis_pursuit(*scaled)]
        for m, found in zip([*rows, len(y)], answers, strict=True):
            assert exact[:m] @ found == pytest.approx(y[:m], abs=tolerance)
            best = highs_norm(exact[:m], exact[:m] @ x)
            assert np.abs(found).sum() == pytest.approx(best, rel=tolerance)
        shortest = np.linalg.pinv(exact, rtol=1e-9) @ exact @ x
        assert least_squares_decoder(*scaled) == pytest.approx(shortest, abs=tolerance)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_column_of_noise_is_not_used(dtype):
    rng = np.random.default_rng(0)
    Phi = np.sin(np.pi * np.outer(np.arange(1, 13), [1, 2, 16, 3]) / 16).astype(dtype)
    x = np.array([1, -2, 0, 3])
    y = (Phi @ x).astype(dtype)
    for decoder in (basis_pursuit, least_squares_decoder, reweighted_l1_decoder):
        assert decoder(Phi, y) == pytest.approx(x, abs=1e-5)
    assert not oracle_decoder(Phi, y, [2]).any()
    with pytest.raises(InfeasibleError, match="column 2 counts as 0"):
        basis_pursuit(Phi[:4], rng.normal(size=4))


def test_a_row_of_noise_cannot_explain_a_measurement():
    with pytest.raises(InfeasibleError, match="row 1 counts as 0"):
        basis_pursuit([[1, 2, 3], [1e-16, -2e-16, 0]], [1, 1e-3])


@pytest.mark.parametrize(
    ("dtype", "scales"),
    [
        (np.float64, [1] * 19 + [1e-12]),
        (np.float64, [1e12] + [1] * 19),
        (np.float64, np.geomspace(1e-40, 1e40, 20)),
        (np.float32, [1] * 10 + [1e-4] * 10),
        (np.float32, np.geomspace(1e-8, 1e8, 20)),
    ],
)
def test_small_rows_and_columns_still_count(dtype, scales):
    rng = np.random.default_rng(0)
    Phi, y, scales = rng.normal(size=(20, 48)), rng.normal(size=20), np.array(scales)
    by_row = (Phi * scales[:, None]).astype(dtype), (y * scales).astype(dtype)
    assert basis_pursuit(*by_row) == pytest.approx(basis_pursuit(Phi, y), abs=1e-4)
    x = basis_pursuit((Phi[:, :20] * scales).astype(dtype), y.astype(dtype))
    assert x * scales == pytest.approx(np.linalg.solve(Phi[:, :20], y), abs=1e-3)


@pytest.mark.parametrize("scale", [1e-4, 1e-6, 1e-10])
@pytest.mark.parametrize("small", [1, 50])
def test_small_rows_of_float32_count_beyond_any_gap(scale, small):
    rng = np.random.default_rng(0)
    Phi, scales = rng.normal(size=(80, 512)), np.append(np.ones(80 - small), [scale] * small)
    for x in (sparse_signal(rng, 512, 10), rng.normal(size=512)):
        y, support = Phi @ x, range(60)
        scaled = np.float32(Phi * scales[:, None]), np.float32(y * scales)
        for decoder in (
            basis_pursuit,
            reweighted_l1_decoder,
            least_squares_decoder,
            lambda Phi, y: basis_pursuit_sweep(Phi, y, [40, 80])[1],
            lambda Phi, y: basis_pursuit_denoise(Phi, y, 0),
        ):
            assert decoder(*scaled) == pytest.approx(decoder(Phi, y), abs=2e-3)
    x[60:] = 0
    found = oracle_decoder(scaled[0], np.float32(Phi @ x * scales), support)
    assert found == pytest.approx(x, abs=2e-3)


@pytest.mark.parametrize("scale", [1e-5, 1e-9])
def test_small_columns_of_float32_count_if_y_needs_them(scale):
    rng = np.random.default_rng(0)
    Phi, u, scales = rng.normal(size=(300, 20)), rng.normal(size=20), np.repeat([1, scale], 10)
    for decoder in (basis_pursuit, least_squares_decoder):
        x = decoder(np.float32(Phi * scales), np.float32(Phi @ u))
        assert x * scales == pytest.approx(u, abs=1e-4)


@pytest.mark.parametrize("N", [64, 256, 1024])
def test_a_nyquist_row_in_float32_does_no_harm_however_y_was_made(N):
    rng = np.random.default_rng(0)
    frequencies, x = np.append(rng.permutation(N // 2)[:24], N // 2), sparse_signal(rng, N, 3)
    Phi = stacked(exponentials(frequencies, N, np.float32))
    for y in (Phi @ np.float32(x), np.float32(stacked(np.fft.fft(x)[frequencies]))):
        assert basis_pursuit(Phi, y) == pytest.approx(x, abs=2e-3)
    noisy = np.float32(y + 1e-5 * rng.normal(size=y.size))
    assert basis_pursuit(Phi, noisy) == pytest.approx(x, abs=2e-3)
    turn = np.float32(np.linalg.qr(rng.normal(size=(N, N)))[0])
    noisy = np.float32(y + 0.1 * rng.normal(size=y.size))
    noisy[-1] = 0.1
    shortest = np.linalg.pinv(exact_fourier(frequencies, N) @ turn, rtol=1e-9) @ noisy
    assert least_squares_decoder(Phi @ turn, noisy) == pytest.approx(shortest, abs=1e-3)


def test_small_rows_that_may_be_noise_among_real_ones_are_named():
    rng = np.random.default_rng(0)
    Phi, y = rng.normal(size=(20, 300)), np.append(rng.normal(size=19), 0)
    scales = np.repeat([1, 1e-5], 10)
    with pytest.raises(ValueError, match=r"rows \[19\] of Phi"):
        basis_pursuit(np.float32(Phi * scales[:, None]), np.float32(y * scales))


def test_least_squares_keeps_small_rows_of_float32():
    rng = np.random.default_rng(0)
    Phi, y, scales = rng.normal(size=(20, 48)), rng.normal(size=20), np.geomspace(1, 1e-8, 20)
    x = least_squares_decoder(np.float32(Phi * scales[:, None]), np.float32(y * scales))
    assert x == pytest.approx(np.linalg.pinv(Phi) @ y, abs=1e-5)


@pytest.mark.parametrize("types", ["ff", "fd", "df", "ee"])
def test_a_tall_system_is_judged_by_its_precision(types):
    rng = np.random.default_rng(0)
    Phi, x = rng.normal(size=(60, 20)), rng.normal(size=20)
    coarsest = max(float(np.finfo(code).eps) for code in types)
    rounded, y = Phi.astype(types[0]), Phi @ x
    assert basis_pursuit(rounded, y.astype(types[1])) == pytest.approx(x, abs=10 * coarsest)
    y[0] += 1000 * coarsest * np.abs(y).max()
    with pytest.raises(InfeasibleError):
        basis_pursuit(rounded, y.astype(types[1]))


def test_rank_is_judged_by_precision():
    for seed in range(10):
        rng = np.random.default_rng(seed)
        mixing, Phi = rng.normal(size=(12, 8)), rng.normal(size=(8, 30))
        y = Phi @ rng.laplace(size=30)
        mixed = np.float32(mixing @ Phi)
        x = basis_pursuit(mixed, np.float32(mixing @ y))
        assert np.abs(x).sum() == pytest.approx(highs_norm(Phi, y), rel=1e-5)
        with pytest.raises(InfeasibleError, match="rank 8"):
            basis_pursuit(mixed, np.float32(rng.normal(size=12)))


def test_an_answer_that_rounding_keeps_from_fitting_y_is_refused():
    """Φ is within 1e-12 or so of rank 3, so only a huge x can give a y that is drawn freely."""
    misses, refused = [], 0
    for seed in range(200):
        rng = np.random.default_rng(seed)
        Phi = rng.normal(size=(12, 3)) @ rng.normal(size=(3, 20))
        Phi += 10 ** -rng.uniform(9, 13) * rng.normal(size=Phi.shape)
        Phi /= np.abs(Phi).max(axis=1, keepdims=True)
        y = rng.normal(size=12)
        try:
            misses.append(np.abs(Phi @ basis_pursuit(Phi, y) - y).max() / np.abs(y).max())
        except ArithmeticError:
            refused += 1
        except InfeasibleError:
            continue
    assert len(misses) > 50
    assert refused > 0
    assert max(misses) < 3e-3  # Rounding moves this test's own residual, too.
