"""How a claim reads a run's tables, and turns their rows into a measurement.

The workflow imports the claims to learn which tables they need, so no module of this package
imports pandas until a claim is measured.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from math import nan
from typing import TYPE_CHECKING

from pydantic import JsonValue

from sparselimits.pipeline.ledger.rounding import in_words
from sparselimits.pipeline.ledger.verdicts import Inconclusive, Measured

if TYPE_CHECKING:
    import pandas as pd

# By the same names as the tables, and as in config.yaml. Trials are multiplied by `effort`.
SettingsOfFigures = Mapping[str, Mapping[str, JsonValue]]


def other_setting(name: str, wanted: object, used: object) -> str:
    """Say why a run is no test of a claim.

    >>> other_setting("N", 256, 128)
    'This claim is about N = 256, and this run used 128.'
    """
    return f"This claim is about {name} = {in_words(wanted)}, and this run used {in_words(used)}."


@dataclass(frozen=True)
class Run:
    """The results that a claim is judged on, by figure. A figure is named as group/figure."""

    tables: Mapping[str, pd.DataFrame]
    settings: SettingsOfFigures

    def rows(self, table: str, /, **where: str | float) -> pd.DataFrame:
        """Select the rows of a table whose columns have the given values.

        Parameters
        ----------
        table : str
            The name of a figure.
        **where
            The value that each of these columns must have, such as ``N=256``.

        Returns
        -------
        pandas.DataFrame
            At least one row.

        Raises
        ------
        Inconclusive
            If the run lacks the table, or no row matches, as happens under other settings.
        ValueError
            If the table lacks one of the columns.
        """
        if table not in self.tables:
            advice = "A table is built for a claim that names it in `figure` or `reads`."
            raise Inconclusive(f"This run has no table {table}.", Measured(nan, note=advice))
        rows = self.tables[table]
        for column, value in where.items():
            if column not in rows:
                raise ValueError(f"{table} has no column {column!r}, only {', '.join(rows)}")
            used = rows[column].dropna().unique().tolist()
            if value not in used:
                is_long = len(used) > 8
                shown = (
                    f"others from {in_words(min(used))} to {in_words(max(used))}"
                    if is_long
                    else used
                )
                raise Inconclusive(other_setting(column, value, shown or "none"))
            rows = rows[rows[column] == value]
        return rows


def point(row: pd.Series, column: str, unit: float = 1) -> Measured:
    """Turn one simulated row into a measurement of `column / unit`, with its standard error."""
    return Measured(row[column] / unit, row.stderr / unit, row.trials)


def extreme(
    rows: pd.DataFrame, values: pd.Series, largest: bool, unit: pd.Series | float = 1.0
) -> Measured:
    """Measure the largest or smallest of `values / unit`, with the standard error of its row."""
    values, stderr = values / unit, rows.stderr / unit
    place = values.idxmax() if largest else values.idxmin()
    return Measured(values[place], stderr[place], rows.trials.min())


def pooled(rows: pd.DataFrame, column: str, unit: pd.Series | float = 1.0) -> Measured:
    """Measure the mean of `column / unit` over rows that were simulated independently."""
    stderr = ((rows.stderr / unit) ** 2).sum() ** 0.5 / len(rows)
    return Measured((rows[column] / unit).mean(), stderr, rows.trials.min())
