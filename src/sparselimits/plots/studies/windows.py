"""A study of samples or images: each decoder on the mean window, and on all of them together."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from sparselimits.plots import layout, style
from sparselimits.plots.studies import quality
from sparselimits.plots.style import Look

_ERRORS = ("error", "stderr", "overall_error", "overall_stderr", "error_p10", "error_p90")
COLUMNS = ("decoder", "N", "delta", *_ERRORS)
_DECODERS = {
    "l1": Look(r"$\ell^1$", 1, weight=1.3),
    "low_pass": Look("low-pass filter", 2, "-."),
    "trained": Look("trained", 3),
    "wiener": Look("Wiener filter", 4, "--"),
    "least_squares": Look("least squares", line=":"),
    "oracle": Look("oracle", 0, "--"),
}


def plot(table: pd.DataFrame) -> Figure:
    figure, (mean, overall) = layout.panels(
        2, height=19, xlabel=quality.RATE, ylabel=quality.QUALITY, sharey=True
    )
    looks, l1 = style.looks_for(table.decoder, _DECODERS), table[table.decoder == "l1"]
    spread = Patch(color=style.tint(1, 0.13), label=r"$\ell^1$ on the middle 80% of windows")
    band = quality.decibels(l1.error_p90), quality.decibels(l1.error_p10)
    mean.fill_between(l1.delta, *band, color=spread.get_facecolor(), linewidth=0, zorder=1)
    together = table.assign(error=table.overall_error, stderr=table.overall_stderr)
    for axes, rows, title in (
        (mean, table, "(a) The mean window"),
        (overall, together, "(b) All the windows together"),
    ):
        quality.draw_quality(axes, rows, "decoder", looks)
        quality.spread_low_rates(axes, l1)
        layout.title(axes, title)
    layout.legend(figure, [*looks.values(), spread], f"$N$ = {table.N.iloc[0]:,.0f}")
    return figure
