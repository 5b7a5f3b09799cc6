"""Drawing a plot in a style, and saving it with the same bytes every time."""

import re
from collections.abc import Sequence
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib as mpl
import pandas as pd
from matplotlib import ft2font
from matplotlib.figure import Figure

from sparselimits.pipeline.plots.fonts import settle_fonts
from sparselimits.pipeline.plots.layout import add_banner
from sparselimits.pipeline.plots.sheets import Style, style_sheets
from sparselimits.pipeline.plots.styled_figure import StyledFigure
from sparselimits.pipeline.plots.tidy import numbers
from sparselimits.pipeline.storage.tables import DRAFT_COLUMN

# These rcParams describe the caller's session, so no sheet may change them.
_NOT_STYLE = ("backend", "backend_fallback", "interactive", "toolbar")
# No sheet may change these either. Our labels are written for mathtext, our figures choose their
# own layout engine, and without a salt the ids in an SVG file would be random.
_WHATEVER_THE_STYLE = {
    "text.usetex": False,
    "text.parse_math": True,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "svg.hashsalt": "sparselimits",
}
# These decide a picture's pixels, as our fonts come with matplotlib.
_DRAWN_BY = f"matplotlib {mpl.__version__} and FreeType {ft2font.__freetype_version__}"
_OPTIONS: dict[str, dict[str, object]] = {
    "png": {"metadata": {"Software": _DRAWN_BY}, "pil_kwargs": {"compress_level": 3}},
    "pdf": {"metadata": {"CreationDate": None}},
    "svg": {"metadata": {"Date": None}},
    "eps": {},
}


def draw(plot: str, table: pd.DataFrame | None, style: Style) -> Figure:
    """Draw a table with the module named `plot`. A diagram takes no table.

    The caller's rcParams have no effect on the figure, and are left as they were.
    """
    module = import_module(plot)
    if table is not None:
        _check(table, module.COLUMNS)
        table = table.reset_index(drop=True)  # `pd.concat` repeats the labels that rows align by.
    with mpl.rc_context(_settings(style)):
        settle_fonts()
        figure: Figure = module.plot() if table is None else module.plot(table)
        if table is not None and (banner := _draft_banner(table)):
            add_banner(figure, banner)
        for axes in figure.axes:
            # Matplotlib makes ticks when they are first needed, as copies of the first tick. That
            # one must therefore be made now, while the style is in force.
            axes.xaxis.get_major_ticks(1)
            axes.yaxis.get_major_ticks(1)
    return figure


def save(figure: Figure, paths: Sequence[Path]) -> None:
    """Write a figure from `draw` to each path, in the format of its suffix.

    The layout is found once and then fixed, so a file is the same whichever others are asked for.
    """
    formats = [path.suffix.removeprefix(".").lower() for path in paths]
    if unknown := set(formats) - set(_OPTIONS):
        raise ValueError(f"Figures are saved as {', '.join(_OPTIONS)}, not {min(unknown)!r}.")
    assert isinstance(figure, StyledFigure)
    figure.fix_layout()
    for path, kind in zip(paths, formats, strict=True):
        file = BytesIO()  # An EPS file that is saved by name records that name.
        figure.savefig(file, format=kind, **_OPTIONS[kind])
        content = file.getvalue()
        if kind == "eps":
            content = re.sub(rb"%%CreationDate: .*\n", b"", content, count=1)
        path.write_bytes(content)


def _draft_banner(table: pd.DataFrame) -> str | None:
    """A run with `effort` below 1 records it in a column of each simulated table."""
    if DRAFT_COLUMN not in table:
        return None
    least = min((effort for effort in numbers(table, DRAFT_COLUMN) if effort < 1), default=None)
    return None if least is None else f"Draft: effort = {least:g} of the full number of trials"


def _settings(style: Style) -> dict[Any, object]:
    """The rcParams of a style. They start from matplotlib's defaults, not from a matplotlibrc."""
    sheets = [
        mpl.rc_params_from_file(sheet, use_default_template=False) for sheet in style_sheets(style)
    ]
    settings: dict[str, Any] = {
        name: layer[name]
        for layer in (mpl.rcParamsDefault, *sheets)
        for name in layer
        if name not in _NOT_STYLE
    }
    return settings | _WHATEVER_THE_STYLE


def _check(table: pd.DataFrame, columns: Sequence[str]) -> None:
    if not isinstance(table, pd.DataFrame):
        raise ValueError(f"The table must be a DataFrame, not a {type(table).__name__}.")
    if missing := [column for column in columns if column not in table]:
        raise ValueError(
            f"The table lacks {', '.join(missing)}. This figure needs {', '.join(columns)}."
        )
    if table.empty:
        raise ValueError("The table has no rows.")
