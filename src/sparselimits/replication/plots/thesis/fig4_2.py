"""Thesis, Figure 4.2: the asymptotic MSE and its jump."""

import pandas as pd
from matplotlib.figure import Figure

from sparselimits.pipeline.plots import layout, marks, style
from sparselimits.pipeline.plots.style import Look

COLUMNS = ("gamma_crit", "gamma", "mse")


def plot(table: pd.DataFrame) -> Figure:
    figure, (axes,) = layout.panels(
        xlabel=r"SNR  $\gamma$  (linear)", ylabel=r"$\lim\ \hat{E}_\mathrm{MSE}$"
    )
    marks.level(axes, 1, "no gain")
    looks = []
    table = table.sort_values(["gamma_crit", "gamma"])
    for index, rows in enumerate(marks.groups(table, "gamma_crit")):
        critical = rows.gamma_crit.iloc[0]
        looks.append(style.dashed(index, rf"$\gamma_\mathrm{{crit}} = {critical:g}$"))
        below, above = rows[rows.gamma <= critical], rows[rows.gamma > critical]
        for side in (below, above):
            marks.curve(axes, side, "gamma", "mse", looks[-1])
        if len(below) and len(above):
            jump = Look("", index, ":", "o", weight=0.55, size=1.2, hollow=True)
            axes.plot([critical] * 2, [below.mse.iloc[-1], above.mse.iloc[0]], **jump.options())
    axes.margins(x=0)
    layout.legend(figure, looks)
    return figure
