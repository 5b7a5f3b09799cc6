"""A study of a prior: the paper's Figure 1, with the study's target and noise."""

from dataclasses import replace

import pandas as pd
from matplotlib.figure import Figure

from sparselimits.pipeline.plots import layout, style
from sparselimits.replication.plots import decoder_errors
from sparselimits.studies.plots import methods

COLUMNS = decoder_errors.COLUMNS
# The paper's oracle is the noiseless limit H(δ), whereas a study's has its length and its noise.
_DECODERS = decoder_errors.DECODERS | {
    "oracle": replace(decoder_errors.DECODERS["oracle"], label="oracle")
}


def plot(table: pd.DataFrame) -> Figure:
    figure, (axes,) = layout.panels(
        height=23, xlabel=decoder_errors.RATE, ylabel=decoder_errors.ERROR
    )
    looks = style.looks_for(table.decoder, _DECODERS)
    decoder_errors.draw_decoders(axes, table, looks)
    crossings = decoder_errors.mark_crossings(axes, table, looks)
    target = replace(methods.target_look(table), line="-.")
    axes.axhline(10 ** (-methods.target_of(table) / 10), zorder=1.6, **target.options())
    entries = [*looks.values(), *crossings, *decoder_errors.mark_decibels(axes), target]
    layout.legend(figure, entries, methods.conditions_of(table))
    return figure
