"""Thesis, Figure 3.2: the geometry of a wrong choice of subspace.

The signal x and the noise d add up to y, whose estimate x̂ lies on the line T of another atom. The
error is d̂ = x̂ − x. The second panel, if the table has its points, has noise that runs along T.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.plots import layout, marks, style, tidy
from sparselimits.pipeline.plots.style import Look
from sparselimits.replication import labels

COLUMNS = ("shape", "x", "y")
_NEEDED = ("x", "y", "estimate", "x_plus_d_along")
_COUNTEREXAMPLE = ("counterexample_y", "counterexample_estimate")
# The vectors' colours, as places in the palette.
_NOISE, _ERROR, _RESIDUAL = range(3)
_LINE = Look(colour="muted", weight=0.6)
_PART = Look(colour="muted", line="--", weight=0.65)


def plot(table: pd.DataFrame) -> Figure:
    is_known = table["shape"].isin([*_NEEDED, *_COUNTEREXAMPLE, "selected_atom"])
    point = _points(table[is_known])
    has_counterexample = all(name in point for name in _COUNTEREXAMPLE)
    figure, every_axes = layout.panels(2 if has_counterexample else 1, height=22, stretch=False)
    x, y, estimate, corner = (point[name] for name in _NEEDED)
    _draw_example(every_axes[0], x, y, estimate, corner)
    headings = [f"The wrong subspace\n{_lengths_across(table, 'a')}"]
    if has_counterexample:
        y, estimate = (point[name] for name in _COUNTEREXAMPLE)
        _draw_counterexample(every_axes[1], x, y, estimate)
        headings.append(f"Noise along $T$\n{_lengths_across(table, 'b')}")
    layout.titles(every_axes, headings)
    if looks := style.looks_for(table["shape"][~is_known], {}):
        marks.curves(every_axes[0], table[~is_known], "shape", "x", "y", looks)
        layout.legend(figure, looks.values())
    return figure


def _points(table: pd.DataFrame) -> Mapping[str, Floats]:
    point = {
        rows["shape"].iloc[0]: np.array([tidy.only(rows, "x"), tidy.only(rows, "y")], float)
        for rows in marks.groups(table, "shape")
    }
    if missing := [name for name in _NEEDED if name not in point]:
        raise ValueError(f"The table lacks the shapes {', '.join(missing)}.")
    return point


def _lengths_across(table: pd.DataFrame, panel: str) -> str:
    """The lengths that section 3.3 compares: those of the error and the noise across T."""
    error, noise = (labels.lengths_across(table)[f"{panel}/{it}"] for it in ("error", "noise"))
    return rf"$\|\hat{{d}}_{{T^\perp}}\| = {error}$,  $\|d_{{T^\perp}}\| = {noise}$"


def _draw_example(axes: Axes, x: Floats, y: Floats, estimate: Floats, corner: Floats) -> None:
    """Draw the first panel. `corner` is x plus the part of the noise along T."""
    _draw_vectors(axes, x, y, estimate)
    for start, end in ((x, corner), (corner, y)):
        axes.plot(*np.column_stack([start, end]), **_PART.options())
    marks.note(axes, r"$d_T = \hat{d}_T$", (x + corner) / 2, "below right", colour="muted", gap=0.1)
    marks.note(axes, r"$d_{T^\perp}$", (corner + y) / 2, "above right", colour="muted", gap=0.1)
    _vector(axes, estimate, y, r"$d - \hat{d}$", _RESIDUAL, "above right")


def _draw_counterexample(axes: Axes, x: Floats, y: Floats, estimate: Floats) -> None:
    """Draw the second panel, in which the noise runs along T.

    The part of the error that lies across T then runs from y to the estimate.
    """
    _draw_vectors(axes, x, y, estimate)
    _vector(axes, y, estimate, r"$\hat{d}_{T^\perp}$", _RESIDUAL, "above right")


def _draw_vectors(axes: Axes, x: Floats, y: Floats, estimate: Floats) -> None:
    """Draw what both panels have: the two lines, and the vectors x, x̂, d and d̂."""
    origin, length = np.zeros(2), float(np.linalg.norm(estimate))
    selected, unit = estimate / length, max(length, 1)
    ends = (max(y[0], 1.25) + 0.1 * unit) * x, 1.15 * unit * selected
    for direction, end in zip((x, selected), ends, strict=True):
        axes.plot(*np.column_stack([-0.08 * unit * direction, end]), **_LINE.options())
    marks.note(axes, "subspace of $x$", ends[0], "below left", colour="muted")
    marks.note(axes, "selected, $T$", ends[1], "left", colour="muted", gap=0.8)
    _vector(axes, origin, x, "$x$", "ink", "below")
    _vector(axes, origin, estimate, r"$\hat{x}_\mathrm{SA}$", "ink", "above left")
    _vector(axes, x, y, "$d$", _NOISE, "right")
    _vector(axes, x, estimate, r"$\hat{d}$", _ERROR, "left")
    if gap := np.linalg.norm(y - estimate):
        across = (y - estimate) / gap
        right_angle = estimate + 0.04 * unit * np.array([across, across + selected, selected])
        axes.plot(*right_angle.T, **Look(weight=0.45).options())
    axes.plot(*y, **Look(line="", marker="o").options())
    marks.note(axes, "$y$", y, "right", gap=0.6)
    axes.set_axis_off()
    axes.set_aspect("equal", adjustable="datalim")


def _vector(
    axes: Axes, start: Floats, end: Floats, label: str, colour: style.Role, side: marks.Side
) -> None:
    marks.arrow(axes, start, end, colour)
    marks.note(axes, label, (start + end) / 2, side, colour=colour)
