"""Paper, Figure 5: a prior's best k-term error G₁, beside what instance optimality guarantees.

The guarantee is a rectangle. It promises something only where the curve of G₁ enters it.
"""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sparselimits.pipeline.plots import layout, marks, style
from sparselimits.pipeline.plots.style import Look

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
    is_guarantee = table.curve == "guarantee"
    marks.curves(axes, table[~is_guarantee], "curve", "kappa", "value", looks)
    if is_guarantee.any():
        _draw_rectangle(axes, table[is_guarantee], looks["guarantee"])
    top = max(1, 1.02 * axes.dataLim.ymax)
    axes.set(xlim=(0, 1), ylim=(-0.025 * top, top))
    layout.legend(figure, looks.values())
    return figure


def _draw_rectangle(axes: Axes, corners: pd.DataFrame, look: Look) -> None:
    """Draw the guarantee. `marks.curve` cannot, because it has two values at κ₀."""
    corners = corners.sort_values(["kappa", "value"], ascending=[True, False])
    if not corners.value.is_monotonic_decreasing:
        raise ValueError("The table has guarantees for more than one κ₀. Draw each on its own.")
    axes.plot(corners.kappa, corners.value, **look.options())
    if corners.value.any():
        shade, kappa0 = style.tint(look.colour, 0.14), corners.kappa[corners.value > 0].max()
        axes.fill_between(corners.kappa, corners.value, color=shade, linewidth=0)
        marks.note(
            axes, rf"$\kappa_0 = {kappa0:g}$", (kappa0, 0), "above right", colour=look.colour
        )
