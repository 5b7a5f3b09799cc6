"""Drawing decoders' errors against the rate δ = m/N, for several figures and for studies."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from sparselimits.pipeline.plots import marks, scales, style, tidy
from sparselimits.pipeline.plots.style import Look
from sparselimits.replication import labels

COLUMNS = ("decoder", "delta", "error")
ERROR = r"relative error  $\|\hat{x} - x\|^2 / \|x\|^2$"
RATE = r"undersampling rate  $\delta = m/N$"
DECODERS = {
    "least_squares": Look("least squares"),
    "oracle": Look(r"best oracle, $H(\delta)$", 0, "--"),
    "l1": Look(r"$\ell^1$", 1, ":"),
}

_DECIBELS = (3, 10, 20)
_LOWEST_TOP = 1.3  # The y axis reaches at least this high, so that figures can be compared.
_HIGHEST_TOP_FOR_LABELS = 1.5  # On a longer axis, the labels of 10 and 20 dB would touch.
_CROSSING = Look("overtakes least squares", "ink", "", "o", size=1.9, hollow=True)


def decoder_looks(table: pd.DataFrame, known: Mapping[str, Look] = DECODERS) -> dict[str, Look]:
    """Choose a look for each decoder in the table, and add N to the labels of simulated ones."""
    looks = style.looks_for(table.decoder, known)
    if "N" not in table:
        return looks
    for name in looks.keys() & known.keys():
        lengths = np.unique(tidy.numbers(table[table.decoder == name], "N"))
        if len(lengths) == 1 and not np.isnan(lengths[0]):  # `split_curves` labels several.
            looks[name] = replace(looks[name], label=f"{looks[name].label}, $N = {lengths[0]:.0f}$")
    return looks


def draw_decoders(axes: Axes, table: pd.DataFrame, looks: Mapping[str, Look]) -> None:
    """Draw the curves, and extend the y axis to the highest band in any panel that shares it."""
    marks.curves(axes, table, "decoder", "delta", "error", looks)
    highest = max(each.dataLim.y1 for each in axes.get_shared_y_axes().get_siblings(axes))
    scales.linear_then_log_y(axes, max(_LOWEST_TOP, 1.04 * highest))
    axes.set_xlim(0, 1)


def mark_decibels(axes: Axes) -> list[Look]:
    """Draw levels of the signal-to-distortion ratio. Without room for labels, return a key."""
    has_room = axes.get_ylim()[1] <= _HIGHEST_TOP_FOR_LABELS
    for decibels in _DECIBELS:
        marks.level(axes, 10 ** (-decibels / 10), f"SDR {decibels} dB" if has_room else "")
        if has_room and decibels == 10:
            axes.texts[-1].set_verticalalignment("baseline")  # This lifts it clear of 20 dB.
    return [] if has_room else [replace(marks.GUIDE, label="SDR 3, 10 and 20 dB")]


def mark_crossings(axes: Axes, table: pd.DataFrame, looks: Mapping[str, Look]) -> list[Look]:
    """Circle the points where the oracle and ℓ¹ last fall below least squares.

    Each point's δ is written above the panel. The result is the legend entry for the circles, or an
    empty list if there are none.
    """
    baseline = table[table.decoder == "least_squares"].sort_values("delta")
    crossings, texts = labels.crossings(table), labels.rates_of_crossings(table)
    are_close = len(crossings) == 2 and abs(crossings["l1"] - crossings["oracle"]) < 0.3
    for index, (name, rate) in enumerate(crossings.items()):
        error, colour = np.interp(rate, baseline.delta, baseline.error), looks[name].colour
        axes.plot(rate, error, zorder=3, **_CROSSING.options())
        leader = replace(marks.GUIDE, colour=colour)
        axes.plot([rate, rate], [error, axes.get_ylim()[1]], **leader.options())
        lift = 1.4 if are_close and index else 0.2
        top = axes.get_xaxis_transform()
        label = rf"$\delta = {texts[name]}$"
        marks.note(axes, label, (rate, 1), "above", colour=colour, gap=lift, coordinates=top)
    return [_CROSSING] if crossings else []
