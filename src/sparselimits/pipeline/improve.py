"""The actions of the target `packings`: search again, and keep what is better."""

from pathlib import Path

import numpy as np

from sparselimits.denoising.frames import smallest_angle
from sparselimits.denoising.packings import (
    CATALOGUE,
    packing_path,
    search_near_catalogue,
    stored_packing,
)
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.montecarlo import stream
from sparselimits.pipeline.job import Job
from sparselimits.storage.atomic import atomically
from sparselimits.storage.tables import write_table

_WORTHWHILE = 1e-7  # degrees; a smaller gain is the same packing, polished again


def save_packing(path: Path, frame: Floats) -> None:
    with atomically([path]) as (draft,):
        np.savetxt(draft, frame.T, fmt="%.15f")


def search(job: Job) -> None:
    N, M, seed, budget = (job.settings[key] for key in ("N", "M", "seed", "budget"))
    frame = search_near_catalogue(stream(seed, f"packing {N}x{M}"), N, M, budget)
    save_packing(job.outputs[0], frame)


def keep_improvements(job: Job) -> None:
    folder, rows = Path(job.settings["folder"] or CATALOGUE), []
    for N, M in job.settings["sizes"]:
        found = stored_packing(job.input(f"{N}x{M}.txt")[0].parent, N, M)
        assert found is not None
        known = (stored_packing(place, N, M) for place in (CATALOGUE, folder))
        before = max((smallest_angle(frame) for frame in known if frame is not None), default=0.0)
        angle = smallest_angle(found)
        if kept := angle > before + _WORTHWHILE:
            save_packing(packing_path(folder, N, M), found)
            print(f"{M} lines in R^{N}: {before:.7f}° improved to {angle:.7f}°")
        rows.append({"N": N, "M": M, "before": before, "found": angle, "kept": kept})
    write_table(job.outputs[0], rows)
