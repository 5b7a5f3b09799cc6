"""The sizes of the checks. They stand apart so that the claims can quote them without numba."""

from typing import NamedTuple


class Recovery(NamedTuple):
    N: int
    m: int
    k: int


class Frame(NamedTuple):
    N: int
    M: int
    K: int


SHORT = Recovery(N=24, m=12, k=3)  # small enough to tell m − 1 from m in (26)
LONG_ORACLE = Recovery(N=512, m=128, k=50)  # the k that attains H(¼) for Laplace data
LONG, KAPPA = 20_000, 0.1
GROWING = (64, 512)  # two lengths N, both measured at δ = 1/8
BASIS, BASIS_MEAN = Frame(N=10, M=10, K=1), 3
WRONG_ATOMS = Frame(N=4, M=10, K=1)
