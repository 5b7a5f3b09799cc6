"""How a claim reads a run's tables, and turns their rows into a measurement.

The workflow imports the claims to learn which tables they need, so no module of this package
imports pandas until a claim is measured.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pydantic import JsonValue

from sparselimits.pipeline.ledger.verdicts import Inconclusive, Measured

if TYPE_CHECKING:
    import pandas as pd

CHECKS = "checks"  # The table of experiments/checks.py, which belongs to no figure.
# By the same names as the tables, and as in config.yaml. Trials are multiplied by `effort`.
SettingsOfFigures = Mapping[str, Mapping[str, JsonValue]]


def figure_path(name: str, document: str) -> str:
    """Give a figure's full name. Among the paper's claims, "fig1" is short for "paper/fig1"."""
    is_complete = "/" in name or name == CHECKS or document == "ours"
    return name if is_complete else f"{document}/{name}"


def is_of_a_study(path: str) -> bool:
    """Whether a figure belongs to a study, and so exists only in runs that have that study."""
    return path.startswith("studies/")


@dataclass(frozen=True)
class Run:
    """The results that a claim is judged on."""

    tables: Mapping[str, pd.DataFrame]  # By full name, such as "paper/fig1" or "checks".
    settings: SettingsOfFigures
    document: str = "ours"  # The document of the claim that is reading.

    def rows(self, table: str, /, **where: str | float) -> pd.DataFrame:
        """Select the rows of a table whose columns have the given values.

        Parameters
        ----------
        table : str
            The name of a figure, such as "extensions/regimes".
        **where
            The value that each of these columns must have, such as ``N=256``.

        Returns
        -------
        pandas.DataFrame
            At least one row.

        Raises
        ------
        Inconclusive
            If no row matches, as happens when a run has other settings.
        ValueError
            If the claim was not given this table, or the table lacks one of the columns.
        """
        path = figure_path(table, self.document)
        if path not in self.tables:
            if is_of_a_study(path):
                raise Inconclusive(f"This run has no table {path}.")
            raise ValueError(
                f"there is no table {path!r} among {', '.join(self.tables)}. To have another "
                "built, name it in the claim's `figure` or `reads`"
            )
        rows = self.tables[path]
        for column, value in where.items():
            if column not in rows:
                raise ValueError(f"{path} has no column {column!r}, only {', '.join(rows)}")
            rows = rows[rows[column] == value]
        if rows.empty:
            wanted = ", ".join(f"{column} = {value}" for column, value in where.items())
            raise Inconclusive(f"The table {path} has no point with {wanted}.")
        return rows

    def check(self, case: str, outcome: str) -> Measured:
        """Read one mean from the simulations of experiments/checks.py."""
        return point(self.rows(CHECKS, case=case, outcome=outcome).iloc[0], "value")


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
