"""Thesis, Figure 6.1: the encoder that the proof of Theorem 2 imagines. It has no table."""

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from sparselimits.pipeline.plots import layout, marks, style
from sparselimits.pipeline.plots.style import Look

_INDEX = 0  # The path of the subspace's index has this colour of the palette.


def plot() -> Figure:
    figure, axes = layout.diagram(0.24 * layout.page_width() + 2 * style.em())
    axes.set(xlim=(-0.1, 8.9), ylim=(-1.7, 0.6), aspect="equal")
    face, edge, width = style.tint("ink", 0.13), style.colour("ink"), style.line_width(0.7)
    for centre, name, meaning in ((2.4, "SA", "sparse approximation"), (6.4, "Q", "quantizer")):
        axes.add_patch(Rectangle((centre - 0.75, -0.5), 1.5, 1, fc=face, ec=edge, lw=width))
        marks.note(axes, name, (centre, 0))
        marks.note(axes, meaning, (centre, 0.5), "above", colour="muted")
    for start, end, text in (
        (0, 1.65, "$v$"),
        (3.15, 5.65, r"$\hat{v} = P_T\,v$"),
        (7.15, 8.8, r"$\hat{v}_Q$"),
    ):
        marks.arrow(axes, (start, 0), (end, 0))
        marks.note(axes, text, ((start + end) / 2, 0), "above", gap=0.2)
    axes.plot([2.4, 2.4], [-0.5, -1.5], **Look(colour=_INDEX, weight=0.9).options())
    marks.arrow(axes, (2.4, -1.5), (8.8, -1.5), _INDEX)
    marks.arrow(axes, (6.4, -1.5), (6.4, -0.5), _INDEX)
    axes.plot(6.4, -1.5, **Look(colour=_INDEX, marker="o").options())
    marks.note(axes, "subspace index $T$", (4.4, -1.5), "above", colour=_INDEX)
    marks.note(axes, "$b$ bits", (8.8, 0), "right")
    marks.note(axes, "$H(T)$ bits", (8.8, -1.5), "right", colour=_INDEX)
    return figure
