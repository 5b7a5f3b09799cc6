"""The steps that gather a figure's packings, and those of the target `packings`."""

from pathlib import Path
from typing import Any

from sparselimits.denoising.packings import CATALOGUE, packing_path, stored_sizes
from sparselimits.pipeline.chains import add_data
from sparselimits.pipeline.figures import DOCUMENTS, Figure
from sparselimits.pipeline.fingerprints import files_digest
from sparselimits.pipeline.steps import Step, Steps
from sparselimits.settings.model import Settings
from sparselimits.storage.locations import IN_CLONE

_Sizes = list[tuple[int, int]]


def add_packings(
    steps: Steps, run: Settings, figure: Figure, settings: dict[str, Any]
) -> list[Step]:
    """The step that gathers this figure's packings, if it has any. It takes their settings."""
    sizes = _take_sizes(settings)
    if sizes is None:
        return []
    catalogued, folder = stored_sizes(CATALOGUE), _own_folder(run)
    # A size that the catalogue lacks is searched for, starting from those it has.
    searched = {N for N, M in sizes if M > N and (N, M) not in catalogued}
    used = [
        packing_path(CATALOGUE, N, M) for N, M in catalogued if (N, M) in sizes or N in searched
    ]
    own = [packing_path(Path(folder), N, M) for N, M in sizes] if folder else []
    own = [path for path in own if path.exists()]
    wanted = {"sizes": sizes, "folder": folder if own else None}
    return [add_data(steps, figure.name, "experiments.frames", wanted, files_digest(used + own))]


def add_packing_search(steps: Steps, run: Settings) -> None:
    if run.packings.sizes is None:
        sections = (run.section(figure.name) for figure in DOCUMENTS if figure.has_table)
        asked = {size for settings in sections for size in _take_sizes(settings) or []}
    else:
        asked = {(size.N, size.M) for size in run.packings.sizes}
    sizes = sorted((N, M) for N, M in asked if M > N > 2)  # the others are known exactly
    module, searches = "denoising.packings", []
    for N, M in sizes:
        found = [f"results/packings/{N}x{M}.txt"]
        search = {"N": N, "M": M, "seed": run.seed, "budget": run.packings.budget}
        searches.append(steps.add("search_packing", f"{N}x{M}", module, found, [], search))
    keep = {"sizes": sizes, "folder": _own_folder(run)}
    steps.add("packings", "packings", module, ["results/packings/angles.csv"], searches, keep)


def _take_sizes(settings: dict[str, Any]) -> _Sizes | None:
    """Remove the keys that say which packings a figure uses, and return those sizes."""
    if "sigma" in settings:
        N = settings.pop("N")
        return [(N, M) for M in settings.pop("M")]
    if (most := settings.pop("packings_up_to", None)) is None:
        return None
    sizes = {(series["N"], M) for series in settings["series"] for M in series["M"]}
    return sorted((N, M) for N, M in sizes if most["N"] >= N and most["M"] >= M)


def _own_folder(run: Settings) -> str | None:
    """An installed package is no place for a user's packings: an upgrade would delete them."""
    return run.packings.folder or (None if IN_CLONE else "packings")
