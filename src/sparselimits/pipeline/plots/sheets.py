"""Finding the style sheets that a `style` names, without the cost of importing matplotlib."""

import os
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from sparselimits.pipeline.storage.locations import RESOURCES

OURS = RESOURCES / "styles"
Style = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None


def style_sheets(style: Style) -> list[Path]:
    """The sheets to apply, in order, with our default first.

    Each entry is one of our names, the path of a sheet, or one of matplotlib's names.
    """
    entries = [style] if isinstance(style, str | os.PathLike) else list(style or [])
    sheets = [_find(os.fspath(entry)) for entry in entries]
    default = OURS / "default.mplstyle"
    return [default, *(sheet for sheet in sheets if sheet != default)]


def _find(entry: str) -> Path:
    for path in _candidates(entry):
        if path.is_file():
            return path
    names = ", ".join(sorted(path.stem for path in OURS.glob("*.mplstyle")))
    raise ValueError(
        f"There is no style {entry!r}. Give one of {names}, the path of a matplotlib style "
        "sheet, one of matplotlib's styles such as ggplot, or a list of these."
    )


def _candidates(entry: str) -> Iterator[Path]:
    """The places where a sheet of this name or path could be, in order of preference."""
    file = f"{entry}.mplstyle"
    is_name = Path(entry).name == entry
    if is_name:
        yield OURS / file
    yield Path(entry).expanduser()
    if is_name and (package := find_spec("matplotlib")) and package.origin:
        yield Path(package.origin).parent / "mpl-data" / "stylelib" / file
        import matplotlib  # Only matplotlib knows where the user keeps their own named styles.

        yield Path(matplotlib.get_configdir()) / "stylelib" / file
