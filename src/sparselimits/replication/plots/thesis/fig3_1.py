"""Thesis, Figure 3.1: approximation errors and their lower bounds, against the number of atoms M.

Simulated errors have markers, whose shape and colour give K. Bounds are lines with no markers.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sparselimits.pipeline.plots import layout, marks, scales, style
from sparselimits.pipeline.plots.style import Look

COLUMNS = ("N", "M", "K", "curve", "error", "panels")
_SIMULATED = {
    "grassmannian": Look("Grassmannian frames", marker="o", weight=0.3, size=0.9),
    "random": Look("random frames", marker="o", weight=0.3, hollow=True),
}
_BOUNDS = {
    "bound": Look("bound (3.1)", weight=0.7),
    "bound_zero_mean": Look("bound (3.2), corrected", line="--", weight=0.7),
    "bound_as_printed": Look("bound (3.2), as printed", line=":", weight=0.9),
}
_FAILS = Look("printed bound above the error", line="", marker="x", size=1.3)
_MARKERS = ("o", "^", "s", "D", "v", "P")  # Circles and triangles differ most at a small size.
_LABEL_GAP = 0.09  # Two labels need this share of the panel's height between them.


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
    looks = style.looks_for(table.curve, _SIMULATED | _BOUNDS)
    sparsities = {
        K: Look(f"$K = {K:.0f}$", index, "", _MARKERS[index % len(_MARKERS)], size=1.2)
        for index, K in enumerate(sorted(table.K.unique()))
    }
    has_failures = False
    for axes, panel in zip(every_axes, panels, strict=True):
        rows = table[table.panels.str.contains(panel, regex=False)]
        for family in marks.groups(rows, "N", "K"):
            sparsity = sparsities[family.K.iloc[0]]
            marks.curves(axes, family, "curve", "M", "error", _in_sparsity(looks, sparsity))
            has_failures |= _cross_out_failures(axes, family)
        scales.log_x(axes)
        scales.log_y(axes)
        sizes = {name: rows[name].unique() for name in "NK"}
        shared = [f"${name} = {each[0]:.0f}$" for name, each in sizes.items() if len(each) == 1]
        layout.title(axes, f"({style.literal(panel)}) {', '.join(shared)}")
        _label_ends(axes, rows, [name for name, each in sizes.items() if len(each) > 1], sparsities)
    kinds = [replace(look, colour="ink") for look in looks.values()]
    layout.legend(figure, [*sparsities.values(), *kinds, *([_FAILS] if has_failures else [])])
    return figure


def _in_sparsity(looks: dict[str, Look], sparsity: Look) -> dict[str, Look]:
    """The looks for one K: all take its colour, and the simulated curves its marker too."""
    return {
        name: replace(
            look,
            colour=sparsity.colour,
            marker=sparsity.marker if name in _SIMULATED else look.marker,
        )
        for name, look in looks.items()
    }


def _cross_out_failures(axes: Axes, family: pd.DataFrame) -> bool:
    """Put a cross wherever the bound as printed lies above a simulated error's band.

    A lower bound fails at such a point. The result is whether any cross was drawn.
    """
    simulated = family[family.curve.isin(_SIMULATED)]
    spread = marks.STANDARD_ERRORS * simulated.stderr.fillna(0) if "stderr" in family else 0
    least_error = (simulated.error + spread).groupby(simulated.M).min()
    printed = family[family.curve == "bound_as_printed"]
    failures = printed[printed.error > printed.M.map(least_error)]
    if not failures.empty:
        axes.plot(failures.M, failures.error, zorder=3, **_FAILS.options())
    return not failures.empty


def _label_ends(
    axes: Axes, rows: pd.DataFrame, names: list[str], sparsities: dict[float, Look]
) -> None:
    """Label the curves' right ends with the sizes that vary, for readers without colour.

    The bounds are labelled first, because they have no markers to tell them apart. A label is left
    out if it would touch an earlier one.
    """
    if not names:
        return
    low, high = axes.get_ylim()
    heights: list[float] = []
    for curve in ("bound", "random", "bound_as_printed"):
        for family in marks.groups(rows[(rows.curve == curve) & (rows.error > 0)], "N", "K"):
            last = family.sort_values("M").iloc[-1]
            height = np.log(last.error) / np.log(high / low)
            if all(abs(height - other) > _LABEL_GAP for other in heights):
                heights.append(height)
                label = ", ".join(f"${name} = {last[name]:.0f}$" for name in names)
                colour = sparsities[last.K].colour
                marks.note(axes, label, (last.M, last.error), "right", colour=colour, gap=0.5)
