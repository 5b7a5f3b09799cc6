"""What goes inside a panel: curves with their uncertainty, reference levels, notes and arrows."""

from collections.abc import Mapping
from typing import Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.transforms import Transform
from numpy.typing import ArrayLike

from sparselimits.pipeline.plots import style
from sparselimits.pipeline.plots.style import Look
from sparselimits.pipeline.plots.tidy import check_one_curve, numbers
from sparselimits.pipeline.plots.tidy import groups as groups

# Every error band and bar spans this many standard errors on either side of its value.
STANDARD_ERRORS = 2
_MOST_MARKERS = 24  # More markers than this would bury their line.


def curve(axes: Axes, rows: pd.DataFrame, x: str, y: str, look: Look) -> None:
    """Draw the column `y` against the column `x`.

    If the rows have a `stderr`, a line gets a band and a lone marker gets a bar, of two standard
    errors on either side. A line with many points has markers on only some of them.
    """
    rows = rows.iloc[np.argsort(numbers(rows, x), kind="stable")]
    check_one_curve(rows, x, y)
    rows = rows.drop_duplicates(x)  # Joined tables repeat the points that both runs computed.
    xs, ys = numbers(rows, x), numbers(rows, y)
    is_line = bool(look.line) and len(rows) > 1
    every = -(-len(rows) // _MOST_MARKERS) if is_line else 1
    # Curves often coincide for a stretch, so those of different colours mark different points.
    first = look.colour % every if isinstance(look.colour, int) else 0
    options = look.options()
    if len(rows) == 1 and not look.marker:  # A line through one point would not show.
        options["marker"], options["markeredgewidth"] = "_", options["linewidth"]
        options["markersize"] *= 2.5
    axes.plot(xs, ys, markevery=(first, every), **options)
    if "stderr" not in rows or rows.stderr.isna().all():
        return
    spread = STANDARD_ERRORS * numbers(rows, "stderr")
    if is_line:
        # Bands are opaque, so a narrower band must lie on top of a wider one.
        depth = 1 + 0.4 / (1 + np.nanmean(spread))
        shade = style.tint(look.colour, 0.25)
        axes.fill_between(xs, ys - spread, ys + spread, color=shade, linewidth=0, zorder=depth)
    else:
        width = style.line_width(0.45)
        axes.vlines(xs, ys - spread, ys + spread, color=style.colour(look.colour), linewidth=width)


def curves(
    axes: Axes, table: pd.DataFrame, by: str, x: str, y: str, looks: Mapping[str, Look]
) -> None:
    """Draw a `curve` for each name in the column `by`, with the looks from `style.looks_for`."""
    found = {rows[by].iloc[0]: rows for rows in groups(table, by)}
    for name in sorted(found, key=list(looks).index):
        curve(axes, found[name], x, y, looks[name])


def level(axes: Axes, y: float, label: str = "") -> None:
    """Draw a faint horizontal line for reference, with its label to the right of the panel."""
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
    """Make the panel a plane: equal scales, no frame, and coordinate axes through the origin."""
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
