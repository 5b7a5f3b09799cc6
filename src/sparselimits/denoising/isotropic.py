"""Simulation of the model in section 4.1 for K = 1: a new random dictionary in every trial."""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.numerics.jit import allocating, kernel


def one_atom_trials(
    rng: np.random.Generator, sizes: ArrayLike, gammas: Floats, count: int
) -> Floats:
    """count × len(sizes) × 2 × len(gammas): a wrong choice of atom, and ‖x − x̂‖² / (Nσ²).

    Their means are p_err (4.2) and E_MSE (4.3). In a trial, each size (N, M) takes the first N rows
    and M columns of one Gaussian matrix, and one noise direction serves every SNR γ.
    """
    sizes = np.array(sizes, dtype=np.int64)
    outcomes = np.empty((count, len(sizes), 2, gammas.size))
    _simulate(rng, sizes, row_lengths(sizes), 1 / np.sqrt(gammas), outcomes)
    return outcomes


def row_lengths(sizes: Integers) -> Integers:
    """How much of each row of the Gaussian matrix some size uses."""
    N, M = sizes.T
    return np.array([M[row < N].max() for row in range(N.max())])


def warm_up() -> None:
    one_atom_trials(np.random.default_rng(0), [(2, 2)], np.ones(1), 1)


@kernel
def _simulate(
    rng: np.random.Generator, sizes: Integers, lengths: Integers, sigmas: Floats, outcomes: Floats
) -> None:
    """Sum, row by row, each atom's products with atom 0, with the noise and with itself."""
    sums, work = np.empty((3, lengths[0])), np.empty((3, lengths[0]))
    with_signal, with_noise, squares, row = sums[0], sums[1], sums[2], work[0]
    for trial in range(outcomes.shape[0]):
        for j in range(lengths[0]):
            with_signal[j] = with_noise[j] = squares[j] = 0.0
        for n in range(lengths.size):
            noise_entry = rng.standard_normal()
            for j in range(lengths[n]):
                row[j] = rng.standard_normal()
            signal_entry = row[0]
            for j in range(lengths[n]):
                with_signal[j] += row[j] * signal_entry
                with_noise[j] += row[j] * noise_entry
                squares[j] += row[j] * row[j]
            for size in range(len(sizes)):
                if sizes[size, 0] == n + 1:
                    _denoise(n + 1, sizes[size, 1], sums, sigmas, work, outcomes[trial, size])


@allocating
def _denoise(N: int, M: int, sums: Floats, sigmas: Floats, work: Floats, outcomes: Floats) -> None:
    """With x = √N φ₀, unit atom j correlates with y = x + σd as a_j + σ b_j."""
    a, b, stretch = work[0, :M], work[1, :M], np.sqrt(N / sums[2, 0])
    for j in range(M):
        shrink = 1 / np.sqrt(sums[2, j])
        a[j], b[j] = sums[0, j] * shrink * stretch, sums[1, j] * shrink
    faintest = loudest = sigmas[0]
    for sigma in sigmas:
        faintest, loudest = min(faintest, sigma), max(loudest, sigma)
    contenders = _keep_contenders(a, b, faintest, loudest, work[2])
    for point in range(sigmas.size):
        sigma, chosen, most = sigmas[point], 0, 0.0
        for j in range(contenders):
            if abs(a[j] + sigma * b[j]) > most:
                chosen, most = j, abs(a[j] + sigma * b[j])
        # x − x̂ has a part across the chosen atom, and the noise along it.
        missed = (N - a[chosen] * a[chosen]) / (sigma * sigma) if chosen else 0.0
        outcomes[0, point] = chosen != 0
        outcomes[1, point] = (missed + b[chosen] * b[chosen]) / N


@allocating
def _keep_contenders(a: Floats, b: Floats, low: float, high: float, lead: Floats) -> int:
    """Move the atoms that might win for some σ in [low, high] to the front, and count them.

    The winner is at least as high as two lines: the true atom's, and that of the winner at
    `high`. Since |a + σb| is convex in σ, an atom that is under both at the two ends and at their
    crossing is under them throughout. Only a few are not.
    """
    rival, most = 0, 0.0
    for j in range(a.size):
        if abs(a[j] + high * b[j]) > most:
            rival, most = j, abs(a[j] + high * b[j])
    sign = 1.0 if a[rival] + high * b[rival] > 0 else -1.0
    gain = sign * b[rival] - b[0]
    crossing = min(max((a[0] - sign * a[rival]) / gain, low), high) if gain > 0 else low
    at_low = max(a[0] + low * b[0], sign * (a[rival] + low * b[rival]))
    at_crossing = max(a[0] + crossing * b[0], sign * (a[rival] + crossing * b[rival]))
    for j in range(a.size):
        lead[j] = max(abs(a[j] + low * b[j]) - at_low, abs(a[j] + crossing * b[j]) - at_crossing)
    lead[rival], count = 1.0, 1
    for j in range(1, a.size):
        if lead[j] > 0:
            a[count], b[count] = a[j], b[j]
            count += 1
    return count
