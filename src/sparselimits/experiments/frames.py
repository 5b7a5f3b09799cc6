"""The packings that a figure needs, gathered once for all its shards."""

from pathlib import Path

from sparselimits.denoising.frames import coherence
from sparselimits.denoising.packings import line_packing, stored_packing
from sparselimits.numerics.arrays import Floats


def best_packing(N: int, M: int, folder: str | None) -> Floats:
    """The better of the library's packing and the one in the user's folder."""
    own = None if folder is None else stored_packing(Path(folder), N, M)
    return line_packing(N, M) if own is None else min(line_packing(N, M), own, key=coherence)


def prepare(sizes: list[list[int]], folder: str | None) -> dict[str, Floats]:
    return {f"{N}x{M}": best_packing(N, M, folder) for N, M in sizes}
