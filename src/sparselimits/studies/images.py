"""A study of images, cut into square tiles."""

import math
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field

from sparselimits.compressibility.patches import cut
from sparselimits.experiments.protocol import Data
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.readers.image_files import image_paths
from sparselimits.settings.fields import Length, Nullable, Wavelet, Whole
from sparselimits.studies.protocol import SHOWN, as_facts
from sparselimits.studies.survey import Windows, survey
from sparselimits.studies.windowed import WindowedStudy

_USUAL_SIDE, _USUAL_SOLVED_SIDE = 256, 16


def _holds_images(source: str) -> str:
    source = str(Path(source).expanduser())
    image_paths(source)
    return source


class ImagesStudy(WindowedStudy):
    kind = "images"

    images: Annotated[str, AfterValidator(_holds_images)]
    side: Nullable[Annotated[Whole, Field(ge=2, le=1024)]] = None
    wavelet: Wavelet = "db2"
    N: Nullable[Length] = None  # it has no effect, as a tile has side² values; the page says so

    def files(self) -> list[Path]:
        return [*image_paths(self.images), *super().files()]

    @cached_property
    def image_sizes(self) -> Integers:
        from sparselimits.readers.images import image_shapes  # only this kind waits for Pillow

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
        from sparselimits.readers.images import read_images

        shared, (side, _) = super().read(seed, effort), self.shape()
        tiles = (self.image_sizes // side).prod(axis=1)

        def strips() -> Iterator[Floats]:
            """One row of tiles at a time, so that a large image is not copied whole."""
            for image in read_images(self.images):
                for top in range(0, len(image) - side + 1, side):
                    yield cut(image[top : top + side].copy(), side)
                del image  # or it would be held while the next is decoded

        found = survey(Windows((side, side), int(tiles.sum()), strips), self.plan(seed, effort))
        if found is None:
            raise ValueError(f"every tile of the images in {self.images} is one flat grey")
        paths = image_paths(self.images)
        facts = {
            "file": self.images,
            "files": len(paths),
            "first_files": [path.name for path in paths[:SHOWN]],
            "shape": self.image_sizes[0].tolist(),
            "first_values": next(read_images(self.images))[0, :SHOWN].tolist(),
            "images": tiles.size,
            "images_used": int(np.count_nonzero(tiles)),
            "side": side,
            "count": found.arrays["magnitudes"].size,
            "zeros": int((found.arrays["magnitudes"] == 0).sum()),
            "resampled": None,
            "values_left_over": int(self.image_sizes.prod(axis=1).sum() - tiles.sum() * side**2),
        }
        return {**shared, **found.arrays, **as_facts({**facts, **found.counts})}
