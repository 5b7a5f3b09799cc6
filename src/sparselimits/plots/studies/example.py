"""A typical window or tile, beside what ℓ¹ and the best linear rival make of it."""

import pandas as pd
from matplotlib.figure import Figure

from sparselimits.plots import layout, style

COLUMNS = ("curve", "m", "db", "N", "value")


def plot(table: pd.DataFrame) -> Figure:
    curves = {str(name): rows for name, rows in table.groupby("curve", sort=False)}
    original, is_tile = curves["original"], "row" in table
    figure, panels = layout.panels(len(curves), across=3 if is_tile else 1, height=12, width=10)
    for axes, (name, rows) in zip(panels, curves.items(), strict=True):
        first = rows.iloc[0]
        found = "" if name == "original" else f", $m$ = {first.m:,.0f}: {first.db:.0f} dB"
        layout.title(axes, style.literal(name) + found)
        if is_tile:
            pixels = rows.pivot(index="row", columns="column", values="value")
            axes.imshow(pixels, cmap="gray", vmin=original.value.min(), vmax=original.value.max())
            axes.set_axis_off()
        else:
            axes.plot(rows.position, rows.value)
    return figure
