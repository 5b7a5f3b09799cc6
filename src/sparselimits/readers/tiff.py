"""The frames of a TIFF, at their full depth."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from tifffile import COMPRESSION, EXTRASAMPLE, PHOTOMETRIC, TiffFile, TiffPage

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.frames import Frame, grey_of_array, grey_of_image

_MOST_PIXELS = 178_956_970  # Pillow's limit, which holds for the other formats
_GREYS = (PHOTOMETRIC.MINISBLACK, PHOTOMETRIC.MINISWHITE)
_JPEGS = (COMPRESSION.JPEG, COMPRESSION.OJPEG)
_ALPHAS = (EXTRASAMPLE.ASSOCALPHA, EXTRASAMPLE.UNASSALPHA)


def tiff_frames(path: Path) -> Iterator[Frame]:
    """Each page but thumbnails and masks. Each grey channel or slice of a page is a frame too."""
    with TiffFile(path) as tiff:
        pages = [page.aspage() for page in tiff.pages]
        _check_whole(tiff)
        full_size = [page for page in pages if not (page.is_reduced or page.is_mask)]
        if not full_size and (not pages or pages[0].subifds):
            raise ValueError("it holds no full-size image that can be read")
        for page in full_size or pages[:1]:
            if page.imagelength * page.imagewidth * page.imagedepth > _MOST_PIXELS:
                raise ValueError(f"a page has more than the limit of {_MOST_PIXELS:,} pixels")
            shape = (page.imagelength, page.imagewidth)
            orientation = page.tags.valueof("Orientation", 1)
            has_white = _white(page) <= 65535  # no camera fills 32 bits
            decoded = cache(partial(page.asarray, squeeze=False))  # once for all of its frames
            for depth, channel in np.ndindex(page.imagedepth, _grey_channels(page)):
                grey = partial(_grey, page, decoded, depth, channel)
                yield Frame(shape, orientation, grey, has_white)


def _check_whole(tiff: TiffFile) -> None:
    """tifffile stops without an error at a page that is missing, and gives those before it."""
    tiff.filehandle.seek(tiff.pages.next_page_offset or 0)
    if any(tiff.filehandle.read(tiff.tiff.offsetsize)):  # the last page points to no other
        raise ValueError(f"it is cut short or damaged after page {len(tiff.pages)}")
    # Past 4 GB, ImageJ gives only the first frame a page.
    promised = (tiff.imagej_metadata or {}).get("images", 1)
    if promised > len(tiff.pages) * tiff.pages.first.samplesperpixel:
        raise ValueError(f"only some of its {promised} frames have pages; save it as a BigTIFF")


def _grey_channels(page: TiffPage) -> int:
    if page.photometric not in _GREYS:
        return 1
    return page.samplesperpixel - sum(extra in _ALPHAS for extra in page.extrasamples)


def _white(page: TiffPage) -> int:
    if page.dtype is not None and page.dtype.kind == "f":
        return 1
    # Channels of unequal depth, such as 5, 6 and 5 bits, are decoded to 8.
    return 2**page.bitspersample - 1 if isinstance(page.bitspersample, int) else 255


def _grey(page: TiffPage, decoded: Callable[[], NDArray[Any]], depth: int, channel: int) -> Floats:
    # The axes are separate planes, depth, height, width, and samples that lie side by side.
    stored = decoded()[:, depth]
    if stored.dtype.kind == "c":
        raise ValueError("its pixels are complex")
    pixels = np.moveaxis(stored, 0, -1).reshape(page.imagelength, page.imagewidth, -1)
    white = _white(page)
    match page.photometric:
        case PHOTOMETRIC.MINISBLACK:
            return grey_of_array(pixels[..., channel], white)
        case PHOTOMETRIC.MINISWHITE:
            return 255 - grey_of_array(pixels[..., channel], white)
        case PHOTOMETRIC.RGB:
            return grey_of_array(pixels, white)
        case PHOTOMETRIC.YCBCR:  # Y is the luma, but JPEG's decoder gives RGB
            return grey_of_array(pixels if page.compression in _JPEGS else pixels[..., 0], white)
        case PHOTOMETRIC.SEPARATED:
            light = 1 - pixels.astype(np.float32) / white
            return grey_of_array(light[..., :3] * light[..., 3:4], 1)
        case PHOTOMETRIC.PALETTE if page.colormap is not None:
            return _palette_greys(page.colormap, white)[pixels[..., 0].astype(np.uint16)]
        case PHOTOMETRIC.CIELAB if white == 255:
            return grey_of_image(Image.frombytes("LAB", pixels.shape[1::-1], pixels.tobytes()))
    colours = getattr(page.photometric, "name", page.photometric)
    raise ValueError(f"its colours ({colours}) are not read; save it as grey or RGB")


def _palette_greys(colours: NDArray[np.uint16], white: int) -> Floats:
    """A palette has 16 bits, into which 8-bit colours are put times 257, times 256 or bare."""
    row = colours.T[None]
    if white > 255:
        return grey_of_array(row, 65535)[0]
    return grey_of_array((row >> 8 if row.max() > 255 else row).astype(np.uint8), 255)[0]
