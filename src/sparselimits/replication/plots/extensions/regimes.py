"""The error of the ℓ¹ decoder against the length N, one panel for each prior."""

from dataclasses import replace

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from sparselimits.pipeline.plots import layout, marks, scales, style
from sparselimits.pipeline.plots.style import Look
from sparselimits.replication.plots import formulas

COLUMNS = ("prior", "regime", "N", "m", "statistic", "error")
_STATISTICS = {
    "mean": style.marked(1, "mean"),
    "median": replace(style.marked(0, "median"), line="--"),
    "predicted_mean": replace(style.marked(1, "mean, predicted"), hollow=True),
    "predicted_median": replace(style.marked(0, "median, predicted"), line="--", hollow=True),
    "limit": Look(r"$N \to \infty$", line=":"),
}
_BANDS = (["q10", "q90"], ["predicted_q10", "predicted_q90"])


def plot(table: pd.DataFrame) -> Figure:
    priors = marks.groups(table, "prior")
    rate = _rate(table)
    ylabel = rf"error of $\ell^1$ at $\delta = {rate:.3g}$"
    figure, every_axes = layout.panels(
        len(priors), width=11, height=16, xlabel="length  $N$", ylabel=ylabel, sharey=True
    )
    is_decile = table.statistic.isin([name for band in _BANDS for name in band])
    looks = style.looks_for(table.statistic[~is_decile], _STATISTICS)
    spread = Patch(color=style.tint("ink", 0.13), linewidth=0, label="10% to 90% of trials")
    for axes, rows in zip(every_axes, priors, strict=True):
        by_size = rows.pivot_table("error", "N", "statistic")
        for band in _BANDS:
            ends = by_size.reindex(columns=band).dropna()
            axes.fill_between(ends.index, *ends.T.values, color=spread.get_facecolor(), linewidth=0)
        marks.curves(axes, rows[rows.statistic.isin(looks)], "statistic", "N", "error", looks)
        scales.log_x(axes)
    headings = (f"{rows.prior.iloc[0]}\n{rows.regime.iloc[0]}" for rows in priors)
    layout.titles(every_axes, map(formulas.typeset, headings))
    layout.legend(figure, [*looks.values(), spread] if is_decile.any() else looks.values())
    return figure


def _rate(table: pd.DataFrame) -> float:
    """The rate δ = m/N that all the rows must share, apart from the rounding of m."""
    longest = table.dropna(subset=["N", "m"]).sort_values("N").iloc[-1]
    rate = float(longest.m / longest.N)
    if ((table.m - rate * table.N).abs() > 1).any():
        raise ValueError("The table has more than one rate m/N. Draw each on its own.")
    return rate
