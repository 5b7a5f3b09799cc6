"""Paper, Figure 5: G₁ lies above the rectangle, so instance optimality promises nothing."""

import pandas as pd
from matplotlib.figure import Figure

from sparselimits.plots import layout, marks, style
from sparselimits.plots.style import Look

COLUMNS = ("curve", "kappa", "value")
_CURVES = {
    "g1": Look(r"$G_1(\kappa)$", 0),
    "g2": Look(r"$G_2(\kappa)$", 2, "-."),
    "guarantee": Look(r"upper bound on $1/C(\kappa/\delta, \delta)$", 1, "--"),
}


def plot(table: pd.DataFrame) -> Figure:
    figure, (axes,) = layout.panels(
        xlabel=r"fraction of entries kept  $\kappa = k/N$", ylabel="relative best $k$-term error"
    )
    looks = style.looks_for(table.curve, _CURVES)
    marks.curves(axes, table, "curve", "kappa", "value", looks)
    if (box := table[table.curve == "guarantee"]).value.any():
        colour, kappa0 = looks["guarantee"].colour, box.kappa[box.value > 0].max()
        axes.fill_between(box.kappa, box.value, color=style.tint(colour, 0.14), linewidth=0)
        marks.note(axes, rf"$\kappa_0 = {kappa0:g}$", (kappa0, 0), "above right", colour=colour)
    top = max(1, 1.02 * axes.dataLim.ymax)
    axes.set(xlim=(0, 1), ylim=(-0.025 * top, top))
    layout.legend(figure, looks.values())
    return figure
