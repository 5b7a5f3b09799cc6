"""Which image files a folder holds. Nothing here decodes them."""

from pathlib import Path

from sparselimits.readers.keys import AnyPath, as_path

SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".bmp", ".webp", ".gif", ".pgm", ".ppm")


def image_paths(source: AnyPath | None) -> list[Path]:
    """The one image that `source` is, or those in that folder and its subfolders."""
    if source is None:
        return []
    folder = as_path(source)
    if not folder.exists():
        raise ValueError(f"there is no file or folder {folder}")
    if not folder.is_dir():
        if folder.suffix.lower() not in SUFFIXES:
            raise ValueError(f"{folder} is none of the images that are read: {', '.join(SUFFIXES)}")
        return [folder]
    found = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in SUFFIXES
        and path.is_file()
        # macOS leaves a hidden ._photo.jpg beside each photo, and it is not an image.
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    if not found:
        raise ValueError(f"{folder} holds no images ({', '.join(SUFFIXES)})")
    return found


def describe_images(folder: str | None) -> str:
    if folder is None:
        return "scikit-image's photographs"
    if not Path(folder).is_dir():
        return Path(folder).name
    count = len(image_paths(folder))
    return f"{count} image{'s' * (count > 1)} in the folder {Path(folder).resolve().name}"
