import sys

import imagecodecs
import numpy as np
import pytest
import tifffile
from PIL import ExifTags, Image, ImageOps
from project import experiment

from sparselimits.readers import read_images
from sparselimits.readers.image_files import image_paths
from sparselimits.readers.images import array_images, image_shapes

RNG = np.random.default_rng(0)
GREY = RNG.integers(256, size=(9, 12), dtype=np.uint8)
COLOUR = RNG.integers(256, size=(9, 12, 3), dtype=np.uint8)
DEEP = RNG.integers(400, 600, size=(9, 12, 3), dtype=np.uint16)  # 8 bits would leave two levels
STACK = RNG.integers(256, size=(5, 9, 12), dtype=np.uint8)
LUMA = [0.299, 0.587, 0.114]


def assert_reads(path, frames, tolerance=1e-4):
    assert image_shapes(path) == [frame.shape for frame in frames]
    for found, frame in zip(read_images(str(path)), frames, strict=True):
        np.testing.assert_allclose(found, frame, rtol=0, atol=tolerance)


def test_colours_and_bit_depth_do_not_change_the_scale(tmp_path):
    plain = Image.fromarray(GREY)
    forms = {
        f"{mode}.{suffix}": plain.convert(mode)
        for mode in ("L", "LA", "P", "RGB", "RGBA")
        for suffix in ("PNG", "tif")
    }
    deep = Image.fromarray(GREY.astype(np.uint16) * 257)
    forms |= {"16.png": deep, "16.tif": deep, "16.pgm": deep, "8.bmp": plain, "8.gif": plain}
    forms["float.tiff"] = Image.fromarray(GREY.astype(np.float32) / 255)
    (tmp_path / "inner").mkdir()
    for name, image in forms.items():
        image.save(tmp_path / "inner" / name)
    for stray in ("Thumbs.db", "._L.PNG", "notes.txt"):
        (tmp_path / stray).write_text("stray")
    assert sorted(path.name for path in image_paths(tmp_path)) == sorted(forms)
    assert_reads(tmp_path, [GREY] * len(forms))
    assert len(list(read_images(tmp_path, absolute=True))) == len(forms)


@pytest.mark.parametrize(
    ("stored", "options", "grey"),
    [
        (COLOUR, {}, COLOUR @ LUMA),
        (DEEP, {"compression": "lzw", "predictor": True}, DEEP @ LUMA / 257),
        (DEEP, {"byteorder": ">", "bigtiff": True, "tile": (16, 16)}, DEEP @ LUMA / 257),
        (DEEP.transpose(2, 0, 1), {"photometric": "rgb"}, DEEP @ LUMA / 257),
        (COLOUR / 255, {"photometric": "rgb"}, COLOUR @ LUMA),
        (255 - GREY, {"photometric": "miniswhite"}, GREY),
        (~DEEP[..., 0], {"photometric": "miniswhite"}, DEEP[..., 0] / 257),
        (GREY > 99, {"photometric": "miniswhite"}, 255 * (GREY <= 99)),
        (GREY, {"colormap": np.tile(np.arange(256, dtype="u2")[::-1] * 257, (3, 1))}, 255 - GREY),
        (
            np.dstack([255 - COLOUR, GREY]),
            {"photometric": "separated"},
            COLOUR @ LUMA * (1 - GREY / 255),
        ),
        (COLOUR, {"photometric": "ycbcr", "subsampling": (1, 1)}, COLOUR[..., 0]),
        (GREY.astype(np.int16) - 99, {}, (GREY - 99.0) / 32767 * 255),
        (GREY * np.uint32(0x01010101), {}, GREY),
        (GREY * 3.0 - 99, {}, 255 * (GREY * 3.0 - 99)),
    ],
)
def test_tiffs(tmp_path, stored, options, grey):
    tifffile.imwrite(tmp_path / "a.tif", stored, **options)
    assert_reads(tmp_path / "a.tif", [grey])


@pytest.mark.parametrize(
    ("mode", "options"),
    [("RGB", {"compression": "jpeg"}), ("YCbCr", {"compression": "jpeg"}), ("LAB", {}), ("1", {})],
)
def test_tiffs_agree_with_pillow(tmp_path, mode, options):
    Image.fromarray(COLOUR).convert(mode).save(tmp_path / "a.tif", **options)
    with Image.open(tmp_path / "a.tif") as image:
        assert_reads(tmp_path, [np.asarray(image.convert("RGB")) @ LUMA], tolerance=1)


def test_a_tiff_of_12_bits(tmp_path):
    levels = DEEP[..., 0] * 6
    packed = np.packbits((levels[..., None] >> np.arange(11, -1, -1) & 1).astype(np.uint8))
    tifffile.imwrite(tmp_path / "a.tif", packed.reshape(9, 18), metadata=None)
    with tifffile.TiffFile(tmp_path / "a.tif", mode="r+") as tiff:
        tiff.pages.first.tags["ImageWidth"].overwrite(12)
        tiff.pages.first.tags["BitsPerSample"].overwrite(12)
    assert_reads(tmp_path, [levels / 4095 * 255])


def test_deep_png_and_ppm(tmp_path):
    (tmp_path / "rgb.png").write_bytes(imagecodecs.png_encode(DEEP))
    (tmp_path / "rgba.png").write_bytes(imagecodecs.png_encode(np.dstack([DEEP, GREY])))
    (tmp_path / "raw.ppm").write_bytes(b"P6 12 9 65535\n" + DEEP.astype(">u2").tobytes())
    (tmp_path / "plain.ppm").write_text("P3\n# 1\n12 9 65535\n" + " ".join(map(str, DEEP.flat)))
    assert_reads(tmp_path, [DEEP @ LUMA / 257] * 4)
    (tmp_path / "la.png").write_bytes(imagecodecs.png_encode(DEEP[..., :2].copy()))
    assert_reads(tmp_path / "la.png", [DEEP[..., 0] / 257])
    (tmp_path / "10.pgm").write_bytes(b"P5 12 9 1023\n" + DEEP[..., 0].astype(">u2").tobytes())
    assert_reads(tmp_path / "10.pgm", [DEEP[..., 0] / 1023 * 255])


@pytest.mark.parametrize("orientation", range(1, 9))
def test_turned_images_are_read_upright(tmp_path, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    for name in ("a.png", "a.webp", "a.jpg"):
        Image.fromarray(GREY).save(tmp_path / name, exif=exif, lossless=True, quality=100)
    tag = (ExifTags.Base.Orientation.value, "H", 1, orientation)
    tifffile.imwrite(tmp_path / "a.tif", GREY, extratags=[tag])
    with Image.open(tmp_path / "a.png") as image:
        assert_reads(tmp_path, [np.asarray(ImageOps.exif_transpose(image))] * 4, tolerance=2)


def test_every_frame_is_read(tmp_path):
    first, *rest = map(Image.fromarray, STACK)
    for name in ("a.gif", "a.png", "a.webp", "a.tif"):
        first.save(tmp_path / name, save_all=True, append_images=rest, lossless=True)
    tifffile.imwrite(tmp_path / "imagej.tif", STACK, imagej=True)
    tifffile.imwrite(tmp_path / "slices.ome.tif", STACK)
    tifffile.imwrite(tmp_path / "bands.tif", STACK, photometric=1, planarconfig="separate")
    tifffile.imwrite(tmp_path / "volume.tif", STACK, volumetric=True, tile=(16, 16))
    assert_reads(tmp_path, list(STACK) * 8)


def test_previews_are_not_frames(tmp_path):
    with tifffile.TiffWriter(tmp_path / "a.tif") as tiff:
        tiff.write(GREY[::3, ::3], subfiletype=1)
        tiff.write(GREY)
    picture, preview = Image.fromarray(GREY), Image.fromarray(255 - GREY)
    picture.save(tmp_path / "a.jpg", "MPO", save_all=True, append_images=[preview], quality=100)
    preview.save(tmp_path / "a.png", save_all=True, append_images=[picture], default_image=True)
    assert_reads(tmp_path, [GREY] * 3, tolerance=2)


@pytest.mark.parametrize("stored", [GREY * 1.0, GREY / 255 - 0.5, GREY.astype(np.uint32)])
def test_absolute_levels_need_a_known_white(tmp_path, stored):
    tifffile.imwrite(tmp_path / "a.tif", stored)
    with pytest.raises(ValueError, match=r"a\.tif: its white is unknown"):
        list(read_images(tmp_path, absolute=True))


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.tif", "a.ppm", "a.bmp", "a.webp"])
@pytest.mark.parametrize("kept", [0, 0.02, 0.6])
def test_a_damaged_image_is_named(tmp_path, name, kept):
    Image.fromarray(np.tile(COLOUR, (4, 4, 1))).save(path := tmp_path / name)
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    with pytest.raises(ValueError, match=name):
        list(read_images(path))


def test_a_stack_that_lacks_frames_is_refused(tmp_path):
    tifffile.imwrite(path := tmp_path / "a.tif", STACK)
    with tifffile.TiffFile(path) as tiff:
        fourth_page = tiff.pages[3].offset
    path.write_bytes(path.read_bytes()[:fourth_page])
    with pytest.raises(ValueError, match="cut short"):
        image_shapes(path)
    for options in ({"imagej": True}, {}):
        tifffile.imwrite(path, STACK, truncate=True, **options)
        path.write_bytes(path.read_bytes()[: -GREY.size])
        with pytest.raises(ValueError, match=r"a\.tif"):
            list(read_images(path))


def test_a_stack_with_one_page_gives_every_frame(tmp_path):
    tifffile.imwrite(tmp_path / "a.tif", STACK, truncate=True, imagej=True)
    tifffile.imwrite(tmp_path / "b.tif", STACK * np.uint16(257), truncate=True, byteorder=">")
    tifffile.imwrite(tmp_path / "c.tif", np.stack([STACK] * 3, axis=-1), truncate=True)
    assert_reads(tmp_path, list(STACK) * 3)


def test_linked_subfolders_are_read_once(tmp_path):
    for name in ("top/own.png", "elsewhere/far.png", "beside.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        Image.fromarray(GREY).save(tmp_path / name)
    for link, target in {"a": "elsewhere", "b": "elsewhere", "loop": "top", "up": "."}.items():
        (tmp_path / "top" / link).symlink_to(tmp_path / target)
    assert image_paths(tmp_path / "top") == [tmp_path / "top/a/far.png", tmp_path / "top/own.png"]


def test_a_link_to_a_missing_image_is_not_passed_over(tmp_path):
    Image.fromarray(GREY).save(tmp_path / "a.png")
    (tmp_path / "b.png").symlink_to(tmp_path / "unmounted/b.png")
    with pytest.raises(ValueError, match=r"b\.png is a link to an image that is missing"):
        image_paths(tmp_path)


def test_images_in_memory_are_scaled_as_files_are():
    for given, greys in (
        (COLOUR, [COLOUR @ LUMA]),
        (GREY[..., None], [GREY]),
        (STACK, STACK),
        ([GREY, COLOUR], [GREY, COLOUR @ LUMA]),
        ([[1.0, 0.0]] * 2, [[[255, 0]] * 2]),
        (np.full((2, 2), 32767, np.int16), [[[255, 255]] * 2]),
    ):
        np.testing.assert_allclose(list(array_images(given)), greys, atol=1e-4)
    for bad in ([STACK], GREY * np.nan, GREY * 1j, []):
        with pytest.raises(ValueError, match="an image"):
            list(array_images(bad))


def test_neither_of_two_channels_is_dropped():
    pair = COLOUR[..., :2]
    for given in (pair, [pair], np.stack([pair] * 5)):
        with pytest.raises(ValueError, match=r"\(9, 12, 2\); give other channels as a list"):
            list(array_images(given))


@pytest.mark.parametrize("mode", ["P", "PA", "CMYK", "YCbCr", "HSV", "LA", "1", "RGBA"])
def test_pillows_images_are_read_by_their_colours(mode):
    image = Image.fromarray(COLOUR).convert(mode)
    seen = np.asarray(image.convert("RGB")) @ LUMA
    for given in (image, [image]):
        np.testing.assert_allclose(list(array_images(given)), [seen], atol=1e-4)


def test_pillows_images_keep_their_16_bits():
    (grey,) = array_images(Image.fromarray(DEEP[..., 0]))
    np.testing.assert_allclose(grey, DEEP[..., 0] / 257)


def test_a_scanimage_stack_gives_every_frame(tmp_path):
    frames = [*STACK, *(255 - STACK)]
    with tifffile.TiffWriter(path := tmp_path / "a.tif") as tiff:
        for frame in frames:
            tiff.write(frame, description="state.configPath=''", metadata=None)
    assert_reads(path, frames)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    with pytest.raises(ValueError, match=r"a\.tif"):
        list(read_images(path))


def test_figure_2s_settings_load_without_scikit_image(monkeypatch):
    monkeypatch.setitem(sys.modules, "skimage", None)
    monkeypatch.setitem(sys.modules, "skimage.data", None)
    figure = experiment("paper/fig2")
    with pytest.raises(ImportError, match="skimage"):
        figure.source().read(0, 1)


def test_what_is_no_image_is_refused(tmp_path):
    with pytest.raises(ValueError, match="holds no images"):
        read_images(tmp_path)
    (tmp_path / "a.heic").touch()
    tifffile.imwrite(tmp_path / "gaps.tif", np.array([[0, np.nan]]))
    for source, message in (
        (tmp_path / "a.heic", "none of the images that are read"),
        (tmp_path / "absent", "no file or folder"),
        (tmp_path / "gaps.tif", "NaN"),
        (3, "a path is needed"),
    ):
        with pytest.raises(ValueError, match=message):
            list(read_images(source))
