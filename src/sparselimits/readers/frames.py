"""One frame of an image file, and how its stored pixels become grey levels."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sparselimits.numerics.arrays import Floats

_LUMA = (0.299, 0.587, 0.114)  # the weights of red, green and blue in ITU-R 601
# Each EXIF orientation is undone by a mirror, if any, and then by quarter turns to the left.
_MIRRORED = (2, 4, 5, 7)
_QUARTER_TURNS = {3: 2, 4: 2, 5: 1, 6: 3, 7: 3, 8: 1}
_BAND = 256  # rows converted at a time, so that a photograph is not copied whole


class Frame(NamedTuple):
    """One image in a file that may hold several, as the file's header describes it.

    `decode` returns the grey levels as they are stored, and must be called before the file's next
    frame is asked for. `orientation` is the EXIF code, from 1 to 8, of how to turn them upright.
    `has_white` is false if the stored type does not show which value is white.
    """

    stored_shape: tuple[int, int]
    orientation: int
    decode: Callable[[], Floats]
    has_white: bool = True

    @property
    def shape(self) -> tuple[int, int]:
        height, width = self.stored_shape
        return (width, height) if _QUARTER_TURNS.get(self.orientation, 0) % 2 else (height, width)

    def upright(self) -> Floats:
        grey = np.fliplr(self.decode()) if self.orientation in _MIRRORED else self.decode()
        return np.rot90(grey, _QUARTER_TURNS.get(self.orientation, 0))


def grey_of_image(image: Image.Image) -> Floats:
    """The grey levels of an image of up to 8 bits, in any of Pillow's colour modes."""
    if image.mode not in ("L", "RGB"):
        image = image.convert("RGBA").convert("RGB")
    grey = np.empty((image.height, image.width))
    for top in range(0, image.height, _BAND):
        band = image.crop((0, top, image.width, min(top + _BAND, image.height)))
        # Pillow computes this in single precision, and the committed table of Figure 2 depends on
        # the rounding of these very operations.
        grey[top : top + _BAND] = np.asarray(band.convert("F")) / 255 * 255
    return grey


def grey_of_array(pixels: NDArray[np.generic], white: float) -> Floats:
    """The grey levels of an array, scaled so that `white` becomes 255.

    `pixels` is height × width, or has a third axis for grey or RGB and then perhaps alpha.
    """
    pixels = np.atleast_3d(pixels)
    if pixels.shape[2] < 3:
        grey = pixels[..., 0].astype(np.float64)
    # Pillow converts 8-bit colours, so that every format rounds them alike.
    elif white == 255 and pixels.dtype == np.uint8:
        return grey_of_image(Image.fromarray(pixels[..., :3]))
    else:
        grey = np.zeros(pixels.shape[:2])
        for channel, weight in enumerate(_LUMA):
            grey += np.multiply(pixels[..., channel], weight, dtype=np.float64)
    grey *= 255
    grey /= white
    return grey
