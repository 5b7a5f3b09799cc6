"""The rate-distortion bounds of the thesis's chapter 3, for any dictionary, over σ²."""

from math import comb, log2

from sparselimits.numerics.arrays import real_number, whole_number


def subspace_bits(N: int, M: int, K: int) -> float:
    """log₂ J, with J = (M choose K): the most that the entropy of the chosen subspace can be."""
    K = whole_number("K", K, 1, whole_number("N", N, 2) - 1)
    return log2(comb(whole_number("M", M, K), K))


def rate_constant(N: int, M: int, K: int, entropy: float | None = None) -> float:
    """c₂ of Theorem 2 for an entropy H(T) in bits or, without one, c₁ of Theorem 1."""
    most = subspace_bits(N, M, K)
    if entropy is not None and real_number("entropy", entropy) < 0:
        raise ValueError(f"entropy must not be negative, but is {entropy}")
    bits = most if entropy is None else min(entropy, most)
    return 2 ** (-2 * bits / (N - K)) * (K / N) ** (K / (N - K))


def approximation_bound(
    N: int, M: int, K: int, *, zero_mean: bool = False, entropy: float | None = None
) -> float:
    """A lower bound on E‖v − v̂‖² / (Nσ²) for Gaussian v: (3.1), or with an entropy (3.3).

    `zero_mean` gives (3.2) and (3.4) with the denominator 1 − cK/N that their proof ends on. As
    printed, with 1 − c, they are false.
    """
    c = rate_constant(N, M, K, entropy)
    if zero_mean not in (True, False):
        raise ValueError(f"zero_mean must be True or False, not {zero_mean!r}")
    return c * (1 - K / N) / (1 - c * K / N if zero_mean else 1)


def low_snr_bound(N: int, M: int, K: int, *, entropy: float | None = None) -> float:
    """An upper bound on the denoising MSE / σ² at x = 0, equation (3.6)."""
    return 1 - approximation_bound(N, M, K, entropy=entropy)
