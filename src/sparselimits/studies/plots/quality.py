"""Panels of the recovered signal's quality in dB against the share of measurements."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MultipleLocator

from sparselimits.pipeline.plots import marks, scales, style
from sparselimits.pipeline.plots.style import Look
from sparselimits.studies.plots.methods import target_look, target_of

RATE = r"measurements per value  $\delta = m/N$"
QUALITY = "signal over error (dB)"

_LOWEST, _LOWEST_TOP, _ABOVE_TARGET = -4, 34, 14  # of the y axis, in dB
_LEAST_ERROR = 1e-15  # An exact recovery is drawn at this error, which is above any panel.
_CROWDED = 0.05  # If ℓ¹ passes the target at a rate below this, a linear axis would hide its rise.


def decibels(error: pd.Series) -> pd.Series:
    """The quality of a recovery with this relative squared error."""
    return -10 * np.log10(error.clip(lower=_LEAST_ERROR))


def draw_quality(axes: Axes, table: pd.DataFrame, by: str, looks: Mapping[str, Look]) -> None:
    """Draw the target, and a curve of `error` for each name in the column `by`.

    A band spans two standard errors on either side of a curve.
    """
    for rows in marks.groups(table, by):
        look, spread = looks[rows[by].iloc[0]], marks.STANDARD_ERRORS * rows.stderr.fillna(0)
        if spread.any():
            band = decibels(rows.error + spread), decibels(rows.error - spread)
            shade = style.tint(look.colour, 0.35)
            axes.fill_between(rows.delta, *band, color=shade, linewidth=0, zorder=1.2)
        marks.curve(axes, rows[["delta"]].assign(dB=decibels(rows.error)), "delta", "dB", look)
    axes.axhline(target_of(table), zorder=1.5, **target_look(table).options())
    top = max(_LOWEST_TOP, target_of(table) + _ABOVE_TARGET)
    axes.set(xlim=(0, 1), ylim=(_LOWEST, top))
    axes.yaxis.set_major_locator(MultipleLocator(10 if top < 70 else 20))


def spread_low_rates(axes: Axes, l1: pd.DataFrame) -> None:
    """Make the axis of rates logarithmic if ℓ¹ passes the target at a very low rate."""
    if ((decibels(l1.error) > target_of(l1)) & (l1.delta < _CROWDED)).any():
        axes.set_xlim(l1.delta.min(), 1)
        scales.log_x(axes)
