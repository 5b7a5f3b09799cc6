"""The sizes of the largest problems that are accepted, both in the settings and by the library."""

from math import comb

MAX_SUBSETS = 100_000_000
MAX_SEARCH_ENTRIES = 100_000_000
MAX_PACKING_DIMENSION = 200
MAX_PACKING_LINES = 1000
MAX_FRAME_ENTRIES = 10_000_000
MAX_SAMPLES = 200_000_000
TAU_RANGE = (0.02, 100.0)


def check_search(N: int, M: int, K: int) -> int:
    """Refuse an optimal search for K of M atoms in R^N if it is too large, or count its subsets."""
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
