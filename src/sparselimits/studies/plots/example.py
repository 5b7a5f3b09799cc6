"""A typical window or tile, beside what the sparse side and the best linear rival make of it.

All the panels have one scale, so that a recovery that shrinks the signal is seen to do so.
"""

from dataclasses import replace

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sparselimits.pipeline.plots import layout, marks, style
from sparselimits.pipeline.plots.style import Look
from sparselimits.studies.plots import methods

COLUMNS = ("curve", "m", "db", "N", "value")

_Recoveries = list[tuple[Look, pd.DataFrame]]

_EXACT = 120  # A recovery of this many dB differs from the signal only by the solver's rounding.
_ORIGINAL = Look("original", weight=0.7)
_BEHIND = replace(_ORIGINAL, strength=0.35)  # the original, where a recovery is drawn over it


def plot(table: pd.DataFrame) -> Figure:
    curves = {str(rows.curve.iloc[0]): rows for rows in marks.groups(table, "curve")}
    original, is_tile = curves.pop("original", None), "row" in table and "column" in table
    if original is None or not curves or not (is_tile or "position" in table):
        raise ValueError(
            "The table needs the curve `original` and at least one other, and either the column "
            "position or the columns row and column."
        )
    looks = style.looks_for(curves, methods.METHODS)
    recoveries = [(looks[name], rows) for name, rows in curves.items()]
    figure, every_axes = (_tiles if is_tile else _windows)(original, recoveries)
    titles = [_title(look.label, rows.iloc[0], is_tile) for look, rows in recoveries]
    layout.titles(every_axes, [_title_of_original(original, is_tile), *titles])
    if layout.is_slide():  # A slide is taller than a row of tiles, which belongs in its middle.
        for axes in every_axes:
            axes.set_anchor("C")
    return figure


def _windows(original: pd.DataFrame, recoveries: _Recoveries) -> tuple[Figure, list[Axes]]:
    figure, every_axes = layout.panels(
        1 + len(recoveries), across=1, height=10, xlabel="position in the window", ylabel="value"
    )
    first, *others = every_axes
    marks.curve(first, original, "position", "value", _ORIGINAL)
    for axes, (look, rows) in zip(others, recoveries, strict=True):
        axes.sharey(first)
        marks.curve(axes, original, "position", "value", _BEHIND)
        marks.curve(axes, rows, "position", "value", Look(colour=look.colour, weight=0.7))
    for axes in every_axes:
        axes.margins(x=0.005)
        axes.tick_params(labelbottom=axes is every_axes[-1])
    return figure, every_axes


def _tiles(original: pd.DataFrame, recoveries: _Recoveries) -> tuple[Figure, list[Axes]]:
    figure, every_axes = layout.panels(1 + len(recoveries), width=12, height=20, stretch=False)
    darkest, lightest = original.value.min(), original.value.max()
    tiles = [original, *(rows for _, rows in recoveries)]
    for axes, rows in zip(every_axes, tiles, strict=True):
        pixels = rows.pivot(index="row", columns="column", values="value")
        # Smoothing between the pixels would hide the artefacts that the figure is there to show.
        axes.imshow(pixels, cmap="gray", vmin=darkest, vmax=lightest, interpolation="none")
        axes.set(xticks=[], yticks=[])
        axes.spines[:].set_visible(True)  # A white tile would otherwise have no edge.
    return figure, every_axes


def _title_of_original(original: pd.DataFrame, is_tile: bool) -> str:
    """The title of the original: its size and, if the table has only a part, the size of that."""
    N, listed = int(original.N.iloc[0]), len(original)
    if not is_tile:
        part = "" if listed == N else f", of which {listed:,} are shown"
        return f"A typical window of {N:,} values{part}"
    side, shown = round(N**0.5), round(listed**0.5)
    if listed == N:
        return f"A typical tile\nof {side:,} × {side:,} pixels"
    return f"{shown} × {shown} pixels of a\ntypical tile of {side:,} × {side:,}"


def _title(label: str, row: pd.Series, is_tile: bool) -> str:
    """The method, its number of measurements, and the quality of the part that is shown."""
    method = label[0].upper() + label[1:] + (", predicted" if row.get("predicted") == 1 else "")
    measurements = f"from {row.m:,.0f} measurement{'' if row.m == 1 else 's'}"
    if pd.isna(row.get("shown_db")):
        lines = [f"{method}: {_quality(row.db)}", measurements]
    else:
        whole = f"{_quality(row.db)} on the whole {'tile' if is_tile else 'window'}"
        lines = [f"{method}:", f"{_quality(row.shown_db)} in this part,", whole, measurements]
    return ("\n" if is_tile else " ").join(lines)


def _quality(decibels: float) -> str:
    return "exact" if decibels >= _EXACT else methods.in_db(decibels, ".1f")
