"""The largest problems accepted. The settings and the library both refuse what is past them."""

from math import comb

MAX_SUBSETS = 100_000_000
MAX_SEARCH_ENTRIES = 100_000_000
MAX_PACKING_DIMENSION = 200
MAX_PACKING_LINES = 1000
MAX_TRIALS = 1_000_000_000
MAX_FRAME_ENTRIES = 10_000_000
MAX_SAMPLES = 200_000_000
TAU_RANGE = (0.02, 100.0)


def check_search(N: int, M: int, K: int) -> int:
    """The number of subsets that an optimal K-term search over M atoms in R^N visits."""
    count = comb(M, K)
    if count > MAX_SUBSETS:
        shown = f"{count:,}" if count < 10**30 else "more than 1e30"
        raise ValueError(
            f"choosing {K} of {M} atoms means searching {shown} subsets; "
            f"the limit is {MAX_SUBSETS:,}"
        )
    if (K - 1) * N * M > MAX_SEARCH_ENTRIES:
        raise ValueError(
            f"the search copies the dictionary at each depth, so (K − 1)·N·M must be at most "
            f"{MAX_SEARCH_ENTRIES:,}, not {(K - 1) * N * M:,}"
        )
    return count
