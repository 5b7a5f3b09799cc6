"""Paper, Figure 4: the ℓ¹ and ℓ² rings meet only near the flat vectors."""

from dataclasses import replace

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from sparselimits.pipeline.plots import layout, marks, style, tidy
from sparselimits.pipeline.plots.style import Look
from sparselimits.replication import labels

COLUMNS = ("shape", "x", "y", "N")
_RINGS = {
    "l1": Look(r"$\ell^1$ ring:  $\|x/N\|_1 \approx 1$", 1, weight=0.65),
    "l2": Look(r"$\ell^2$ ring:  $\|x/N\|_2 \approx \sqrt{2/N}$", 0, "--", weight=0.65),
}
_EDGES = {f"{norm}_{edge}": look for norm, look in _RINGS.items() for edge in ("outer", "inner")}


def plot(table: pd.DataFrame) -> Figure:
    tidy.only(table, "N")
    width, height = 1.05 * table.x.abs().max(), 1.1 * table.y.abs().max()
    figure, axes = layout.diagram(layout.page_width() * min(height / width, 1) + 6 * style.em())
    shapes = {rows["shape"].iloc[0]: rows for rows in marks.groups(table, "shape")}
    rings = []
    for norm, look in _RINGS.items():
        if {f"{norm}_outer", f"{norm}_inner"} <= shapes.keys():
            ring = pd.concat([shapes[f"{norm}_outer"], shapes[f"{norm}_inner"][::-1]])
            rings += axes.fill(ring.x, ring.y, color=style.tint(look.colour, 0.3), linewidth=0)
    if len(rings) == 2:
        (both,) = axes.fill(*rings[1].get_xy().T, color=style.tint("ink", 0.5), linewidth=0)
        both.set_clip_path(rings[0])
    looks = style.looks_for(shapes, _EDGES)
    for shape, look in looks.items():
        axes.plot(shapes[shape].x, shapes[shape].y, **look.options())
    marks.plane(axes, width, height)
    marks.note(axes, "sparse:\n$(1, 0, …, 0)$", (width, 0.2 * height), "above left", gap=0)
    marks.note(axes, "flat: $(0, 1, …, 1)$", (0, height), "above")
    marks.note(axes, f"$N = {table.N.max():.0f}$", (-width, height), "above right")
    _mark_radii(axes, table, -height)
    keys: list[Look | Patch] = list(dict.fromkeys(looks.values()))
    if len(rings) == 2:
        keys.append(Patch(color=style.tint("ink", 0.5), linewidth=0, label="both"))
    layout.legend(figure, keys)
    return figure


def _mark_radii(axes: Axes, table: pd.DataFrame, y: float) -> None:
    """Measure the two radii from the centre, back to back, on a line at the height `y`."""
    l2_radius, text = (2 / table.N.max()) ** 0.5, labels.l2_radius(table)["radius"]
    radii: dict[str, tuple[float, str, marks.Side]] = {
        "l1": (1, "radius 1", "below right"),
        "l2": (-l2_radius, rf"radius $\sqrt{{2/N}} = {text}$", "below left"),
    }
    for norm, (end, label, side) in radii.items():
        colour = _RINGS[norm].colour
        axes.plot([end, end], [0, y], **replace(marks.GUIDE, colour=colour).options())
        marks.arrow(axes, (0, y), (end, y), colour)
        marks.note(axes, label, (0, y), side, colour=colour, gap=0.5)
