"""Paper, Figure 6: δ₀ against τ, on a linear and a logarithmic scale."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from sparselimits.pipeline.plots import layout, marks, scales, style
from sparselimits.pipeline.plots.style import Look
from sparselimits.replication import labels

COLUMNS = ("tau", "delta0")


def plot(table: pd.DataFrame) -> Figure:
    figure, (linear, logarithmic) = layout.panels(
        2, xlabel=r"shape  $\tau$", ylabel=r"critical rate  $\delta_0$"
    )
    table = table.sort_values("tau")
    points = table[table.tau.isin(labels.NAMED_SHAPES)].drop_duplicates("tau").itertuples()
    named = {
        point: Look(rf"{name}, $\delta_0 = {rate}$", "ink", "", marker, size=1.2)
        for point, (name, rate), marker in zip(
            points, labels.critical_rates(table).items(), style.MARKERS, strict=False
        )
    }
    wins = Patch(color=style.tint(0, 0.14), linewidth=0, label="least squares wins")
    for axes in (linear, logarithmic):
        marks.curve(axes, table, "tau", "delta0", Look(colour=0))
        axes.fill_between(table.tau, table.delta0, color=wins.get_facecolor(), linewidth=0)
        for point, look in named.items():
            axes.plot(point.tau, point.delta0, **look.options())
        axes.set_xlim(left=0)
    linear.set_ylim(0, 1.08 * table.delta0.max())
    scales.log_y(logarithmic)
    layout.titles([linear, logarithmic], ["Linear scale", "Logarithmic scale"])
    layout.legend(figure, [*named.values(), wins])
    return figure
