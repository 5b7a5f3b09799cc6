"""Which image files a folder holds. Nothing here decodes them."""

import os
from collections.abc import Iterator
from pathlib import Path

from sparselimits.readers.keys import AnyPath, as_path

SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".bmp", ".webp", ".gif", ".pgm", ".ppm")


def image_paths(source: AnyPath | None) -> list[Path]:
    """List the image files at `source`, which is one image or a folder.

    A folder is searched with its subfolders, and the paths are sorted. None stands for the
    photographs that come with scikit-image. These are loaded by name, so the list is then empty.
    """
    if source is None:
        return []
    folder = as_path(source)
    if not folder.exists():
        raise ValueError(f"there is no file or folder {folder}")
    if not folder.is_dir():
        if folder.suffix.lower() not in SUFFIXES:
            raise ValueError(f"{folder} is none of the images that are read: {', '.join(SUFFIXES)}")
        return [folder]
    found = sorted(_images_below(folder))
    if not found:
        raise ValueError(f"{folder} holds no images ({', '.join(SUFFIXES)})")
    return found


def _images_below(top: Path) -> Iterator[Path]:
    """Walk a folder and its subfolders, linked ones too, and visit each real folder once."""
    # A link back to a folder above would bring in everything that lies beside `top`.
    visited = set(top.resolve().parents)
    for name, subfolders, files in os.walk(top, followlinks=True):
        folder = Path(name)
        if folder.resolve() in visited:
            subfolders.clear()
            continue
        visited.add(folder.resolve())
        # Hidden files are not images: macOS leaves a ._photo.jpg beside each photo.
        subfolders[:] = sorted(each for each in subfolders if not each.startswith("."))
        paths = (folder / each for each in files if not each.startswith("."))
        for path in (path for path in paths if path.suffix.lower() in SUFFIXES):
            if path.is_file():
                yield path
            elif path.is_symlink():
                raise ValueError(f"{path} is a link to an image that is missing; mend or delete it")


def describe_images(folder: str | None) -> str:
    """Describe the source of Figure 2's images in a few words, without giving a full path."""
    if folder is None:
        return "scikit-image's photographs"
    if not Path(folder).is_dir():
        return Path(folder).name
    count = len(image_paths(folder))
    return f"{count} image{'s' * (count > 1)} in the folder {Path(folder).resolve().name}"
