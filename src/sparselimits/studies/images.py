"""A study of a folder of images."""

from pathlib import Path
from typing import Literal

import numpy as np

from sparselimits.compressibility.patches import dct_coefficients, wavelet_coefficients
from sparselimits.experiments.protocol import Data
from sparselimits.numerics.montecarlo import stream
from sparselimits.readers.image_files import image_paths
from sparselimits.readers.images import image_shapes, read_images
from sparselimits.settings.fields import Folder, Nullable, Side, Wavelet
from sparselimits.studies.recovery import RecoveryOfData

_MOST_COEFFICIENTS = 10_000_000
_ROUNDING = 1e-6  # grey levels: what the transforms leave of a flat region, with a wide margin


class ImagesStudy(RecoveryOfData):
    kind = "images"

    images: Folder
    transform: Literal["wavelet", "dct"] = "wavelet"
    wavelet: Wavelet = "db2"
    side: Nullable[Side] = None

    def files(self) -> list[Path]:
        return image_paths(self.images)

    def read(self, seed: int) -> Data:
        return tile_magnitudes(seed, self.images, self.transform, self.wavelet, self.side)


def tile_magnitudes(seed: int, images: str, transform: str, wavelet: str, side: int | None) -> Data:
    """Transform square tiles that do not overlap, so that no pixel counts twice.

    Each tile's mean is left out: brightness would otherwise pose as the tail of the distribution.
    """
    shapes = np.array(image_shapes(images))
    side = side or min(2 ** int(np.log2(max(np.median(shapes.min(axis=1)), 2))), 256)
    grids = shapes // side
    ends = np.cumsum(grids.prod(axis=1))
    if ends[-1] == 0:
        raise ValueError(f"no image in {images} holds a tile of {side} × {side}; lower `side`")
    count = min(ends[-1], _MOST_COEFFICIENTS // side**2)
    tiles = np.sort(stream(seed, "tiles").choice(ends[-1], count, replace=False))
    owners = np.searchsorted(ends, tiles, side="right")
    magnitudes = np.empty((count, side**2 - 1))
    for index, image in enumerate(read_images(images)):
        for slot in np.flatnonzero(owners == index):
            row, column = divmod(ends[index] - 1 - tiles[slot], grids[index, 1])
            tile = image[row * side :, column * side :][:side, :side].astype(float)
            found = (
                dct_coefficients(tile)
                if transform == "dct"
                else wavelet_coefficients(tile, wavelet)
            )
            magnitudes[slot] = np.abs(found[1:])
    magnitudes[magnitudes < _ROUNDING] = 0
    if not magnitudes.any():
        raise ValueError(f"every tile of the images in {images} is one flat grey")
    return {
        "magnitudes": np.sort(magnitudes, axis=None),
        "images": np.array(len(shapes)),
        "images_used": np.array(np.unique(owners).size),
        "side": np.array(side),
    }
