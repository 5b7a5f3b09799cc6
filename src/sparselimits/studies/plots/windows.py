"""For a study of samples or images: each method's mean error, and its overall error."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from sparselimits.pipeline.plots import layout, style
from sparselimits.pipeline.plots.style import Look
from sparselimits.studies.plots import methods, quality

_ERRORS = ("error", "stderr", "overall_error", "overall_stderr", "error_p10", "error_p90")
COLUMNS = ("decoder", "N", "delta", *_ERRORS)


def plot(table: pd.DataFrame) -> Figure:
    figure, (mean, overall) = layout.panels(
        2, height=19, xlabel=quality.RATE, ylabel=quality.QUALITY, sharey=True
    )
    looks, l1 = style.looks_for(table.decoder, methods.METHODS), table[table.decoder == "l1"]
    spread = Patch(color=style.tint(1, 0.13), label=r"$\ell^1$ on the middle 80%")
    band = quality.decibels(l1.error_p90), quality.decibels(l1.error_p10)
    mean.fill_between(l1.delta, *band, color=spread.get_facecolor(), linewidth=0, zorder=1)
    together = table.assign(error=table.overall_error, stderr=table.overall_stderr)
    for axes, rows in ((mean, table), (overall, together)):
        quality.draw_quality(axes, rows, "decoder", looks)
        quality.spread_low_rates(axes, l1)
    layout.titles([mean, overall], ["By the mean error", "By the overall error"])
    entries: list[Look | Patch] = [*looks.values(), spread, methods.target_look(table)]
    layout.legend(figure, entries, methods.conditions_of(table) + _what_is_predicted(l1))
    return figure


def _what_is_predicted(l1: pd.DataFrame) -> str:
    """A remark for the legend, which says at which rates the error of ℓ¹ was only predicted.

    Such rows of the table have 0 in the column `trials`. If there are none, the remark is empty.
    """
    if "trials" not in l1 or not (l1.trials == 0).any():
        return ""
    solved = l1.delta[l1.trials > 0]
    extent = "" if solved.empty else rf" beyond $\delta$ = {solved.max():.2g}"
    return rf"; $\ell^1$ is predicted{extent}"
