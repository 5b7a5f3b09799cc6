"""p_err and MSE for K > 1: a row of panels for each quantity, and a column for each K."""

from dataclasses import replace
from string import ascii_lowercase

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sparselimits.plots import layout, marks, scales, style
from sparselimits.plots.style import Look
from sparselimits.plots.thesis.fig4_1 import QUANTITIES, SNR

COLUMNS = ("K", "N", "M", "snr_db", "quantity", "source", "value")
_HEADROOM = 1.5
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
    panels = [
        rows for quantity in marks.groups(table, "quantity") for rows in marks.groups(quantity, "K")
    ]
    figure, every_axes = layout.panels(len(panels), across=table.K.nunique(), height=16, xlabel=SNR)
    looks = style.looks_for(table.source, _SOURCES)
    first_of: dict[str, Axes] = {}
    for axes, letter, rows in zip(every_axes, ascii_lowercase, panels, strict=False):
        marks.curves(axes, rows, "source", "snr_db", "value", looks)
        row = rows.iloc[0]
        if row.quantity in first_of:
            axes.sharey(first_of[row.quantity])
        first_of.setdefault(row.quantity, axes)
        if row.quantity == "mse":
            scales.log_y(axes)
        axes.set_ylabel(QUANTITIES.get(row.quantity, style.literal(row.quantity)))
        layout.title(axes, f"({letter}) $N = {row.N:.0f}$, $M = {row.M:.0f}$, $K = {row.K:.0f}$")
    # Guessing zero matters only at low SNR, so it may leave the panels by the top.
    errors = table.value[table.quantity == "mse"]
    others = errors[table.source != "zero"]
    if others.min() > 0 and errors.max() > _HEADROOM * others.max():
        first_of["mse"].set_ylim(errors.min() / _HEADROOM, _HEADROOM * others.max())
    layout.legend(figure, looks.values())
    return figure
