"""What goes inside a panel: curves with their uncertainty, reference levels, notes and arrows."""

from collections.abc import Mapping
from typing import Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.transforms import Transform
from numpy.typing import ArrayLike

from sparselimits.plots import style
from sparselimits.plots.style import Look

STANDARD_ERRORS = 2  # on either side, for every band and bar
_MOST_MARKERS = 24  # more of them on one line would bury it


def groups(table: pd.DataFrame, *columns: str) -> list[pd.DataFrame]:
    """The rows of each distinct value of the columns, in order of first appearance.

    Unlike `groupby`, this refuses a row with an empty cell there, and does not drop it silently.
    """
    for column in columns:
        if table[column].isna().any():
            raise ValueError(f"Each row of the table needs a value in the column {column}.")
    return [rows for _, rows in table.groupby(list(columns), sort=False, observed=True)]


def curve(axes: Axes, rows: pd.DataFrame, x: str, y: str, look: Look) -> None:
    """Draw column `y` against `x`, with two standard errors on either side where rows have them.

    Those are a band around a line, or bars on lone markers. A long line marks only some points.
    """
    rows = rows.sort_values(x, kind="stable")
    xs, ys = _numbers(rows, x), _numbers(rows, y)
    is_line = bool(look.line) and len(rows) > 1
    every = -(-len(rows) // _MOST_MARKERS) if is_line else 1
    # Curves often coincide for a stretch, so those of different colours mark different points.
    first = look.colour % every if isinstance(look.colour, int) else 0
    options = look.options()
    if len(rows) == 1 and not look.marker:  # a line through one point has no length
        options["marker"], options["markeredgewidth"] = "_", options["linewidth"]
        options["markersize"] *= 2.5
    axes.plot(xs, ys, markevery=(first, every), **options)
    if "stderr" not in rows or rows.stderr.isna().all():
        return
    spread = STANDARD_ERRORS * _numbers(rows, "stderr")
    if is_line:
        # Bands are opaque, so the narrower lie on top.
        depth = 1 + 0.4 / (1 + np.nanmean(spread))
        shade = style.tint(look.colour, 0.25)
        axes.fill_between(xs, ys - spread, ys + spread, color=shade, linewidth=0, zorder=depth)
    else:
        width = style.line_width(0.45)
        axes.vlines(xs, ys - spread, ys + spread, color=style.colour(look.colour), linewidth=width)


def curves(
    axes: Axes, table: pd.DataFrame, by: str, x: str, y: str, looks: Mapping[str, Look]
) -> None:
    """One `curve` for each name in the column `by`. Get `looks` from `style.looks_for`."""
    found = {rows[by].iloc[0]: rows for rows in groups(table, by)}
    for name in sorted(found, key=list(looks).index):
        curve(axes, found[name], x, y, looks[name])


def level(axes: Axes, y: float, label: str = "") -> None:
    """A faint horizontal line for reference, named beyond the panel's right edge."""
    axes.axhline(y, zorder=1.5, **GUIDE.options())
    if label:
        note(axes, label, (1, y), "right", colour="muted", coordinates=axes.get_yaxis_transform())


GUIDE = Look(colour="muted", weight=0.35)
Side = Literal[
    "centre", "left", "right", "above", "below",
    "above left", "above right", "below left", "below right",
]  # fmt: skip


def note(
    axes: Axes,
    text: str,
    point: ArrayLike,
    side: Side = "centre",
    *,
    colour: style.Role = "ink",
    gap: float = 0.3,
    coordinates: Transform | None = None,
) -> None:
    """Write `text` on one side of a point, `gap` ems away, whatever the scale of the panel."""
    right, up = ("right" in side) - ("left" in side), ("above" in side) - ("below" in side)
    size = style.type_size()
    x, y = np.asarray(point, float)
    axes.annotate(
        text,
        (x, y),
        (right * gap * size, up * gap * size),
        xycoords=coordinates or "data",
        textcoords="offset points",
        ha=("right", "center", "left")[right + 1],
        va=("top", "center", "bottom")[up + 1],
        color=style.colour(colour),
        size=size,
        linespacing=style.LEADING,
        annotation_clip=False,
    )


def plane(axes: Axes, half_width: float, half_height: float | None = None) -> None:
    """Equal scales, with the coordinate axes through the origin in place of a frame."""
    half_height = half_height or half_width
    axes.set(xlim=(-half_width, half_width), ylim=(-half_height, half_height), aspect="equal")
    axes.set_axis_off()
    axes.axhline(0, **GUIDE.options())
    axes.axvline(0, **GUIDE.options())


def arrow(axes: Axes, start: ArrayLike, end: ArrayLike, colour: style.Role = "ink") -> None:
    look = {"arrowstyle": "-|>", "shrinkA": 0, "shrinkB": 0}
    look |= {"color": style.colour(colour), "linewidth": style.line_width(0.9)}
    tail, head = (tuple(np.asarray(point, float)) for point in (start, end))
    axes.annotate("", head, tail, arrowprops=look, size=style.type_size())


def _numbers(rows: pd.DataFrame, column: str) -> np.ndarray:
    try:
        return rows[column].to_numpy(float, na_value=np.nan)
    except (TypeError, ValueError):
        raise ValueError(f"The column {column} of the table must hold numbers.") from None
