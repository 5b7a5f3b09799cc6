"""Simulation of the model in section 4.1 for K = 1: a new random dictionary in every trial."""

import math

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import ArrayLike

from sparselimits.kernels.jit import inner, kernel
from sparselimits.kernels.vectors import (
    WIDTH,
    aligned_zeros,
    argmax,
    doubles,
    flags,
    load,
    load_unpadded,
    maximum,
    store,
    where,
)
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.numerics.normals import standard_normal

_DRAWS_AT_ONCE = 100_000  # so that they are still in the cache when they are used


def one_atom_trials(
    rng: np.random.Generator, sizes: ArrayLike, gammas: Floats, count: int
) -> Floats:
    """count × len(sizes) × 2 × len(gammas): a wrong choice of atom, and ‖x − x̂‖² / (Nσ²).

    Their means are p_err (4.2) and E_MSE (4.3). In a trial, each size (N, M) takes the first N rows
    and M columns of one Gaussian matrix, and one noise direction serves every SNR γ.
    """
    sizes = np.array(sizes, dtype=np.int64)
    outcomes = np.empty((count, len(sizes), 2, gammas.size))
    lengths, sigmas = _row_lengths(sizes), 1 / np.sqrt(gammas)
    per_trial = int(lengths.sum()) + lengths.size
    together = max(_DRAWS_AT_ONCE // per_trial, 1)
    for first in range(0, count, together):
        part = outcomes[first : first + together]
        draws = standard_normal(rng, (len(part), per_trial))
        _simulate(draws, sizes, lengths, sigmas, sigmas.min(), sigmas.max(), part)
    return outcomes


def _row_lengths(sizes: Integers) -> Integers:
    """How much of each row of the Gaussian matrix some size uses."""
    N, M = sizes.T
    return np.array([M[row < N].max() for row in range(N.max())])


def warm_up() -> None:
    one_atom_trials(np.random.Generator(np.random.SFC64(0)), [(2, 2)], np.ones(1), 1)


@kernel
def _simulate(
    draws: Floats,
    sizes: Integers,
    lengths: Integers,
    sigmas: Floats,
    low: float,
    high: float,
    outcomes: Floats,
) -> None:
    """Sum, row by row, each atom's products with atom 0, with the noise and with itself.

    A trial's draws hold, for each row, the entry of the noise and then those of the atoms.
    """
    sums, lines = aligned_zeros(np.float64, 3, lengths[0]), aligned_zeros(np.float64, 3, lengths[0])
    a, b, scores, results = lines[0], lines[1], lines[2], aligned_zeros(np.float64, 2, sigmas.size)
    for trial in range(len(draws)):
        start = 0
        for n in range(lengths.size):
            end = start + 1 + lengths[n]
            _add_row(sums, draws[trial, start + 1 : end], draws[trial, start], n == 0)
            start = end
            for size in range(len(sizes)):
                N, M = sizes[size, 0], sizes[size, 1]
                if n + 1 == N:
                    _correlate(sums, N, M, a, b)
                    contenders = _keep_contenders(a, b, M, low, high, scores)
                    _denoise(a, b, N, contenders, sigmas, results)
                    for quantity in range(2):
                        for point in range(sigmas.size):
                            outcomes[trial, size, quantity, point] = results[quantity, point]


@inner
def _add_row(sums: Floats, row: Floats, noise_entry: float, first: bool) -> None:
    signal_entry, kept = row[0], 0.0 if first else 1.0
    for c in range(0, row.size, WIDTH):
        entries = load_unpadded(row, c)
        store(sums, 0, c, kept * load(sums, 0, c) + entries * signal_entry)
        store(sums, 1, c, kept * load(sums, 1, c) + entries * noise_entry)
        store(sums, 2, c, kept * load(sums, 2, c) + entries * entries)


@inner
def _correlate(sums: Floats, N: int, M: int, a: Floats, b: Floats) -> None:
    """With x = √N φ₀, unit atom j correlates with y = x + σd as a_j + σ b_j."""
    stretch = math.sqrt(N / sums[2, 0])
    for c in range(0, M, WIDTH):
        squares = load_unpadded(sums[2, :M], c)
        shrink = where(squares > 0, 1 / math.sqrt(squares), 0)
        store(a, c, load(sums, 0, c) * shrink * stretch)
        store(b, c, load(sums, 1, c) * shrink)


@inner
def _keep_contenders(a: Floats, b: Floats, M: int, low: float, high: float, scores: Floats) -> int:
    """Move the atoms that might win for some σ in [low, high] to the front, and count them.

    The winner is at least as high as two lines: the true atom's, and that of the winner at
    `high`. Since |a + σb| is convex in σ, an atom that is under both at the two ends and at their
    crossing is under them throughout. Only a few are not.
    """
    for c in range(0, M, WIDTH):
        store(scores, c, abs(load(a, c) + high * load(b, c)))
    rival = argmax(scores, M)
    sign = 1.0 if a[rival] + high * b[rival] > 0 else -1.0
    gain = sign * b[rival] - b[0]
    crossing = min(max((a[0] - sign * a[rival]) / gain, low), high) if gain > 0 else low
    at_low = max(a[0] + low * b[0], sign * (a[rival] + low * b[rival]))
    at_crossing = max(a[0] + crossing * b[0], sign * (a[rival] + crossing * b[rival]))
    for c in range(0, M, WIDTH):
        lead_at_low = abs(load(a, c) + low * load(b, c)) - at_low
        store(
            scores, c, maximum(lead_at_low, abs(load(a, c) + crossing * load(b, c)) - at_crossing)
        )
    scores[0], scores[rival], count = 1.0, 1.0, 0
    for c in range(0, M, WIDTH):
        found = flags(load(scores, c) > 0)
        while found:
            j = c + trailing_zeros(found)
            found &= found - 1  # clears that lane's bit
            a[count], b[count] = a[j], b[j]
            count += j < M  # a lane past M is padding
    return count


@inner
def _denoise(a: Floats, b: Floats, N: int, atoms: int, sigmas: Floats, results: Floats) -> None:
    """At each σ, choose the atom that correlates most with y, and write the two outcomes."""
    for c in range(0, sigmas.size, WIDTH):
        sigma = load_unpadded(sigmas, c)
        most, wrong = abs(a[0] + sigma * b[0]), doubles(0)
        # x − x̂ has a part across the chosen atom, and the noise along it.
        across, along = doubles(0), doubles(b[0])
        for j in range(1, atoms):
            correlation = abs(a[j] + sigma * b[j])
            better, most = correlation > most, maximum(correlation, most)
            wrong = where(better, doubles(1), wrong)
            across = where(better, doubles(N - a[j] * a[j]), across)
            along = where(better, doubles(b[j]), along)
        store(results, 0, c, wrong)
        store(results, 1, c, (across / (sigma * sigma) + along * along) / N)
