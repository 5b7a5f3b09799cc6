"""Sorting a table's rows into curves and panels.

Users join tables from several runs with `pd.concat`. Rows that were made with different settings
must then never be drawn as one curve. A plot either separates them, with `groups` or
`split_curves`, or refuses them, with `only` or `check_one_curve`.
"""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count

import numpy as np
import pandas as pd

from sparselimits.pipeline.plots import style
from sparselimits.pipeline.plots.style import Look

# Two runs may compute the same exact value with differences of up to these sizes.
_RELATIVE, _ABSOLUTE = 1e-6, 1e-12


def groups(table: pd.DataFrame, *columns: str) -> list[pd.DataFrame]:
    """The rows of each distinct value of the columns, in order of first appearance.

    `groupby` would silently drop a row that has an empty cell in one of them. This refuses it.
    """
    for column in columns:
        if table[column].isna().any():
            raise ValueError(f"Each row of the table needs a value in the column {column}.")
    return [rows for _, rows in table.groupby(list(columns), sort=False, observed=True)]


def numbers(rows: pd.DataFrame, column: str) -> np.ndarray:
    """A column as floats, with NaN for its empty cells."""
    try:
        return rows[column].to_numpy(float, na_value=np.nan)
    except (TypeError, ValueError):
        raise ValueError(f"The column {column} of the table must hold numbers.") from None


def only(rows: pd.DataFrame, column: str) -> float | str | None:
    """The one value that fills a column, or None if no row has one. Two values are refused."""
    values = rows[column].dropna().unique().tolist() if column in rows else []
    if len(values) > 1:
        raise ValueError(
            f"This figure can show only one {column} at a time, but the table has {values[0]!r} "
            f"and {values[1]!r}. Draw each on its own."
        )
    return values[0] if values else None


def check_one_curve(rows: pd.DataFrame, x: str, y: str) -> None:
    """Refuse rows, sorted by `x`, that give two different values of `y` at the same `x`."""
    xs, ys = numbers(rows, x), numbers(rows, y)
    agrees = np.isclose(ys[1:], ys[:-1], _RELATIVE, _ABSOLUTE, equal_nan=True)
    clashes = (xs[1:] == xs[:-1]) & ~agrees
    if clashes.any():
        at = clashes.argmax()
        raise ValueError(
            f"One curve has two values of {y} at {x} = {xs[at]:g}: {ys[at]:g} and {ys[at + 1]:g}. "
            "If the table joins several runs, draw each on its own, or name their curves apart."
        )


def split_curves(
    table: pd.DataFrame, by: str, size: str, looks: Mapping[str, Look]
) -> tuple[pd.DataFrame, dict[str, Look]]:
    """Split each curve whose rows have several values in the column `size`.

    The column `by` names the curves, and `looks` says how each is drawn. Both are returned with
    the new curves added. A curve's first size keeps its name and look. Each further size gets a
    colour and a marker of its own, and the labels say which size is which.
    """
    if size not in table:
        return table, dict(looks)
    names, sizes = table[by].astype(object), pd.Series(numbers(table, size), table.index)
    taken = {look.colour for look in looks.values()}
    colours = (index for index in count() if index not in taken)
    split = {}
    for name, look in looks.items():
        parts = sizes[table[by] == name]
        split[name] = look
        if parts.nunique(dropna=False) < 2:
            continue
        for index, (value, part) in enumerate(parts.groupby(parts, sort=False, dropna=False)):
            label = look.label if np.isnan(value) else f"{look.label}, ${size} = {value:.0f}$"
            if index == 0:
                split[name] = replace(look, label=label)
                continue
            colour, new_name = next(colours), f"{name}, {size} = {value}"
            marker = style.MARKERS[colour % len(style.MARKERS)]
            split[new_name] = replace(look, label=label, colour=colour, marker=marker)
            names[part.index] = new_name
    return table.assign(**{by: names}), split
