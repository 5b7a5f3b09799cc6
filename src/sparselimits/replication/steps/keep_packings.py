"""Keep each new packing that beats the one that is known."""

from pathlib import Path

from sparselimits.denoising.frames import smallest_angle
from sparselimits.denoising.packings import CATALOGUE, stored_packing, write_packing
from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.tables import Rows, write_table
from sparselimits.replication.packings import PackingSearch

_WORTHWHILE = 1e-7  # degrees; a smaller gain is the same packing, polished again


def main(search: PackingSearch, found: list[Path], angles: Path) -> None:
    """Improvements go to the user's folder if there is one, and to the catalogue if not."""
    places = [CATALOGUE, *search.own_folders()]
    rows: Rows = []
    for path in found:
        N, M = map(int, path.stem.split("x"))
        new = stored_packing(path.parent, N, M)
        assert new is not None
        known = (stored_packing(place, N, M) for place in places)
        before = max((smallest_angle(frame) for frame in known if frame is not None), default=0.0)
        angle = smallest_angle(new)
        if kept := angle > before + _WORTHWHILE:
            with publishing([places[-1] / path.name]) as (draft,):
                write_packing(draft, new)
            print(f"{M} lines in R^{N}: {before:.7f}° improved to {angle:.7f}°")
        rows.append({"N": N, "M": M, "before": before, "found": angle, "kept": kept})
    with publishing([angles]) as (draft,):
        write_table(draft, rows)
    print(f"The angles are in {angles}.")
