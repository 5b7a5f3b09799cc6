"""Images as upright grey levels with white at 255, whatever their colours and bit depth."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from PIL import ExifTags, Image, ImageFile

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.frames import Frame, grey_of_array, grey_of_image
from sparselimits.readers.image_files import image_paths
from sparselimits.readers.keys import AnyPath, naming
from sparselimits.readers.photographs import bundled_photographs

_TIFF_MARKS = (b"II", b"MM")


def read_images(source: AnyPath | None, *, absolute: bool = False) -> Iterator[Floats]:
    """Read images as grey levels, one frame at a time.

    Parameters
    ----------
    source : str, path or None
        An image file, or a folder that is searched with its subfolders. Each page or frame of a
        file is an image. None gives eight photographs that come with scikit-image.
    absolute : bool
        Whether the caller compares grey levels with fixed numbers. If so, an image is refused if
        its white is unknown: it has 32 bits, negative values, or floating-point values above 1.

    Returns
    -------
    iterator of ndarray of shape (height, width)
        The images in the order of their paths, turned upright. White is scaled to 255. In the
        file it is the largest value of the stored type, or 1 in floating point.

    Raises
    ------
    ValueError
        If there are no images. While iterating, if one is damaged or has NaN in it.
    """
    if source is None:
        return iter(bundled_photographs())
    return chain.from_iterable(_greys(path, absolute) for path in image_paths(source))


def array_images(given: ArrayLike) -> Iterator[Floats]:
    """Convert images in memory to grey levels with white at 255, as `read_images` does for files.

    `given` is one image, a list of them, or an array whose first axis counts them. An image is one
    of Pillow's, or an array of height × width with perhaps a last axis for grey, RGB or RGBA.
    """
    if isinstance(given, Image.Image):
        return map(_grey_in_memory, [given])
    if isinstance(given, list | tuple) and given and np.ndim(given[0]) > 1:
        return map(_grey_in_memory, given)
    array = np.asanyarray(given)
    is_one = array.size == 0 or array.ndim < 3 or (array.ndim == 3 and array.shape[2] <= 4)
    return map(_grey_in_memory, [array] if is_one else array)


def _grey_in_memory(pixels: ArrayLike | Image.Image) -> Floats:
    # As an array, an image in other modes would hold a palette's indices, or colours such as CMYK.
    if isinstance(pixels, Image.Image) and not pixels.mode.startswith(("I", "F")):
        return grey_of_image(pixels)
    array = np.asarray(pixels)
    is_image = array.ndim > 1 and array.shape[2:] in ((), (1,), (3,), (4,))
    if array.dtype.kind not in "fiub" or array.size == 0 or not is_image:
        raise ValueError(
            "an image must be real numbers of shape height × width, or height × width × 3 or 4, "
            f"not {array.dtype} of shape {array.shape}; give other channels as a list of images"
        )
    if np.ma.is_masked(pixels) or not np.isfinite(array).all():
        raise ValueError("an image has pixels that are masked, NaN or infinite")
    return grey_of_array(array, np.iinfo(array.dtype).max if array.dtype.kind in "iu" else 1)


def image_shapes(source: AnyPath) -> list[tuple[int, int]]:
    """The height and width of each image that `read_images` gives, without decoding its pixels."""
    shapes = []
    for path in image_paths(source):
        with naming(path):
            shapes += [frame.shape for frame in _frames(path)]
    return shapes


def _greys(path: Path, absolute: bool) -> Iterator[Floats]:
    """Yield the upright grey levels of each frame in a file. `read_images` explains `absolute`."""
    with naming(path):
        for number, frame in enumerate(_frames(path), 1):
            grey = frame.upright()
            darkest, lightest = grey.min(), grey.max()
            if not np.isfinite([darkest, lightest]).all():
                raise ValueError(f"frame {number} has pixels that are NaN or infinite")
            is_from_black_to_white = frame.has_white and darkest >= -1 and lightest <= 256
            if absolute and not is_from_black_to_white:
                raise ValueError(
                    "its white is unknown, and absolute grey levels are needed; save it with 8 or "
                    "16 bits without a sign, or in floating point from 0 to 1"
                )
            yield grey
            del grey  # Otherwise it would be held while the next frame is decoded.


def _frames(path: Path) -> Iterator[Frame]:
    with path.open("rb") as file:
        is_tiff = file.read(2) in _TIFF_MARKS
    if is_tiff:
        from sparselimits.readers.tiff import tiff_frames  # tifffile is slow to import.

        yield from tiff_frames(path)
        return
    with Image.open(path) as image:
        # The PNG class's own getexif would decode all pixels, to look for tags after them.
        orientation = Image.Image.getexif(image).get(ExifTags.Base.Orientation, 1)
        # The further pictures in a camera's JPEG are previews and depth maps.
        count = 1 if image.format == "MPO" else getattr(image, "n_frames", 1)
        # An animated PNG may start with a still, for viewers that cannot play it.
        first = int(image.info.get("default_image", False))
        for index in range(first, count):
            yield Frame(
                (image.height, image.width), orientation, partial(_grey, path, image, index)
            )


def _grey(path: Path, image: ImageFile.ImageFile, index: int) -> Floats:
    """Decode one frame. Pillow rounds colours to 8 bits, so deeper PNG and PPM files bypass it."""
    image.seek(index)
    if image.format == "PNG" and image.tile and str(image.tile[0].args).endswith(";16B"):
        from imagecodecs import png_decode

        if getattr(image, "is_animated", False):
            raise ValueError("an animated PNG of 16 bits is not read; save its frames as a TIFF")
        return grey_of_array(png_decode(path.read_bytes()), 65535)
    if image.format == "PPM" and image.tile[0].codec_name != "raw" and image.mode != "1":
        return _netpbm(path, image)
    if image.mode.startswith(("I", "F")):
        return grey_of_array(np.asarray(image), 1 if image.mode == "F" else 65535)
    return grey_of_image(image)


def _netpbm(path: Path, image: ImageFile.ImageFile) -> Floats:
    """Decode a PGM or PPM file that is in plain text, or whose white is not 255."""
    codec, _, offset, details = image.tile[0]
    assert isinstance(details, tuple)
    white, shape = details[-1], (image.height, image.width, len(image.getbands()))
    with path.open("rb") as file:
        file.seek(offset)
        if codec == "ppm_plain":
            pixels = np.fromfile(file, "u2", math.prod(shape), sep=" ")
        else:
            pixels = np.fromfile(file, ">u2" if white > 255 else "u1", math.prod(shape))
    return grey_of_array(pixels.reshape(shape), white)
