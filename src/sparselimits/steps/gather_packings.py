"""Collect the packings that a figure needs, once for all its shards."""

from pathlib import Path

from sparselimits.denoising.frames import coherence
from sparselimits.denoising.packings import line_packing, stored_packing
from sparselimits.steps import publishing
from sparselimits.storage.archives import write_arrays


def main(sizes: list[str], folders: list[Path], files: list[Path], data: Path) -> None:
    """For each size, such as 4x10, the best of the library's packing and those in `folders`."""
    packings = {}
    for size in sizes:
        N, M = map(int, size.split("x"))
        known = [line_packing(N, M), *(stored_packing(folder, N, M) for folder in folders)]
        packings[size] = min((frame for frame in known if frame is not None), key=coherence)
    with publishing([data], read=files) as (draft,):
        write_arrays(draft, packings)
