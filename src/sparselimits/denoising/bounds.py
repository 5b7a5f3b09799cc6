"""The rate-distortion bounds of the thesis's chapter 3, which hold for any dictionary."""

from math import comb, log2

from sparselimits.numerics.arrays import real_number, whole_number


def subspace_bits(N: int, M: int, K: int) -> float:
    """Return log₂ J, where J = (M choose K) is the number of ways to choose K atoms."""
    K = whole_number("K", K, 1, whole_number("N", N, 2) - 1)
    return log2(comb(whole_number("M", M, K), K))


def rate_constant(N: int, M: int, K: int, entropy: float | None = None) -> float:
    """Return the constant c₂ of Theorem 2, or c₁ of Theorem 1 if `entropy` is None.

    `entropy` is H(T), the entropy in bits of the choice T of K atoms.
    """
    most = subspace_bits(N, M, K)
    if entropy is not None and real_number("entropy", entropy) < 0:
        raise ValueError(f"entropy must not be negative, but is {entropy}")
    bits = most if entropy is None else min(entropy, most)
    return 2 ** (-2 * bits / (N - K)) * (K / N) ** (K / (N - K))


def approximation_bound(
    N: int, M: int, K: int, *, zero_mean: bool = False, entropy: float | None = None
) -> float:
    """Return a lower bound on the error of approximating a Gaussian vector v by K atoms.

    This is Theorem 1, equation (3.1), or with an entropy Theorem 2, equation (3.3). It holds for
    every dictionary.

    Parameters
    ----------
    N, M, K : int
        The dimension, the number of atoms and the number used, with 1 ≤ K < N and K ≤ M.
    zero_mean : bool, optional
        Whether v has mean zero, which gives the tighter bounds (3.2) and (3.4).
    entropy : float, optional
        The entropy H(T), in bits, of the choice of K atoms. By default, and at most, it is
        log₂ (M choose K).

    Returns
    -------
    float
        The bound on E‖v − v̂‖² / (Nσ²), where σ² is the variance of each entry of v.

    Raises
    ------
    ValueError
        If an argument is out of range.

    Notes
    -----
    For (3.2) and (3.4) we use the denominator 1 − cK/N, on which their proof ends. With 1 − c, as
    we read them in print, they are false.

    Examples
    --------
    >>> round(approximation_bound(10, 100, 1, zero_mean=True), 4)
    0.2576
    """
    c = rate_constant(N, M, K, entropy)
    if zero_mean not in (True, False):
        raise ValueError(f"zero_mean must be True or False, not {zero_mean!r}")
    return c * (1 - K / N) / (1 - c * K / N if zero_mean else 1)


def low_snr_bound(N: int, M: int, K: int, *, entropy: float | None = None) -> float:
    """Return an upper bound on the denoising error when the signal is zero, equation (3.6).

    Parameters
    ----------
    N, M, K : int
        The dimension, the number of atoms and the number used, with 1 ≤ K < N and K ≤ M.
    entropy : float, optional
        The entropy H(T), in bits, of the choice of K atoms. By default, and at most, it is
        log₂ (M choose K).

    Returns
    -------
    float
        The bound on E‖x̂‖² / (Nσ²), the share of the noise's energy that the estimate keeps.

    Raises
    ------
    ValueError
        If an argument is out of range.
    """
    return 1 - approximation_bound(N, M, K, entropy=entropy)
