"""The trials of the thesis's Figure 4.1: denoising with the best single atom of a random frame.

The signal is x = √N φ₀, where φ₀ is the first of M unit atoms, and the observation is y = x + σd,
where d is Gaussian noise. Atom j then correlates with y as a_j + σ b_j, with a_j = φ_jᵀx and
b_j = φ_jᵀd. The estimate is the projection of y on the atom whose correlation is largest in
magnitude. So a and b decide the outcome at every σ, and the atoms are never stored.
"""

import math

import numpy as np

from sparselimits.kernels.jit import inner, kernel
from sparselimits.kernels.vectors import (
    WIDTH,
    aligned_zeros,
    argmax,
    doubles,
    first_lane,
    flags,
    lanes,
    load,
    load_unpadded,
    maximum,
    store,
    where,
)
from sparselimits.numerics.arrays import Floats, Integers


@kernel
def simulate(
    draws: Floats,
    sizes: Integers,
    starts: Integers,
    sigmas: Floats,
    low: float,
    high: float,
    outcomes: Floats,
) -> None:
    """Fill `outcomes` for each trial, frame size and noise level.

    draws      trials × numbers: Gaussian draws. For each coordinate n in turn, a trial has one
               entry of d, and then one entry of each atom that some size needs there.
    sizes      sizes × 2: the pairs (N, M). Each takes the first N coordinates of the first M atoms.
    starts     where each coordinate begins in a trial's draws, and lastly where they end
    sigmas     the noise levels, of which `low` is the least and `high` the greatest
    outcomes   trials × sizes × 2 × sigmas: 1 if the wrong atom was chosen, and ‖x − x̂‖² / (Nσ²)
    """
    lines = aligned_zeros(np.float64, 3, starts[1])
    a, b, scores, results = lines[0], lines[1], lines[2], aligned_zeros(np.float64, 2, sigmas.size)
    for trial in range(len(draws)):
        for size in range(len(sizes)):
            N, M = sizes[size, 0], sizes[size, 1]
            _correlate(draws[trial], starts[:N], M, a, b)
            contenders = _keep_contenders(a, b, M, low, high, scores)
            _denoise(a, b, N, contenders, sigmas, results)
            for quantity in range(2):
                for point in range(sigmas.size):
                    outcomes[trial, size, quantity, point] = results[quantity, point]


@inner
def _correlate(draws: Floats, starts: Integers, M: int, a: Floats, b: Floats) -> None:
    """Fill a and b for the first M atoms of a trial, on the coordinates that `starts` locates."""
    first_squared = 0.0
    for start in starts:
        first_squared += draws[start + 1] * draws[start + 1]
    stretch = math.sqrt(starts.size / first_squared)  # This takes atom 0, as drawn, to x.
    for c in range(0, M, WIDTH):
        with_first, with_noise, squares = doubles(0), doubles(0), doubles(0)
        for n in range(starts.size):
            start = np.uint64(starts[n])
            entries = load_unpadded(draws, starts[n] + 1 + c)
            with_noise += entries * draws[start]
            with_first += entries * draws[start + np.uint64(1)]
            squares += entries * entries
        is_atom = (M - c > lanes()) & (squares > 0)  # Lanes past M have read other draws.
        shrink = where(is_atom, 1 / math.sqrt(squares), 0)
        store(a, c, with_first * shrink * stretch)
        store(b, c, with_noise * shrink)


@inner
def _keep_contenders(a: Floats, b: Floats, M: int, low: float, high: float, scores: Floats) -> int:
    """Move the atoms that might win for some σ in [low, high] to the front, and count them.

    As a function of σ, the winning correlation is at least as high as two straight lines: that of
    the true atom, and that of its rival, the winner at σ = `high`. Since |a_j + σ b_j| is convex in
    σ, an atom that lies under the higher line at `low`, at `high` and where the lines cross lies
    under it throughout, and can never win. Only a few atoms pass this test.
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
            j = c + first_lane(found)
            found &= found - 1
            a[count], b[count] = a[j], b[j]
            count += j < M  # A lane past M is padding.
    return count


@inner
def _denoise(a: Floats, b: Floats, N: int, atoms: int, sigmas: Floats, results: Floats) -> None:
    """At each σ, choose the best of the first `atoms`, and fill `results`, which is 2 × sigmas."""
    for c in range(0, sigmas.size, WIDTH):
        sigma = load_unpadded(sigmas, c)
        most, wrong = abs(a[0] + sigma * b[0]), doubles(0)
        # The error x − x̂ has two orthogonal parts: the part of x across the chosen atom, whose
        # squared length is N − a_j², and the noise along that atom, σ b_j.
        across, along = doubles(0), doubles(b[0])
        for j in range(1, atoms):
            correlation = abs(a[j] + sigma * b[j])
            better, most = correlation > most, maximum(correlation, most)
            wrong = where(better, doubles(1), wrong)
            across = where(better, doubles(N - a[j] * a[j]), across)
            along = where(better, doubles(b[j]), along)
        store(results, 0, c, wrong)
        store(results, 1, c, (across / (sigma * sigma) + along * along) / N)
