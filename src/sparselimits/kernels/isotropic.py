"""The trials of the thesis's Figure 4.1: denoising with the best single atom of a random frame.

The signal is x = √N φ₀, where φ₀ is the first of M unit atoms, and the observation is y = x + σd,
where d is Gaussian noise. The estimate is the projection of y on the atom closest to it in angle.

For every σ, y lies in the plane of x and d. So all that matters of an atom is its shadow, which is
its projection on that plane. For an atom that is uniform on the sphere, the shadow's direction is
uniform, and its length r has P(length > r) = (1 − r²)^((N − 2)/2).

The cosine between an atom and y is at most the length of the atom's shadow. We therefore draw the
shadows from the longest down, and stop at the first that is too short to win at any σ. The outcome
has exactly the distribution that drawing all M atoms would give, but takes only a few of them.
"""

import math

import numpy as np

from sparselimits.kernels.jit import kernel
from sparselimits.numerics.arrays import Floats


@kernel
def simulate(
    rng: np.random.Generator,
    N: int,
    M: int,
    noise: Floats,
    sigmas: Floats,
    outcomes: Floats,
    size: int,
) -> None:
    """Fill `outcomes[:, size]`. In the plane, the first coordinate is the one along x.

    noise      trials × 2: the coordinates of d in the plane
    sigmas     the noise levels
    outcomes   trials × sizes × 2 × sigmas: 1 if the wrong atom was chosen, and ‖x − x̂‖² / (Nσ²)
    """
    levels = sigmas.size
    # At each σ: the unit vector (u, v) along y, the best cosine so far, and that atom's shadow.
    u, v, best = np.empty(levels), np.empty(levels), np.empty(levels)
    best_p, best_q = np.empty(levels), np.empty(levels)
    for trial in range(len(noise)):
        along, across = noise[trial, 0], noise[trial, 1]
        for i in range(levels):
            y_along, y_across = math.sqrt(N) + sigmas[i] * along, sigmas[i] * across
            shrink = 1 / math.sqrt(y_along**2 + y_across**2)
            u[i], v[i] = y_along * shrink, y_across * shrink
            best[i], best_p[i], best_q[i] = abs(u[i]), 1.0, 0.0

        log_shorter = 0.0  # the logarithm of the chance that a shadow is shorter than the last one
        for undrawn in range(M - 1, 0, -1):
            # The largest of n uniform numbers is distributed as the nth root of one of them.
            log_shorter += math.log(1 - rng.random()) / undrawn
            length = 1.0 if N == 2 else math.sqrt(1 - (-math.expm1(log_shorter)) ** (2 / (N - 2)))
            angle = math.pi * rng.random()
            p, q = length * math.cos(angle), length * math.sin(angle)
            still_open = 0
            for i in range(levels):
                still_open += length > best[i]
                cosine = abs(p * u[i] + q * v[i])
                is_better = cosine > best[i]
                best[i] = cosine if is_better else best[i]
                best_p[i] = p if is_better else best_p[i]
                best_q[i] = q if is_better else best_q[i]
            if not still_open:
                break

        for i in range(levels):
            # The error has two orthogonal parts: the part of x across the chosen atom, and the
            # noise along that atom.
            missed = N * (1 - best_p[i] ** 2) / sigmas[i] ** 2
            admitted = (best_p[i] * along + best_q[i] * across) ** 2
            outcomes[trial, size, 0, i] = best[i] > abs(u[i])
            outcomes[trial, size, 1, i] = (missed + admitted) / N
