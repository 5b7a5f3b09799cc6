"""Thesis, Figures 1.2 and 1.3: MSE/σ² against σ, one curve for each frame."""

import re
from dataclasses import replace

import pandas as pd
from matplotlib.figure import Figure

from sparselimits.plots import layout, marks, scales, style

COLUMNS = ("N", "M", "K", "sigma", "mse", "frame")
_FRAMES = {"dictionary": "your dictionary", "random": "random frame"}
_LEAST_GAP = 0.07  # of the panel's height, for the names of two levels not to touch


def plot(table: pd.DataFrame) -> Figure:
    figure, (axes,) = layout.panels(
        height=21, xlabel=r"noise level  $\sigma$", ylabel=r"MSE / $\sigma^2$"
    )
    # A study that tries the user's denoisers has a curve for each of them in each frame.
    has_denoisers = "denoiser" in table and table.denoiser.nunique() > 1
    looks = []
    named_by = ["frame", "denoiser"] if has_denoisers else ["frame"]
    for index, rows in enumerate(marks.groups(table, *named_by)):
        denoiser = f", {style.literal(rows.denoiser.iloc[0])}" if has_denoisers else ""
        looks.append(replace(style.marked(index, _frame_label(rows) + denoiser), size=0.9))
        marks.curve(axes, rows, "sigma", "mse", looks[-1])
    N, K = table.N.iloc[0], table.K.iloc[0]
    axes.update_datalim([(1, 1), (1, K / N)], updatex=False)
    top = axes.dataLim.y1
    is_steep = top > scales.HIGHEST_LINEAR
    span = 1.5 if is_steep else axes.dataLim.height  # of the panel, on the scale below 1
    are_apart = _LEAST_GAP * span < 1 - K / N
    marks.level(axes, 1, "no gain")
    marks.level(axes, K / N, "$K/N$" if are_apart else "")
    scales.log_x(axes)
    axes.margins(x=0.01, y=0.04)
    if table.groupby("frame").mse.max().min() > scales.HIGHEST_LINEAR:
        # Real signals are not sparse, so in every frame their error over σ² grows as σ falls.
        scales.log_y(axes)
        axes.set_ylim(min(table.mse[table.mse > 0].min(), K / N) / 2, 2 * top)
    elif is_steep:
        scales.linear_then_log_y(axes, top)
    layout.title(axes, f"$N = {N:.0f}$, $K = {K:.0f}$")
    layout.legend(figure, looks)
    return figure


def _frame_label(rows: pd.DataFrame) -> str:
    name = str(rows.frame.iloc[0])
    if packing := re.fullmatch(r"\d+x(\d+)", name):
        return f"$M = {packing[1]}$"
    return _FRAMES.get(name, style.literal(name))
