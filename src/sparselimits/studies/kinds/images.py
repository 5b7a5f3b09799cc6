"""A study of images, cut into square tiles."""

import math
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import numpy as np
from pydantic import AfterValidator, Field

from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.pipeline.experiment import Data
from sparselimits.pipeline.settings.fields import Nullable, Whole
from sparselimits.readers.image_files import image_paths
from sparselimits.replication.fields import Length, Wavelet
from sparselimits.studies.kinds.protocol import SHOWN, Summary
from sparselimits.studies.kinds.windowed import WindowedStudy
from sparselimits.studies.reading.records import ArrayRecord
from sparselimits.studies.reading.sources import OR_IN_MEMORY, InMemory
from sparselimits.studies.reading.survey import survey
from sparselimits.studies.reading.windows import Windows

_USUAL_SIDE, _USUAL_SOLVED_SIDE = 256, 16
_MOST_HELD = 2**24  # Images with more pixels than this in all are decoded again for each pass.


def _holds_images(source: str) -> str:
    source = str(Path(source).expanduser())
    image_paths(source)
    return source


if TYPE_CHECKING:
    ImageSource = str | InMemory
else:
    ImageSource = Annotated[str, AfterValidator(_holds_images), OR_IN_MEMORY]


class ImagesRead(ArrayRecord):
    """The summary's description of the images that were read."""

    file: str
    files: int
    first_files: list[str]
    shape: tuple[int, int]  # of the first image
    first_values: list[float]
    images: int
    images_used: int  # those large enough to hold a tile
    side: int
    count: int  # of the pooled coefficients
    zeros: int  # among them
    resampled: None = None
    values_left_over: int


class ImagesStudy(WindowedStudy):
    """Asks whether compressed sensing is worth it for images. docs/studies.md explains the keys."""

    kind = "images"
    noun = "tile"

    images: ImageSource
    side: Nullable[Annotated[Whole, Field(ge=2, le=1024)]] = None
    wavelet: Wavelet = "db2"
    N: Nullable[Length] = None  # It has no effect, as a tile has side² values. The page says so.

    def files(self) -> list[Path]:
        return [*self._paths(), *super().files()]

    @cached_property
    def image_sizes(self) -> Integers:
        """The height and width of each image, from the files' headers."""
        if isinstance(self.images, InMemory):
            return np.array([image.shape for image in self._greys()])
        from sparselimits.readers.images import image_shapes  # Only this kind waits for Pillow.

        return np.array(image_shapes(self.images))

    def shape(self) -> tuple[int, ...]:
        side = self.side
        if side is None and self.matrix is None:
            held = 2 ** int(np.log2(max(np.median(self.image_sizes.min(axis=1)), 2)))
            side = min(held, _USUAL_SOLVED_SIDE if self.needs_solves else _USUAL_SIDE)
        N = self.length(side and side**2, "side")
        side = math.isqrt(N)
        if side**2 != N:
            raise ValueError(f"the encoder has {N} columns, but a tile has a square number")
        if not (self.image_sizes >= side).all(axis=1).any():
            raise ValueError(
                f"no image in {self.images} holds a tile of {side} × {side}; lower `side`"
            )
        return side, side

    def read(self, seed: int, effort: float) -> Data:
        data, (side, _), sizes = super().read(seed, effort), self.shape(), self.image_sizes
        pixels = int(sizes.prod(axis=1).sum())
        held = list(self._greys()) if pixels <= _MOST_HELD else []
        windows = Windows((side, side), sizes, lambda: held or self._greys())
        found = survey(windows, self.plan(data, seed, effort))
        if found is None:
            raise ValueError(f"every tile of the images in {self.images} is one flat grey")
        paths = self._paths()
        about = ImagesRead(
            file=str(self.images),
            files=len(paths),
            first_files=[path.name for path in paths[:SHOWN]],
            shape=sizes[0].tolist(),
            first_values=next(iter(held or self._greys()))[0, :SHOWN].tolist(),
            images=len(sizes),
            images_used=int(np.count_nonzero(windows.per_array)),
            side=side,
            count=found.magnitudes.size,
            zeros=int(np.count_nonzero(found.magnitudes == 0)),
            values_left_over=pixels - windows.total * side**2,
        )
        return {**data, **found.as_data(), **about.as_data()}

    def about_input(self, data: Data) -> Summary:
        return ImagesRead.from_data(data).model_dump()

    def remarks(self, data: Data) -> list[str]:
        side, _ = self.shape()
        return [
            f"This is for tiles of {side:,} × {side:,} pixels, and does not cover MRI or "
            "variable-density sampling."
        ]

    def _paths(self) -> list[Path]:
        return [] if isinstance(self.images, InMemory) else image_paths(self.images)

    def _greys(self) -> Iterable[Floats]:
        from sparselimits.readers.images import array_images, read_images

        if isinstance(self.images, InMemory):
            return array_images(self.images.array)
        return read_images(self.images)
