"""Drawing a plot in a style, and saving it with the same bytes every time."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import matplotlib.style
import pandas as pd
from matplotlib.figure import Figure

from sparselimits.plots.sheets import Style, style_sheets
from sparselimits.plots.style import add_banner

_UNDATED: dict[str, dict[str, None]] = {
    ".png": {"Software": None},
    ".pdf": {"CreationDate": None},
    ".svg": {"Date": None},
    ".eps": {},
}


def draw(plot: str, table: pd.DataFrame | None, style: Style, banner: str | None = None) -> Figure:
    """The figure of the module `plot`, such as "paper.fig1". The caller's rcParams are kept."""
    module = import_module(f"sparselimits.plots.{plot}")
    with matplotlib.style.context(["default", *style_sheets(style)]):
        figure: Figure = module.plot() if table is None else module.plot(table)
        if banner:
            add_banner(figure, banner)
    return figure


def save(figure: Figure, paths: Sequence[Path]) -> None:
    """Write the figure to each path, in the format of its suffix."""
    with matplotlib.style.context(["default", *style_sheets(None)]):
        for path in paths:
            figure.savefig(path, metadata=_UNDATED[path.suffix])
