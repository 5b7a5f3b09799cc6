"""Paper, Figure 1: three decoders against the undersampling rate."""

import pandas as pd
from matplotlib.figure import Figure

from sparselimits.pipeline.plots import layout, tidy
from sparselimits.replication.plots import decoder_errors

COLUMNS = decoder_errors.COLUMNS


def plot(table: pd.DataFrame) -> Figure:
    figure, (axes,) = layout.panels(
        height=23, xlabel=decoder_errors.RATE, ylabel=decoder_errors.ERROR
    )
    table, looks = tidy.split_curves(table, "decoder", "N", decoder_errors.decoder_looks(table))
    decoder_errors.draw_decoders(axes, table, looks)
    crossings = decoder_errors.mark_crossings(axes, table, looks)
    layout.legend(figure, [*looks.values(), *crossings, *decoder_errors.mark_decibels(axes)])
    return figure
