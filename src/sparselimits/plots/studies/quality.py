"""Panels of the recovered signal's quality in dB against the share of measurements."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from sparselimits.plots import marks, scales, style
from sparselimits.plots.style import Look

RATE = r"measurements per value  $\delta = m/N$"
QUALITY = "signal over error (dB)"

_RANGE = (-4, 34)  # dB
_CROWDED = 0.05  # if ℓ¹ is past 20 dB by this rate, a linear axis would hide its rise


def decibels(error: pd.Series) -> pd.Series:
    """Exact recovery is put well above the panel."""
    return -10 * np.log10(error.clip(lower=1e-8))


def draw_quality(axes: Axes, table: pd.DataFrame, by: str, looks: Mapping[str, Look]) -> None:
    """A curve of `error` for each name in the column `by`, with two standard errors around it."""
    for rows in marks.groups(table, by):
        look, spread = looks[rows[by].iloc[0]], marks.STANDARD_ERRORS * rows.stderr.fillna(0)
        if spread.any():
            band = decibels(rows.error + spread), decibels(rows.error - spread)
            shade = style.tint(look.colour, 0.35)
            axes.fill_between(rows.delta, *band, color=shade, linewidth=0, zorder=1.2)
        marks.curve(axes, rows[["delta"]].assign(dB=decibels(rows.error)), "delta", "dB", look)
    for level in (10, 20):
        marks.level(axes, level)
    axes.set(xlim=(0, 1), ylim=_RANGE, yticks=range(0, 31, 10))


def spread_low_rates(axes: Axes, l1: pd.DataFrame) -> None:
    """Make the axis of rates logarithmic if a curve among these rows of ℓ¹ needs it."""
    if ((l1.error < 0.01) & (l1.delta < _CROWDED)).any():
        axes.set_xlim(l1.delta.min(), 1)
        scales.log_x(axes)
