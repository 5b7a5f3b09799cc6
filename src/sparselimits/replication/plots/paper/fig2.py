"""Paper, Figure 2: sorted magnitudes against the expected order statistics of a prior."""

from dataclasses import replace

import pandas as pd
from matplotlib.figure import Figure

from sparselimits.pipeline.plots import layout, marks, scales, style, tidy
from sparselimits.pipeline.plots.style import Look
from sparselimits.replication.plots import formulas

COLUMNS = ("panel", "quantity", "N", "curve", "rank", "magnitude")
_CURVES = {"data": Look("data"), "model": Look("the prior's expectation", line="--", weight=0.65)}


def plot(table: pd.DataFrame) -> Figure:
    panels = marks.groups(table, "panel")
    figure, every_axes = layout.panels(
        len(panels),
        height=18 if layout.is_narrow() else 28,
        xlabel="rank  $n$",
        ylabel=r"magnitude  $|x|^*_n$",
        sharey=True,
    )
    sizes = sorted(table.N.unique())
    looks = style.looks_for(table.curve, _CURVES)
    for axes, rows in zip(every_axes, panels, strict=True):
        # A prior's curve has the colour of the data that it should fit, because it may happen to
        # lie on the data of another size.
        for one_size in marks.groups(rows, "N"):
            colour = sizes.index(one_size.N.iloc[0])
            coloured = {name: replace(look, colour=colour) for name, look in looks.items()}
            marks.curves(axes, one_size, "curve", "rank", "magnitude", coloured)
        model = formulas.typeset(tidy.only(rows, "model") or "")
        if len(panels) > 2 and not layout.is_narrow():
            model = model.replace(", ", "\n", 1)  # The parameters go under the family.
        letter, quantity = (tidy.only(rows, column) or "" for column in ("panel", "quantity"))
        layout.title(axes, f"{style.literal(f'({letter}) {quantity}')}\n{model}".strip())
        scales.log_x(axes)
        scales.log_y(axes)
    # The last few ranks plunge towards zero, and would flatten everything else.
    is_tail = (table.curve == "model") | (table["rank"] > 0.95 * table.N)
    if not (shown := table.magnitude[~is_tail & (table.magnitude > 0)]).empty:
        every_axes[0].set_ylim(max(shown.min(), 1e-9 * shown.max()) / 3, shown.max() * 4)

    is_patch = "source" in table  # Only a table of images names its source.
    keys = [Look(_size(N, is_patch), index) for index, N in enumerate(sizes)]
    kinds = [replace(look, colour=0 if len(sizes) == 1 else "ink") for look in looks.values()]
    layout.legend(figure, kinds if len(sizes) == 1 and not is_patch else keys + kinds)
    return figure


def _size(N: int, is_patch: bool) -> str:
    """The label of a size: the sides of a patch of an image, or else the length N."""
    side = round(N**0.5)
    return f"{side} × {side}" if is_patch and side**2 == N else f"$N = {N:.0f}$"
