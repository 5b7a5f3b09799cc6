"""The error of approximating Gaussian noise with a dictionary, beside the thesis's lower bounds.

That error is the share of the noise's energy that denoising removes when there is no signal.
"""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from sparselimits.pipeline.plots import layout, marks, style
from sparselimits.pipeline.plots.style import Look
from sparselimits.pipeline.plots.text import wrap

COLUMNS = ("frame", "N", "M", "K", "curve", "error")
_CURVES = {
    "measured": "measured",
    "theorem2": "Theorem 2, with the measured entropy",
    "theorem1": "Theorem 1",
}
_FRAMES = {"dictionary": Look("your dictionary", 0), "random": Look("random frame", 1)}
_HATCHES = ("", "////", "....", "xxxx")


def plot(table: pd.DataFrame) -> Figure:
    curves, frames = list(table.curve.unique()), style.looks_for(table.frame, _FRAMES)
    figure, (axes,) = layout.panels(
        height=7 + 1.7 * len(curves) * len(frames),
        xlabel=r"share of noise rejected  $\mathrm{E}\|v - \hat{v}\|^2 / (N\sigma^2)$",
    )
    thickness, keys = 0.8 / len(frames), []
    for index, (frame, look) in enumerate(frames.items()):
        rows = table[table.frame == frame]
        places = rows.curve.map(curves.index) + thickness * (index - (len(frames) - 1) / 2)
        bars = axes.barh(
            places,
            rows.error,
            thickness,
            xerr=marks.STANDARD_ERRORS * rows.stderr.fillna(0) if "stderr" in rows else None,
            error_kw={"ecolor": style.colour("ink"), "elinewidth": style.line_width(0.7)},
            color=style.colour(look.colour),
            edgecolor=style.background(),
            hatch=_HATCHES[index % len(_HATCHES)],
            label=look.label,
        )
        axes.bar_label(bars, fmt="%.3g", padding=0.3 * style.type_size(), size=style.type_size())
        # The legend takes one patch, and `bars` is a container of several.
        keys.append(Patch())
        keys[-1].update_from(bars[0])
        keys[-1].set_label(look.label)
    labels = [_CURVES.get(name, style.literal(name)) for name in curves]
    size = style.type_size("ytick.labelsize")
    axes.set_yticks(range(len(curves)), [wrap(label, 9 * style.em(), size) for label in labels])
    axes.invert_yaxis()
    axes.margins(x=0.15)
    first = table.iloc[0]
    layout.title(axes, f"$N = {first.N:.0f}$, $M = {first.M:.0f}$, $K = {first.K:.0f}$")
    layout.legend(figure, keys)
    return figure
