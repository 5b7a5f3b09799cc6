"""Search for one packing."""

from pathlib import Path

from sparselimits.denoising.packings import search_near_catalogue, write_packing
from sparselimits.pipeline.montecarlo import stream
from sparselimits.pipeline.steps import publishing


def main(N: int, M: int, seed: int, budget: float, packing: Path) -> None:
    frame = search_near_catalogue(stream(seed, f"packing {N}x{M}"), N, M, budget)
    with publishing([packing]) as (draft,):
        write_packing(draft, frame)
