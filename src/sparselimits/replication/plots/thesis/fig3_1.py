"""Thesis, Figure 3.1: approximation errors and their lower bounds, against the number of atoms M.

The curves of one N and K form a family, which has a colour and a marker. Bounds have no markers.
"""

from dataclasses import replace

import pandas as pd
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
    "bound_as_printed": Look("bound (3.2), as printed", line=":"),
}
_MARKERS = ("o", "^", "s", "D", "v", "P")  # Circles and triangles differ most at a small size.


def plot(table: pd.DataFrame) -> Figure:
    letters = sorted({*"".join(rows.panels.iloc[0] for rows in marks.groups(table, "panels"))})
    panels = {letter: table[table.panels.str.contains(letter, regex=False)] for letter in letters}
    figure, every_axes = layout.panels(
        len(panels),
        width=12 if layout.is_slide() else 15,
        height=19,
        xlabel="atoms  $M$",
        ylabel=r"$\mathrm{E}\|v - \hat{v}\|^2 / (N\sigma^2)$",
    )
    looks = style.looks_for(table.curve, _SIMULATED | _BOUNDS)
    shows_misprint = max(letters, key=lambda letter: _worst_failure(panels[letter]))
    families: dict[str, Look] = {}
    for axes, (letter, rows) in zip(every_axes, panels.items(), strict=True):
        if letter != shows_misprint:
            rows = rows[rows.curve != "bound_as_printed"]
        # The title gives the sizes that a panel's families share, and the legend gives the others.
        shared = [name for name in "NK" if rows[name].nunique() == 1]
        for family in marks.groups(rows, "N", "K"):
            label = _sizes(family, [name for name in "NK" if name not in shared] or ["K"])
            index = len(families)
            key = Look(label, index, "", _MARKERS[index % len(_MARKERS)], size=1.2)
            key = families.setdefault(label, key)
            marks.curves(axes, family, "curve", "M", "error", _in_family(looks, key))
        scales.log_x(axes)
        scales.log_y(axes)
        layout.title(axes, f"({style.literal(letter)}) {_sizes(rows, shared)}")
    kinds = [replace(look, colour="ink") for look in looks.values()]
    keys = list(families.values())
    # A legend's first columns are the longer ones. With two, this order gives each list its own.
    layout.legend(figure, kinds + keys if layout.is_narrow() else keys + kinds)
    return figure


def _worst_failure(rows: pd.DataFrame) -> float:
    """The largest ratio of the printed bound to a simulated error. Above 1, the bound is false."""
    printed, simulated = rows[rows.curve == "bound_as_printed"], rows[rows.curve.isin(_SIMULATED)]
    pairs = printed.merge(simulated, on=["N", "M", "K"], suffixes=("", "_simulated"))
    return max(pairs.error / pairs.error_simulated, default=0)


def _sizes(rows: pd.DataFrame, names: list[str]) -> str:
    return ", ".join(f"${name} = {rows[name].iloc[0]:.0f}$" for name in names)


def _in_family(looks: dict[str, Look], key: Look) -> dict[str, Look]:
    """The looks for one family: all take its colour, and the simulated curves its marker too."""
    return {
        name: replace(
            look, colour=key.colour, marker=key.marker if name in _SIMULATED else look.marker
        )
        for name, look in looks.items()
    }
