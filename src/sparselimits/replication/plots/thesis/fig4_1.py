"""Thesis, Figure 4.1: the probability of a wrong subspace, and the MSE, against the SNR."""

from dataclasses import replace

import pandas as pd
from matplotlib.figure import Figure

from sparselimits.pipeline.plots import layout, marks, scales, style
from sparselimits.pipeline.plots.style import Look

COLUMNS = ("N", "M", "snr_db", "quantity", "source", "value")
SNR = r"SNR  $\gamma$  (dB)"
QUANTITIES = {"p_err": r"$p_\mathrm{err}$", "mse": r"$E_\mathrm{MSE}$"}
_SOURCES = {
    "simulation": Look("simulation", line="", marker="o", size=0.7),
    "exact": Look("exact", weight=0.65),
    "estimate": Look("Theorems 3 and 4", line="--", weight=0.8),
}
_TITLES = {"p_err": "Probability of the wrong atom", "mse": "Normalized mean squared error"}


def plot(table: pd.DataFrame) -> Figure:
    panels = []  # Each is its rows, and whether its scale is logarithmic.
    for rows in marks.groups(table, "quantity"):
        panels.append((rows, False))
        if rows.quantity.iloc[0] == "p_err" and (rows.value > 0).any():
            panels.append((rows[rows.value > 0], True))
    figure, every_axes = layout.panels(
        len(panels), width=14 if layout.is_slide() else 20, height=18
    )
    sources = style.looks_for(table.source, _SOURCES)
    sizes = {
        (N, M): style.marked(index, f"$N = {N:.0f}$, $M = {M:.0f}$")
        for index, (N, M) in enumerate(table[["N", "M"]].drop_duplicates().to_numpy())
    }
    headings = []
    for axes, (rows, is_log) in zip(every_axes, panels, strict=True):
        for one_size in marks.groups(rows, "N", "M"):
            size = sizes[one_size.N.iloc[0], one_size.M.iloc[0]]
            marks.curves(axes, one_size, "source", "snr_db", "value", _in_size(sources, size))
        quantity = rows.quantity.iloc[0]
        name = style.literal(quantity)
        axes.set(xlabel=SNR, ylabel=QUANTITIES.get(quantity, name), xmargin=0.01)
        heading = "The same, on a logarithmic scale" if is_log else _TITLES.get(quantity, name)
        headings.append(heading)
        if is_log:
            scales.log_y(axes)
            if "trials" in rows and (trials := rows.trials.max()) > 0:
                # The simulation cannot see a rate below one error in all its trials.
                axes.set_ylim(0.2 / trials, 2)
        elif quantity == "mse":
            axes.set_ylim(bottom=0)
    layout.titles(every_axes, headings)
    kinds = [replace(look, colour="ink") for look in sources.values()]
    layout.legend(figure, [*sizes.values(), *kinds], most_columns=2)
    return figure


def _in_size(sources: dict[str, Look], size: Look) -> dict[str, Look]:
    """The looks for one size (N, M): all take its colour, and the simulation its marker too."""
    return {
        name: replace(
            look, colour=size.colour, marker=size.marker if name == "simulation" else look.marker
        )
        for name, look in sources.items()
    }
