"""The quantities of the thesis's Figure 4.1, for signals of more than one atom.

There is a row of panels for each quantity, and a column for each size (N, M, K).
"""

from dataclasses import replace

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sparselimits.pipeline.plots import layout, marks, scales, style
from sparselimits.pipeline.plots.style import Look
from sparselimits.replication.plots.thesis.fig4_1 import QUANTITIES, SNR

COLUMNS = ("K", "N", "M", "snr_db", "quantity", "source", "value")
_HEADROOM = 1.5  # The axis of the MSE reaches this factor beyond the curves that matter.
_SOURCES = {
    "optimal": style.marked(0, "optimal search"),
    "omp": style.marked(1, "orthogonal matching pursuit"),
    "lasso": style.marked(2, "LASSO, $K$ largest refitted"),
    "lasso_plain": replace(style.marked(2, "LASSO, as it is"), line="-.", hollow=True),
    "optimal_equal": replace(style.marked(3, "optimal search, equal coefficients"), hollow=True),
    "estimate": Look("Theorems 3 and 4", line="--", weight=0.8),
    "zero": Look("guessing zero", "muted", ":"),
}


def plot(table: pd.DataFrame) -> Figure:
    quantities = [marks.groups(rows, "N", "M", "K") for rows in marks.groups(table, "quantity")]
    panels = [rows for sizes in quantities for rows in sizes]
    across = max(map(len, quantities))
    figure, every_axes = layout.panels(len(panels), across=across, height=16, xlabel=SNR)
    looks = style.looks_for(table.source, _SOURCES)
    first_of: dict[str, Axes] = {}
    headings = []
    for axes, rows in zip(every_axes, panels, strict=True):
        marks.curves(axes, rows, "source", "snr_db", "value", looks)
        row = rows.iloc[0]
        if row.quantity in first_of:
            axes.sharey(first_of[row.quantity])
        first_of.setdefault(row.quantity, axes)
        if row.quantity == "mse":
            scales.log_y(axes)
        axes.set_ylabel(QUANTITIES.get(row.quantity, style.literal(row.quantity)))
        headings.append(f"$N = {row.N:.0f}$, $M = {row.M:.0f}$, $K = {row.K:.0f}$")
    layout.titles(every_axes, headings)
    # The curve for guessing zero matters only at low SNR, so it may run off the top of the panels.
    errors = table.value[table.quantity == "mse"]
    others = errors[table.source != "zero"]
    if others.min() > 0 and errors.max() > _HEADROOM * others.max():
        first_of["mse"].set_ylim(errors.min() / _HEADROOM, _HEADROOM * others.max())
    layout.legend(figure, looks.values())
    return figure
