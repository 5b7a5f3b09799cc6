"""Paper, Figure 3: two notions of a compressible vector."""

from math import nan

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from sparselimits.pipeline.plots import layout, marks, style, tidy
from sparselimits.pipeline.plots.style import Look

COLUMNS = ("shape", "x", "y", "r", "epsilon")
_SHAPES = {
    "weak_ball": Look(r"weak $\ell^r$ ball", "muted", weight=0.8),
    "ball": Look(r"$\ell^r$ ball", "ink", weight=0.8),
    "rays": Look(r"$\bar{\sigma}_1(x)_1 \leq \epsilon$", 0, weight=0.8),
}
# Each shape is filled with a tint of this strength.
_FILLS = {"weak_ball": 0.25, "ball": 0, "rays": 0.4}
_REACH = 1.2  # The panels show the plane this far from the origin.


def plot(table: pd.DataFrame) -> Figure:
    r, epsilon = (tidy.only(table, setting) or nan for setting in ("r", "epsilon"))
    figure, (balls, rays) = layout.panels(2, height=22)
    keys: list[Look | Patch] = []
    for shape, look in style.looks_for(table["shape"], _SHAPES).items():
        points, axes = table[table["shape"] == shape], rays if shape == "rays" else balls
        if shape in _SHAPES:
            face, edge = style.tint(look.colour, _FILLS[shape]), style.colour(look.colour)
            width = style.line_width(look.weight)
            keys += axes.fill(points.x, points.y, fc=face, ec=edge, lw=width, label=look.label)
        else:
            axes.plot(points.x, points.y, **look.options())
            keys.append(look)
    for axes in (balls, rays):
        marks.plane(axes, _REACH)
        marks.note(axes, "$x_1$", (_REACH, -0.24), "below left", gap=0)
        marks.note(axes, "$x_2$", (0.24, _REACH - 0.05), "below right", gap=0)
    headings = f"Balls of radius 1, $r = {r:g}$", rf"Compressible rays, $\epsilon = {epsilon:g}$"
    layout.titles([balls, rays], headings)
    layout.legend(figure, keys)
    return figure
