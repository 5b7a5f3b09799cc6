"""For a study of samples or images: the mean error of ℓ¹ under each transform that was tried."""

from dataclasses import replace

import pandas as pd
from matplotlib.figure import Figure

from sparselimits.pipeline.plots import layout, style
from sparselimits.pipeline.plots.style import Look
from sparselimits.studies.plots import methods, quality

COLUMNS = ("transform", "chosen", "wavelet", "delta", "error", "stderr")


def plot(table: pd.DataFrame) -> Figure:
    figure, (axes,) = layout.panels(height=19, xlabel=quality.RATE, ylabel=quality.QUALITY)
    known = {
        "none": Look("no transform", line=":"),
        "dct": Look("DCT", 0, "--"),
        "wavelet": Look(f"{style.literal(table.wavelet.iloc[0])} wavelets", 1),
    }
    looks = style.looks_for(table["transform"], known)
    for name in table["transform"][table.chosen].unique():
        looks[name] = replace(looks[name], label=f"{looks[name].label} (chosen)", weight=1.3)
    quality.draw_quality(axes, table, "transform", looks)
    quality.spread_low_rates(axes, table)
    entries = [*looks.values(), methods.target_look(table)]
    layout.legend(figure, entries, f"{methods.conditions_of(table)}; quick estimates")
    return figure
