"""Practical decoders beside the best that any decoder can do, one panel for each prior."""

import pandas as pd
from matplotlib.figure import Figure

from sparselimits.pipeline.plots import layout, marks, tidy
from sparselimits.pipeline.plots.style import Look
from sparselimits.replication.plots import decoder_errors, formulas

COLUMNS = ("prior", *decoder_errors.COLUMNS)
_DECODERS = decoder_errors.DECODERS | {
    "l1_limit": Look(r"$\ell^1$, $N \to \infty$", 1, weight=0.5),
    "map": Look("MAP (a local optimum)", 3, "", "s", size=1.2, hollow=True),
    "posterior_mean": Look(r"posterior mean, $N \to \infty$", 2, "-."),
}


def plot(table: pd.DataFrame) -> Figure:
    looks = decoder_errors.decoder_looks(table, _DECODERS)
    table, looks = tidy.split_curves(table, "decoder", "N", looks)
    priors = marks.groups(table, "prior")
    figure, every_axes = layout.panels(
        len(priors), xlabel=decoder_errors.RATE, ylabel="relative error", sharey=True
    )
    for axes, rows in zip(every_axes, priors, strict=True):
        decoder_errors.draw_decoders(axes, rows, looks)
    layout.titles(every_axes, [formulas.typeset(rows.prior.iloc[0]) for rows in priors])
    layout.legend(figure, looks.values())
    return figure
