"""Collect the packings that a figure needs, once for all its shards."""

from pathlib import Path

from sparselimits.denoising.frames import coherence
from sparselimits.denoising.packings import line_packing, packing_files, stored_packing
from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.archives import write_arrays


def main(sizes: list[str], folders: list[Path], data: Path) -> None:
    """For each size, such as 4x10, take the best of the catalogue's packing and the user's."""
    shapes = [(int(N), int(M)) for N, M in (size.split("x") for size in sizes)]
    with publishing([data], read=lambda: packing_files(shapes, folders)) as (draft,):
        write_arrays(draft, {f"{N}x{M}": _best_packing(N, M, folders) for N, M in shapes})


def _best_packing(N: int, M: int, folders: list[Path]) -> Floats:
    known = [line_packing(N, M), *(stored_packing(folder, N, M) for folder in folders)]
    return min((frame for frame in known if frame is not None), key=coherence)
