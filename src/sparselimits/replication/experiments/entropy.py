"""The two quantities in the thesis's Theorem 2, simulated together.

The first is the error of the best K-term approximation v̂ of a Gaussian vector v. The second is the
entropy H(T), where T is the set of K atoms that this approximation chooses.
"""

from collections import Counter
from functools import cache
from math import comb

import numpy as np

from sparselimits.denoising.search import approximate_in
from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.montecarlo import Case, batch_for, stream

ERROR, ENTROPY = range(2)  # the two outcomes of a trial.


def entropy_case(
    name: str, frame: Floats, K: int, trials: int, seed: int, mean: Floats | float = 0.0
) -> Case:
    """Make a case whose trials give ‖v − v̂‖²/N and −log₂ q(T), for v ~ N(mean, I).

    `frame` is N × M, with an atom in each column. The distribution q holds the frequencies of T in
    a separate pilot run, with one added to every count. Whatever q is, the mean of −log₂ q(T) is at
    least H(T), so the bound that it gives is valid however few the trials. The entropy of the
    observed frequencies would be too small when there are many subspaces, and give a false bound.
    """
    N, M = frame.shape
    batch, subsets = batch_for(N), comb(M, K)
    pilot_trials = min(5 * trials, 200_000)

    def approximate(rng: np.random.Generator, count: int) -> tuple[Floats, Floats, list[bytes]]:
        v = mean + rng.standard_normal((count, N))
        estimate, support = approximate_in(frame, v, K)
        return v, estimate, [subset.tobytes() for subset in support]

    @cache
    def pilot() -> Counter[bytes]:
        rng, counts = stream(seed, f"pilot of {name}"), Counter[bytes]()
        for done in range(0, pilot_trials, batch):
            counts.update(approximate(rng, min(batch, pilot_trials - done))[2])
        return counts

    def draw(rng: np.random.Generator, count: int) -> Floats:
        v, estimate, chosen = approximate(rng, count)
        q = (np.array([pilot()[subset] for subset in chosen]) + 1) / (pilot_trials + subsets)
        return np.column_stack([((v - estimate) ** 2).mean(axis=1), -np.log2(q)])

    return Case(name, trials, batch, draw)
