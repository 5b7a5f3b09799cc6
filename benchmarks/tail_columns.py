"""How often `tail_exponent_of` names the wrong column of Table 1, on sources whose tail is known.

python benchmarks/tail_columns.py [samples of each source and size]
"""

import sys
from collections import Counter

import numpy as np

from sparselimits.compressibility import (
    Empirical,
    GeneralizedGaussian,
    PowerTail,
    Regime,
    tail_exponent_of,
)

SIZES = (1000, 10_000, 100_000)


def mixture(share, factor):
    return lambda rng, n: rng.standard_normal(n) * np.where(rng.random(n) < share, factor, 1)


# For each group, its sources: the true tail exponent s, and a function of (rng, n).
BATTERY = {
    "Cauchy": [(2, lambda rng, n: rng.standard_cauchy(n))],
    "Student, ν = 1.5, 3, 6, 10": [
        (nu + 1, lambda rng, n, nu=nu: rng.standard_t(nu, n)) for nu in (1.5, 3, 6, 10)
    ],
    "Pareto, s = 1.5, 2.5, 4, 7": [
        (s, lambda rng, n, s=s: 1 + rng.pareto(s - 1, n)) for s in (1.5, 2.5, 4, 7)
    ],
    "`PowerTail(1, s)`, s = 2, 2.69, 4, 7": [(s, PowerTail(1, s).sample) for s in (2, 2.69, 4, 7)],
    "Student × 10, rounded, ν = 1, 3": [
        (nu + 1, lambda rng, n, nu=nu: np.round(10 * rng.standard_t(nu, n))) for nu in (1, 3)
    ],
    "Generalized Gaussian, τ = 0.2, 0.5, 1, 2": [
        (np.inf, GeneralizedGaussian(tau).sample) for tau in (0.2, 0.5, 1, 2)
    ],
    "Lognormal, σ = 0.5, 1, 2, 3": [
        (np.inf, lambda rng, n, sigma=sigma: rng.lognormal(0, sigma, n)) for sigma in (0.5, 1, 2, 3)
    ],
    "Gaussian, 0.1%, 1% or 10% of it × 5 or × 100": [
        (np.inf, mixture(share, factor)) for share in (0.001, 0.01, 0.1) for factor in (5, 100)
    ],
    "Uniform, Poisson, Cauchy clipped at 100": [
        (np.inf, lambda rng, n: rng.random(n)),
        (np.inf, lambda rng, n: rng.poisson(2, n)),
        (np.inf, lambda rng, n: rng.standard_cauchy(n).clip(-100, 100)),
    ],
}


def verdicts(sources, n, repeats):
    counts = Counter()
    for index, (s, draw) in enumerate(sources):
        rng = np.random.default_rng([n, index])
        for _ in range(repeats):
            regime = tail_exponent_of(Empirical(draw(rng, n))).regime
            counts["right" if regime == Regime.of(s) else "wrong" if regime else "undecided"] += 1
    return counts


def cell(counts):
    return f"{counts['right'] / counts.total():.0%} / {counts['wrong'] / counts.total():.1%}"


def main(repeats=200):
    print("| Right / wrong |", *(f"n = {n:,} |" for n in SIZES))
    print("|---" * (len(SIZES) + 1) + "|")
    totals = [Counter() for _ in SIZES]
    for group, sources in BATTERY.items():
        found = [verdicts(sources, n, repeats) for n in SIZES]
        totals = [total + counts for total, counts in zip(totals, found, strict=True)]
        print(f"| {group} |", *(f"{cell(counts)} |" for counts in found), flush=True)
    print("| All |", *(f"{cell(counts)} |" for counts in totals))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
