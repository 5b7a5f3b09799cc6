"""The computed numbers that stand on the figures, written with the digits that they have there.

The plots and figures/values.tex both take them from here, so a manuscript cannot disagree with its
figure. The module imports no matplotlib, so that the job which writes values.tex starts quickly.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import numpy as np

from sparselimits.numerics.crossings import last_fall

if TYPE_CHECKING:
    import pandas as pd

NAMED_SHAPES = {0.7: "image fit", 1.0: "Laplace", 2.0: "Gaussian"}
_TIE = 1e-8  # A smaller lead over least squares is only rounding.


def crossings(table: pd.DataFrame) -> dict[str, float]:
    """The rates δ at which the oracle and ℓ¹ last fall below least squares, if they do."""
    baseline = table[table.decoder == "least_squares"].sort_values("delta")
    is_compared = table.delta.between(baseline.delta.min(), baseline.delta.max())
    is_compared &= table.delta < 1  # At δ = 1 all decoders are exact, which is no crossing.
    rates = {}
    for name in ("oracle", "l1"):
        rows = table[(table.decoder == name) & is_compared].dropna(subset="error")
        if rows.empty:
            continue
        rows = rows.sort_values("delta")
        gap = rows.error - np.interp(rows.delta, baseline.delta, baseline.error) - _TIE
        if (gap > 0).any() and (found := last_fall(rows.delta, gap)):
            rates[name] = found.position
    return rates


def rates_of_crossings(table: pd.DataFrame) -> dict[str, str]:
    return {name: f"{rate:.3f}" for name, rate in crossings(table).items()}


def l2_radius(table: pd.DataFrame) -> dict[str, str]:
    return {"radius": f"{(2 / table.N.max()) ** 0.5:.2g}"}


def critical_rates(table: pd.DataFrame) -> dict[str, str]:
    named = table[table.tau.isin(NAMED_SHAPES)].drop_duplicates("tau")
    return {NAMED_SHAPES[point.tau]: f"{point.delta0:.3g}" for point in named.itertuples()}


def rates_of_examples(table: pd.DataFrame) -> dict[str, str]:
    """The ends of the ranges of δ in Table 1. They are numbered if an example has several."""
    rates = {}
    for row in table.itertuples():
        name = re.sub(r", \w+ =", "", row.example)  # "Student, s = 7" becomes "Student 7".
        ends = re.findall(r"\d\.?\d*(?:e-\d+)?(?= <)|(?<=< )\d\.?\d*(?:e-\d+)?", row.outcome)
        for place, end in enumerate(ends, start=1):
            rates[f"{name}/{place}" if len(ends) > 1 else name] = end
    return rates


def lengths_across(table: pd.DataFrame) -> dict[str, str]:
    """The lengths across the chosen subspace of the error and the noise, in each panel."""
    points = {row.shape: np.array([row.x, row.y], float) for row in table.itertuples()}
    lengths = {}
    for panel, prefix in (("a", ""), ("b", "counterexample_")):
        if {f"{prefix}y", f"{prefix}estimate"} <= points.keys():
            y, estimate = points[f"{prefix}y"], points[f"{prefix}estimate"]
            across = np.array([-estimate[1], estimate[0]]) / np.linalg.norm(estimate)
            for name, end in (("error", estimate), ("noise", y)):
                # The table holds 12 decimals, and its rounding must not show as a tiny length.
                lengths[f"{panel}/{name}"] = f"{round(abs(across @ (end - points['x'])), 9):.3g}"
    return lengths


LABELS = {
    "paper/fig1": rates_of_crossings,
    "paper/fig4": l2_radius,
    "paper/fig6": critical_rates,
    "paper/table1": rates_of_examples,
    "thesis/fig3_2": lengths_across,
}
