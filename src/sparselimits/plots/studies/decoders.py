"""A study of a prior: the paper's Figure 1, with a curve for each of the user's decoders."""

import pandas as pd
from matplotlib.figure import Figure

from sparselimits.plots.paper import fig1

COLUMNS = (*fig1.COLUMNS, "stderr")
_HIGHEST = 1.45  # a decoder that diverges would flatten every other curve


def plot(table: pd.DataFrame) -> Figure:
    fits = table.error + 2 * table.stderr.fillna(0) <= _HIGHEST
    is_ours = table.decoder.isin(["l1", "oracle", "least_squares"])
    shown = table.assign(error=table.error.where(fits | is_ours))
    return fig1.plot(shown[shown.delta < 1])  # at δ = 1 all are exact, which is no crossing
