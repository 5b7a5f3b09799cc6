"""The committed tables and their figures, by name: `sparselimits.table` and `.figure`."""

import os
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from sparselimits.plots.sheets import Style
from sparselimits.storage.locations import TABLES
from sparselimits.storage.tables import read_table

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

_PLOTS = Path(__file__).parent
_DRAWN_LIKE = {"thesis/fig1_3": "thesis/fig1_2"}
_DIAGRAMS = {"thesis/fig6_1"}


def table(name: str) -> "pd.DataFrame":
    """The table of the default run, such as "paper/fig1", "extensions/regimes" or "claims"."""
    if name not in (names := _names(TABLES, "**/*.csv")):
        raise ValueError(f"There is no table {name!r}. The tables are {', '.join(sorted(names))}.")
    return read_table(TABLES / f"{name}.csv")


_committed_table = table  # in `figure`, an argument hides the first name


def figure(
    name: str, table: "pd.DataFrame | str | os.PathLike[str] | None" = None, style: Style = None
) -> "Figure":
    """The figure called `name`, such as "paper/fig1". It leaves your `rcParams` alone.

    `table` is a DataFrame or a CSV file to draw in place of the committed table. `style` is
    "column", "slides", "dark", a matplotlib style or the path of a sheet, or a list of these.
    """
    from sparselimits.plots.render import draw  # `table` alone should not wait for matplotlib

    names = _names(_PLOTS, "*/[!_]*.py") | set(_DRAWN_LIKE)
    if name not in names or not _is_figure(name):
        listed = ", ".join(filter(_is_figure, sorted(names)))
        raise ValueError(f"There is no figure {name!r}. The figures are {listed}.")
    if name in _DIAGRAMS:
        if table is not None:
            raise ValueError(f"{name} is a diagram, and takes no table.")
    elif table is None:
        table = _committed_table(name)
    elif isinstance(table, str | os.PathLike):
        table = read_table(Path(table))
    return draw(_module(name), table, style)


def _module(name: str) -> str:
    return _DRAWN_LIKE.get(name, name).replace("/", ".")


def _is_figure(name: str) -> bool:
    """Some modules hold only what their neighbours share."""
    return hasattr(import_module(f"sparselimits.plots.{_module(name)}"), "plot")


def _names(folder: Path, pattern: str) -> set[str]:
    return {path.relative_to(folder).with_suffix("").as_posix() for path in folder.glob(pattern)}
