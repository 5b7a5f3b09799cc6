"""The committed tables and their figures, by name: `sparselimits.table` and `.figure`."""

import os
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from sparselimits.pipeline.plots.sheets import Style
from sparselimits.pipeline.storage.locations import TABLES
from sparselimits.pipeline.storage.tables import read_table

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

_PLOTS = Path(__file__).parent / "replication" / "plots"
_DRAWN_LIKE = {"thesis/fig1_3": "thesis/fig1_2"}
_DIAGRAMS = {"thesis/fig6_1"}


def table(name: str) -> "pd.DataFrame":
    """A table of the default run, as it ships with the package.

    Parameters
    ----------
    name : str
        The name of a figure, such as "paper/fig1" or "extensions/regimes". "claims" gives the
        verdict on each statement of the two documents, and "checks" the simulations that those
        verdicts need and no figure shows.

    Returns
    -------
    pandas.DataFrame
        One row for each point of the figure. A simulated point has its standard error in the
        column `stderr`, and its number of trials in `trials`.

    Raises
    ------
    ValueError
        If there is no such table. The message lists the names.

    Examples
    --------
    The paper's Figure 6 gives the critical rate δ₀ for each shape τ. The Laplace prior has τ = 1.

    >>> import sparselimits
    >>> rates = sparselimits.table("paper/fig6").set_index("tau")
    >>> print(f"{rates.delta0[1.0]:.3f}")
    0.149
    """
    if name not in (names := _names(TABLES, "**/*.csv")):
        raise ValueError(f"There is no table {name!r}. The tables are {', '.join(sorted(names))}.")
    return read_table(TABLES / f"{name}.csv")


_committed_table = table  # Inside `figure`, an argument hides the name `table`.


def figure(
    name: str, table: "pd.DataFrame | str | os.PathLike[str] | None" = None, style: Style = None
) -> "Figure":
    """Draw one of the project's figures, from its own table or from yours.

    Parameters
    ----------
    name : str
        The name of the figure, such as "paper/fig1" or "thesis/fig4_1".
    table : pandas.DataFrame or path, optional
        A table, or a CSV file, to draw in place of the default run's. It needs the columns that
        name and place the points, as in ``table(name)``. Rows with a new name become a new curve.
        The table of a draft run is drawn under a banner that says so.
    style : str, path or list of these, optional
        "column", "slides", "dark", the name of one of matplotlib's styles, or the path of a style
        sheet. In a list, later entries win. The default suits the full width of a page.

    Returns
    -------
    matplotlib.figure.Figure
        The figure keeps its style when it is shown or saved later. Your `rcParams` have no effect
        on it, and are left as they were.

    Raises
    ------
    ValueError
        If there is no such figure or style, if the file cannot be read as a table, if a column is
        missing, or if the table joins runs that the figure cannot tell apart.

    Examples
    --------
    Add a decoder of your own to the paper's Figure 1, at the width of a journal's column.

    >>> import pandas as pd
    >>> import sparselimits
    >>> mine = pd.DataFrame({"decoder": "AMP", "delta": [0.2, 0.8], "error": [0.9, 0.15]})
    >>> both = pd.concat([sparselimits.table("paper/fig1"), mine])
    >>> figure = sparselimits.figure("paper/fig1", both, style="column")
    >>> print(figure.get_figwidth(), figure.legends[0].get_texts()[3].get_text())
    3.5 AMP
    """
    from sparselimits.pipeline.plots.render import (
        draw,  # `table` should not have to wait for matplotlib.
    )

    names = _names(_PLOTS, "*/[!_]*.py") | set(_DRAWN_LIKE)
    names |= {f"studies/{each}" for each in _names(_PLOTS.parents[1] / "studies/plots", "[!_]*.py")}
    if name not in names or not _is_figure(name):
        listed = ", ".join(filter(_is_figure, sorted(names)))
        raise ValueError(f"There is no figure {name!r}. The figures are {listed}.")
    if name in _DIAGRAMS:
        if table is not None:
            raise ValueError(f"{name} is a diagram, and takes no table.")
    elif table is None:
        table = _committed_table(name)
    elif isinstance(table, str | os.PathLike):
        table = _read(Path(table))
    return draw(_module(name), table, style)


def _read(path: Path) -> "pd.DataFrame":
    try:
        return read_table(path.expanduser())
    except OSError as error:
        raise ValueError(f"Cannot read the table {path}: {error.strerror or error}.") from None
    except ValueError as error:  # pandas raises these for an empty, ragged or binary file.
        raise ValueError(f"Cannot read {path} as a CSV table: {error}") from None


def _module(name: str) -> str:
    group, _, stem = _DRAWN_LIKE.get(name, name).partition("/")
    folder = "studies.plots" if group == "studies" else f"replication.plots.{group}"
    return f"sparselimits.{folder}.{stem}"


def _is_figure(name: str) -> bool:
    """Whether the module of this name has a function `plot`, as those with only helpers do not."""
    return hasattr(import_module(_module(name)), "plot")


def _names(folder: Path, pattern: str) -> set[str]:
    return {path.relative_to(folder).with_suffix("").as_posix() for path in folder.glob(pattern)}
