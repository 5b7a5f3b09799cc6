"""A study of a dictionary: the thesis's Figure 1.2, on a logarithmic axis if it needs one."""

import pandas as pd
from matplotlib.figure import Figure

from sparselimits.plots import scales
from sparselimits.plots.thesis import fig1_2

COLUMNS = fig1_2.COLUMNS
_HIGHEST_LINEAR = 4  # real signals are not sparse, so their error over σ² grows without bound


def plot(table: pd.DataFrame) -> Figure:
    figure = fig1_2.plot(table)
    if table.mse.max() > _HIGHEST_LINEAR:
        (axes,) = figure.axes
        scales.log_y(axes)
        lowest = min(table.mse[table.mse > 0].min(), table.K.iloc[0] / table.N.iloc[0])
        axes.set_ylim(lowest / 2, 2 * table.mse.max())
    return figure
