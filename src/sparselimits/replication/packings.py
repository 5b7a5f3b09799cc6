"""The Grassmannian packings that figures use, and the settings of the search for better ones."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from pydantic import Field

from sparselimits.denoising.frames import coherence
from sparselimits.denoising.packings import line_packing, packing_files, stored_packing
from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.experiment import Data, Source
from sparselimits.pipeline.settings.fields import Nullable, Real, Section, Several
from sparselimits.pipeline.storage.locations import IN_CLONE
from sparselimits.replication.fields import PackingSize


class Packings(Source):
    """For each size (N, M), the best of the catalogue's packing and the user's, as "4x10"."""

    sizes: tuple[tuple[int, int], ...]
    folders: tuple[Path, ...] = ()

    def files(self) -> list[Path]:
        return packing_files(list(self.sizes), list(self.folders))

    def read(self, seed: int, effort: float) -> Data:
        return {f"{N}x{M}": self._best(N, M) for N, M in self.sizes}

    def _best(self, N: int, M: int) -> Floats:
        known = [line_packing(N, M), *(stored_packing(folder, N, M) for folder in self.folders)]
        return min((frame for frame in known if frame is not None), key=coherence)


class PackingSearch(Section):
    budget: Annotated[Real, Field(gt=0, le=86_400)]
    sizes: Nullable[Several[PackingSize]]
    folder: Nullable[str]

    def own_folders(self) -> tuple[Path, ...]:
        """The folder for the user's own packings, if there is one.

        A clone keeps them in its catalogue. An installed package cannot, because an upgrade would
        delete them.
        """
        folder = self.folder or (None if IN_CLONE else "packings")
        return (Path(folder),) if folder else ()


def sizes_to_search(search: PackingSearch, sources: Iterable[Source]) -> list[tuple[int, int]]:
    """The sizes that were asked for, or else those of the figures, less the ones known exactly."""
    asked = {(size.N, size.M) for size in search.sizes or []}
    used = {size for source in sources if isinstance(source, Packings) for size in source.sizes}
    return [(N, M) for N, M in sorted(asked or used) if M > N > 2]
