"""Thesis, Figure 3.1: approximation errors and their lower bounds, against M."""

from dataclasses import replace

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from sparselimits.plots import layout, marks, scales, style
from sparselimits.plots.style import Look

COLUMNS = ("N", "M", "K", "curve", "error", "panels")
# The bounds nearly coincide, so one is a broad pale stroke, and the other a fine line upon it.
_CURVES = {
    "bound": Look("bound (3.1)", weight=2.6, strength=0.3),
    "bound_zero_mean": Look("bound (3.2), corrected", line="--", weight=0.65),
    "random": Look("random frames", marker="s", weight=0.45, hollow=True),
    "grassmannian": Look("Grassmannian frames", marker="o", weight=0.45, size=0.85),
}


def plot(table: pd.DataFrame) -> Figure:
    panels = sorted(
        {letter for rows in marks.groups(table, "panels") for letter in rows.panels.iloc[0]}
    )
    figure, every_axes = layout.panels(
        len(panels),
        across=None if layout.is_slide() else 2,
        width=12,
        xlabel="atoms  $M$",
        ylabel=r"$\mathrm{E}\|v - \hat{v}\|^2 / (N\sigma^2)$",
    )
    looks = style.looks_for(table.curve, _CURVES)
    sparsities = sorted(table.K.unique())  # a colour means one K, in every panel
    for axes, panel in zip(every_axes, panels, strict=True):
        rows = table[table.panels.str.contains(panel, regex=False)]
        for family in marks.groups(rows, "N", "K"):
            colour = sparsities.index(family.K.iloc[0])
            coloured = {name: replace(look, colour=colour) for name, look in looks.items()}
            marks.curves(axes, family, "curve", "M", "error", coloured)
            if rows.N.nunique() > 1:
                last = family.sort_values(["M", "error"]).iloc[-1]
                label, end = f"$N = {last.N:.0f}$", (last.M, last.error)
                marks.note(axes, label, end, "right", colour=colour, gap=0.5)
        shared = [
            f"${name} = {rows[name].iloc[0]:.0f}$" for name in "NK" if rows[name].nunique() == 1
        ]
        layout.title(axes, f"({style.literal(panel)}) {', '.join(shared)}")
        scales.log_x(axes)
        scales.log_y(axes)
    colours = [
        Patch(color=style.colour(index), label=f"$K = {K:.0f}$")
        for index, K in enumerate(sparsities)
    ]
    kinds = [replace(look, colour="ink") for look in reversed(looks.values())]
    layout.legend(figure, [*colours, *kinds])
    return figure
