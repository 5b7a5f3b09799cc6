"""Thesis, Figure 3.2: the geometry of a wrong choice of subspace."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from sparselimits.plots import layout, marks, style
from sparselimits.plots.style import Look

COLUMNS = ("shape", "x", "y")
_NEEDED = ("x", "y", "estimate", "x_plus_d_along")


def plot(table: pd.DataFrame) -> Figure:
    point = {row.shape: np.array([row.x, row.y]) for row in table.itertuples(name="Row")}
    if missing := [name for name in _NEEDED if name not in point]:
        raise ValueError(f"The table lacks the shapes {', '.join(missing)}.")
    figure, axes = layout.diagram(min(0.85 * layout.page_width(), 28 * style.em()))
    x, y, estimate, corner = (point[name] for name in _NEEDED)
    origin, selected = np.zeros(2), estimate / np.linalg.norm(estimate)
    reach = max(float(np.linalg.norm(estimate)), 1) + 0.3
    for direction in (x, selected):
        axes.plot(*np.outer(direction, [-0.1, reach]), **Look(colour="muted", weight=0.6).options())
    marks.note(axes, "subspace of $x$", reach * x, "below left", colour="muted")
    marks.note(axes, "selected, $T$", reach * selected, "left", colour="muted", gap=0.8)

    for start, end in ((x, corner), (corner, y)):
        axes.plot(*np.column_stack([start, end]), **Look("", "muted", "--", weight=0.65).options())
    marks.note(axes, r"$d_T = \hat{d}_T$", (x + corner) / 2, "below right", colour="muted", gap=0.1)
    marks.note(axes, r"$d_{T^\perp}$", (corner + y) / 2, "above right", colour="muted", gap=0.1)
    vectors: list[tuple[np.ndarray, np.ndarray, str, style.Role, marks.Side]] = [
        (origin, x, "$x$", "ink", "below"),
        (origin, estimate, r"$\hat{x}_\mathrm{SA}$", "ink", "above left"),
        (x, y, "$d$", 0, "right"),
        (x, estimate, r"$\hat{d}$", 1, "below left"),
        (estimate, y, r"$d - \hat{d}$", 2, "above right"),
    ]
    for start, end, text, colour, side in vectors:
        marks.arrow(axes, start, end, colour)
        marks.note(axes, text, (start + end) / 2, side, colour=colour)
    across = (y - estimate) / np.linalg.norm(y - estimate)
    right_angle = estimate + 0.035 * np.array([across, across + selected, selected])
    axes.plot(*right_angle.T, **Look(weight=0.45).options())

    others = table[~table["shape"].isin([*_NEEDED, "selected_atom"])]
    axes.plot(*y, **Look(line="", marker="o").options())
    marks.note(axes, "$y$", y, "right", gap=0.6)
    if looks := style.looks_for(others["shape"], {}):
        marks.curves(axes, others, "shape", "x", "y", looks)
        layout.legend(figure, looks.values())
    axes.set_aspect("equal")
    return figure
