"""Thesis, Figure 1.1: the lines of a frame in the plane."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from sparselimits.pipeline.plots import layout, marks
from sparselimits.pipeline.plots.style import Look

COLUMNS = ("x", "y", "M")
_MOST_NAMED = 12  # A frame of more atoms is drawn in hairlines, with no arrows or names.


def plot(table: pd.DataFrame) -> Figure:
    frames = marks.groups(table.drop_duplicates(), "M")
    figure, every_axes = layout.panels(len(frames), height=22)
    for axes, atoms in zip(every_axes, frames, strict=True):
        marks.plane(axes, 1.05)
        is_named = len(atoms) <= _MOST_NAMED
        # One path for all the lines, broken by NaN, draws far faster than a path for each.
        xs, ys = (np.outer(atoms[column], [-1, 1, np.nan]).ravel() for column in "xy")
        axes.plot(xs, ys, **Look(colour=0, weight=1 if is_named else 0.25).options())
        named = zip(atoms.x, atoms.y, strict=True) if is_named else []
        for index, (x, y) in enumerate(named, 1):
            marks.arrow(axes, (0, 0), (0.6 * x, 0.6 * y))
            marks.note(axes, rf"$\varphi_{{{index}}}$", (0.6 * x - 0.11 * y, 0.6 * y + 0.11 * x))
    layout.titles(every_axes, [f"$N = 2$, $K = 1$, $M = {each.M.iloc[0]:.0f}$" for each in frames])
    return figure
