"""Drawing a plot in a style, and saving it with the same bytes every time."""

import re
from collections.abc import Sequence
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib as mpl
import pandas as pd
from matplotlib.figure import Figure

from sparselimits.plots.layout import add_banner
from sparselimits.plots.sheets import Style, style_sheets
from sparselimits.plots.styled_figure import StyledFigure

# These belong to the caller, and no sheet may change them.
_NOT_STYLE = ("backend", "backend_fallback", "interactive", "toolbar")
# Labels are written for mathtext, plots lay themselves out, and SVG ids are otherwise random.
_WHATEVER_THE_STYLE = {
    "text.usetex": False,
    "text.parse_math": True,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "svg.hashsalt": "sparselimits",
}
_FALLBACK_FONT = "DejaVu Sans"  # comes with matplotlib, and has the signs that others lack
_OPTIONS: dict[str, dict[str, object]] = {
    "png": {"metadata": {"Software": None}, "pil_kwargs": {"compress_level": 3}},
    "pdf": {"metadata": {"CreationDate": None}},
    "svg": {"metadata": {"Date": None}},
    "eps": {},
}


def draw(plot: str, table: pd.DataFrame | None, style: Style, banner: str | None = None) -> Figure:
    """The figure of the module `plot`, such as "paper.fig1". The caller's rcParams are kept."""
    module = import_module(f"sparselimits.plots.{plot}")
    if table is not None:
        _check(table, module.COLUMNS)
        table = table.reset_index(drop=True)  # `pd.concat` repeats the labels that rows align by
    with mpl.rc_context(_settings(style)):
        figure: Figure = module.plot() if table is None else module.plot(table)
        if banner:
            add_banner(figure, banner)
        for axes in figure.axes:
            # Ticks are made on first use and copy the first one, so make that one in this style.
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
        file = BytesIO()  # an EPS file would otherwise hold its own temporary name
        figure.savefig(file, format=kind, **_OPTIONS[kind])
        content = file.getvalue()
        if kind == "eps":
            content = re.sub(rb"%%CreationDate: .*\n", b"", content, count=1)
        path.write_bytes(content)


def _settings(style: Style) -> dict[Any, object]:
    """Matplotlib's own defaults and then the sheets, so that no matplotlibrc has a say."""
    sheets = [
        mpl.rc_params_from_file(sheet, use_default_template=False) for sheet in style_sheets(style)
    ]
    settings: dict[str, Any] = {
        name: layer[name]
        for layer in (mpl.rcParamsDefault, *sheets)
        for name in layer
        if name not in _NOT_STYLE
    }
    fonts = [*settings["font.family"], _FALLBACK_FONT]
    return settings | _WHATEVER_THE_STYLE | {"font.family": fonts}


def _check(table: pd.DataFrame, columns: Sequence[str]) -> None:
    if not isinstance(table, pd.DataFrame):
        raise ValueError(f"The table must be a DataFrame, not a {type(table).__name__}.")
    if missing := [column for column in columns if column not in table]:
        raise ValueError(
            f"The table lacks {', '.join(missing)}. This figure needs {', '.join(columns)}."
        )
    if table.empty:
        raise ValueError("The table has no rows.")
