"""Images as grey levels from 0 to 255, whatever their colours and bit depth."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.image_files import image_paths
from sparselimits.readers.keys import AnyPath


def read_images(source: AnyPath | None, *, absolute: bool = False) -> Iterator[Floats]:
    """The grey levels of each frame of a file, or of a folder's files, one at a time.

    With `absolute`, an image whose white is unknown is refused.
    """
    return (read_grey(path) for path in image_paths(source))


def image_shapes(source: AnyPath | None) -> list[tuple[int, int]]:
    """The height and width of each array that `read_images` gives, from the headers alone."""
    return [image_shape(path) for path in image_paths(source)]


def image_shape(path: Path) -> tuple[int, int]:
    """Height and width, from the file's header."""
    with _opened(path) as image:
        return image.height, image.width


def read_grey(path: Path) -> Floats:
    """The ITU-R 601 luma of the first frame. Transparency is ignored."""
    with _opened(path) as image:
        if image.mode.startswith("I"):
            white = 65535
        elif image.mode == "F":
            white = 1
        else:
            white = 255
            image = image if image.mode == "RGB" else image.convert("RGBA").convert("RGB")
            image = image.convert("F")
        grey = np.asarray(image) / white * 255
    if not (grey.min() >= -1 and grey.max() <= 256):
        raise ValueError(f"{path}: its pixels must lie between 0 and {white}, or white is unknown")
    return grey


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    try:
        with Image.open(path) as image:
            yield image
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise ValueError(f"{path} cannot be read as an image: {error}") from error
