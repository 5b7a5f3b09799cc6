"""Reading the frames of a TIFF file as grey levels, without reducing their bit depth."""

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
    """The frames on every page of a TIFF, except for thumbnails and masks."""
    # tifffile would guess where a ScanImage stack's pages are from its size, and miss the last.
    with TiffFile(path, is_scanimage=False) as tiff:
        pages = [page.aspage() for page in tiff.pages]
        stacks = _stacks_with_one_page(tiff)
        _check_whole(tiff, stacks)
        full_size = [page for page in pages if not (page.is_reduced or page.is_mask)]
        if not full_size and (not pages or pages[0].subifds):
            raise ValueError("it holds no full-size image that can be read")
        for page in full_size or pages[:1]:
            if page.imagelength * page.imagewidth * page.imagedepth > _MOST_PIXELS:
                raise ValueError(f"a page has more than the limit of {_MOST_PIXELS:,} pixels")
            yield from _frames_of(page, partial(page.asarray, squeeze=False))
            for index in range(1, stacks.get(page.offset, 1)):
                yield from _frames_of(page, partial(_pixels_after, page, index))


def _frames_of(page: TiffPage, decode: Callable[[], NDArray[Any]]) -> Iterator[Frame]:
    """Split one page into frames, one for each of its slices and grey channels.

    `decode` returns the pixels, and is called only when a frame's grey levels are asked for.
    """
    shape = (page.imagelength, page.imagewidth)
    orientation = page.tags.valueof("Orientation", 1)
    # No camera fills 32 bits, so with that many bits the value of white is unknown.
    has_white = _white(page) <= 65535
    decode_once = cache(decode)
    for depth, channel in np.ndindex(page.imagedepth, _grey_channels(page)):
        grey = partial(_grey, page, decode_once, depth, channel)
        yield Frame(shape, orientation, grey, has_white)


def _stacks_with_one_page(tiff: TiffFile) -> dict[int, int]:
    """Find the stacks of images that are stored as one page, which tifffile calls "truncated".

    ImageJ, MetaMorph and tifffile can store a stack so, with the pixels of the other images right
    behind those of the first. The result maps the offset of each such page to its number of images.
    """
    if not (tiff.is_shaped or tiff.is_imagej or tiff.is_stk):
        return {}
    truncated = (series for series in tiff.series if series.is_truncated)
    return {series.keyframe.offset: series.size // series.keyframe.size for series in truncated}


def _pixels_after(page: TiffPage, index: int) -> NDArray[Any]:
    """Read image number `index`, counted from 0, of a stack that is stored with one page."""
    if page.dtype is None or not page.is_final:
        raise ValueError("its stack has one page and is compressed; save a page for each frame")
    file = page.parent.filehandle
    file.seek(page.dataoffsets[0] + index * page.nbytes)
    return file.read_array(page.parent.byteorder + page.dtype.char, page.size).reshape(page.shaped)


def _check_whole(tiff: TiffFile, stacks: dict[int, int]) -> None:
    """Refuse a file that is cut short, of which tifffile would silently give the first pages."""
    tiff.filehandle.seek(tiff.pages.next_page_offset or 0)
    points_to_another_page = any(tiff.filehandle.read(tiff.tiff.offsetsize))
    if points_to_another_page:
        raise ValueError(f"it is cut short or damaged after page {len(tiff.pages)}")
    promised = (tiff.imagej_metadata or {}).get("images", 1)
    found = max(len(tiff.pages), sum(stacks.values())) * tiff.pages.first.samplesperpixel
    if promised > found:
        raise ValueError(f"it is cut short: only some of its {promised} frames are there")


def _grey_channels(page: TiffPage) -> int:
    if page.photometric not in _GREYS:
        return 1
    return page.samplesperpixel - sum(extra in _ALPHAS for extra in page.extrasamples)


def _white(page: TiffPage) -> int:
    """The stored value of white: 1 in floating point, and otherwise the type's largest value."""
    kind = "u" if page.dtype is None else page.dtype.kind
    if kind == "f":
        return 1
    if not isinstance(page.bitspersample, int):
        return 255  # Channels of unequal depth, such as 5, 6 and 5 bits, are decoded to 8.
    sign_bits = 1 if kind == "i" else 0
    return 2 ** (page.bitspersample - sign_bits) - 1


def _grey(page: TiffPage, decoded: Callable[[], NDArray[Any]], depth: int, channel: int) -> Floats:
    """Return the grey levels of one slice (`depth`) and one grey channel of a page."""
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
        case PHOTOMETRIC.YCBCR:  # Y is the grey level, but JPEG's decoder gives RGB.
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
    """The grey level of each colour in a palette.

    A palette's entries have 16 bits. Programs that have only 8 multiply them by 257 or by 256, or
    store them as they are, and all three must give the same grey.
    """
    row = colours.T[None]
    if white > 255:
        return grey_of_array(row, 65535)[0]
    return grey_of_array((row >> 8 if row.max() > 255 else row).astype(np.uint8), 255)[0]
