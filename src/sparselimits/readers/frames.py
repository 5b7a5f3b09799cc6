"""One frame of an image file, and how its stored pixels become grey levels."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sparselimits.numerics.arrays import Floats

_LUMA = (0.299, 0.587, 0.114)  # ITU-R 601
# For each EXIF orientation, whether to transpose, then flip top to bottom, then left to right.
_TURNS = {
    2: (False, False, True),
    3: (False, True, True),
    4: (False, True, False),
    5: (True, False, False),
    6: (True, False, True),
    7: (True, True, True),
    8: (True, True, False),
}
_UPRIGHT = (False, False, False)
_BAND = 256  # rows converted at a time, so that a large photograph is not copied whole


class Frame(NamedTuple):
    """What a header says of a frame. It can be decoded until the next one is asked for."""

    stored_shape: tuple[int, int]
    orientation: int
    decode: Callable[[], Floats]
    has_white: bool = True

    @property
    def shape(self) -> tuple[int, int]:
        height, width = self.stored_shape
        transposed, _, _ = _TURNS.get(self.orientation, _UPRIGHT)
        return (width, height) if transposed else (height, width)

    def upright(self) -> Floats:
        transposed, top_to_bottom, left_to_right = _TURNS.get(self.orientation, _UPRIGHT)
        grey = self.decode().T if transposed else self.decode()
        return grey[:: -1 if top_to_bottom else 1, :: -1 if left_to_right else 1]


def grey_of_image(image: Image.Image) -> Floats:
    """The luma of an image of up to 8 bits, in any of Pillow's colour modes."""
    if image.mode not in ("L", "RGB"):
        image = image.convert("RGBA").convert("RGB")
    grey = np.empty((image.height, image.width))
    for top in range(0, image.height, _BAND):
        band = image.crop((0, top, image.width, min(top + _BAND, image.height)))
        # This rounding in single precision is part of the committed table of Figure 2.
        grey[top : top + _BAND] = np.asarray(band.convert("F")) / 255 * 255
    return grey


def grey_of_array(pixels: NDArray[np.generic], white: float) -> Floats:
    """The luma of height × width × (grey or RGB, then perhaps alpha), with white at 255."""
    pixels = np.atleast_3d(pixels)
    if pixels.shape[2] < 3:
        grey = pixels[..., 0].astype(np.float64)
    elif white == 255 and pixels.dtype == np.uint8:  # rounded alike in every format
        return grey_of_image(Image.fromarray(pixels[..., :3]))
    else:
        grey = np.zeros(pixels.shape[:2])
        for channel, weight in enumerate(_LUMA):
            grey += np.multiply(pixels[..., channel], weight, dtype=np.float64)
    grey *= 255
    grey /= white
    return grey
