"""Thesis, Figures 1.2 and 1.3: MSE/σ² against σ, one curve for each frame.

A table that joins runs with different N or K gets a panel for each.
"""

import re
from dataclasses import replace

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sparselimits.pipeline.plots import layout, marks, scales, style, tidy

COLUMNS = ("N", "M", "K", "sigma", "mse", "frame")
_FRAMES = {"dictionary": "your dictionary", "random": "random frame"}
_LEAST_GAP = 0.07  # The labels of two levels need this share of the panel's height between them.
_LEAD_IN = 3  # The axis starts this factor below the σ at which a curve first leaves K/N.


def plot(table: pd.DataFrame) -> Figure:
    # A study that tries the user's denoisers has a curve for each of them in each frame.
    has_denoisers = "denoiser" in table and table.denoiser.nunique() > 1
    named_by = ["frame", "denoiser"] if has_denoisers else ["frame"]
    table = pd.concat(
        rows.assign(label=_label(rows, has_denoisers)) for rows in marks.groups(table, *named_by)
    )
    looks = {
        label: replace(style.marked(index, label), size=0.9)
        for index, label in enumerate(table.label.unique())
    }
    table, looks = tidy.split_curves(table, "label", "M", looks)
    panels = marks.groups(table, "N", "K")
    figure, every_axes = layout.panels(
        len(panels),
        width=22,
        height=21,
        xlabel=r"noise level  $\sigma$",
        ylabel=r"MSE / $\sigma^2$",
    )
    for axes, rows in zip(every_axes, panels, strict=True):
        marks.curves(axes, _without_flat_start(rows), "label", "sigma", "mse", looks)
        _set_scales_and_levels(axes, rows)
    headings = [f"$N = {rows.N.iloc[0]:.0f}$, $K = {rows.K.iloc[0]:.0f}$" for rows in panels]
    layout.titles(every_axes, headings)
    layout.legend(figure, looks.values())
    return figure


def _without_flat_start(rows: pd.DataFrame) -> pd.DataFrame:
    """Leave out faint noise in which all curves are within 1% of K/N, if that saves a decade."""
    spread = marks.STANDARD_ERRORS * rows.stderr.fillna(0) if "stderr" in rows else 0
    level = rows.K / rows.N
    has_left = abs(tidy.numbers(rows, "mse") - level) > 0.01 * level + spread
    sigma = tidy.numbers(rows, "sigma")
    # On a coarse grid, the point before the rise may be further away than the lead-in.
    start = sigma[sigma <= min(sigma[has_left], default=0) / _LEAD_IN].max(initial=0)
    return rows[sigma >= start] if start >= 10 * sigma.min() else rows


def _set_scales_and_levels(axes: Axes, table: pd.DataFrame) -> None:
    """Mark the levels 1 and K/N, and choose a y axis that shows both them and the curves."""
    N, K = table.N.iloc[0], table.K.iloc[0]
    axes.update_datalim([(1, 1), (1, K / N)], updatex=False)
    top = axes.dataLim.y1
    is_steep = top > scales.HIGHEST_LINEAR
    # On a partly logarithmic axis, the range from 0 to 1 takes two thirds of the panel.
    span = 1.5 if is_steep else axes.dataLim.height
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


def _label(rows: pd.DataFrame, has_denoisers: bool) -> str:
    """The legend's name for a curve. A packing, whose name is like 4x10, goes by its M."""
    name = str(rows.frame.iloc[0])
    packing = re.fullmatch(r"\d+x(\d+)", name)
    frame = f"$M = {packing[1]}$" if packing else _FRAMES.get(name, style.literal(name))
    return f"{frame}, {style.literal(rows.denoiser.iloc[0])}" if has_denoisers else frame
