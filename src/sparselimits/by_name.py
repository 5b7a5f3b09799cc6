"""`sparselimits.table` and `.figure`: a figure by name, as committed or with other settings."""

import os
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from sparselimits.pipeline.plots.sheets import Style
from sparselimits.pipeline.storage.locations import PACKAGE, TABLES
from sparselimits.pipeline.storage.tables import read_table

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


def table(name: str, **settings: object) -> "pd.DataFrame":
    """A figure's table: that of the default run, or one that is computed here with `settings`.

    Parameters
    ----------
    name : str
        The name of a figure, such as "paper/fig1" or "extensions/regimes". "claims" gives the
        verdict of each check of the two documents, and "checks" the simulations that those
        verdicts need and no figure shows.
    **settings
        Any of the figure's keys in config.yaml, `seed` or `effort`. The numbers are then those
        that the workflow gives for them. Without any, the table is the one that ships.

    Returns
    -------
    pandas.DataFrame
        One row for each point of the figure. A simulated point has its standard error in the
        column `stderr`, and its number of trials in `trials`.

    Raises
    ------
    ValueError
        If there is no such table, or a setting cannot be run. The message lists what is allowed.

    Examples
    --------
    The paper's Figure 6 gives the critical rate δ₀ for each shape τ. The Laplace prior has τ = 1.

    >>> import sparselimits
    >>> rates = sparselimits.table("paper/fig6").set_index("tau")
    >>> print(f"{rates.delta0[1.0]:.3f}")
    0.149
    >>> len(sparselimits.table("paper/fig6", tau={"start": 1, "stop": 2, "step": 0.5}))
    3
    """
    if settings:
        return _computed(name, settings)
    if name not in (names := _names(TABLES, "**/*.csv")):
        raise ValueError(f"There is no table {name!r}. The tables are {', '.join(sorted(names))}.")
    return read_table(TABLES / f"{name}.csv")


_table_named = table  # Inside `figure`, an argument hides the name `table`.


def figure(
    name: str,
    table: "pd.DataFrame | str | os.PathLike[str] | None" = None,
    style: Style = None,
    **settings: object,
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
    **settings
        As for `table`, in place of a table of your own.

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
    from sparselimits.pipeline.plots.render import draw  # `table` need not wait for matplotlib.
    from sparselimits.project import Settings

    figures = Settings.load({}).figures()
    plots = {each: figures[each].plot_module() for each in figures}
    for each in _names(PACKAGE / "studies" / "plots", "[!_]*.py"):
        if hasattr(module := import_module(f"sparselimits.studies.plots.{each}"), "plot"):
            plots[f"studies/{each}"] = module.__name__
    if name not in plots:
        raise ValueError(f"There is no figure {name!r}. The figures are {', '.join(plots)}.")
    if name in figures and not hasattr(figures[name], "table"):
        if table is not None or settings.keys() - {"seed", "effort"}:
            raise ValueError(f"{name} is a diagram, and takes no table and no settings.")
    elif table is None:
        table = _table_named(name, **settings)
    elif settings:
        raise ValueError(f"Give a table or settings such as {min(settings)}, but not both.")
    elif isinstance(table, str | os.PathLike):
        table = _read(Path(table))
    return draw(plots[name], table, style)


def _computed(name: str, settings: dict[str, object]) -> "pd.DataFrame":
    from sparselimits.pipeline.in_process import table_of
    from sparselimits.pipeline.settings.model import as_typed
    from sparselimits.project import Settings

    known = [it for it, each in Settings.load({}).experiments().items() if hasattr(each, "table")]
    if name not in known:
        raise ValueError(f"Only these tables take settings: {', '.join(known)}. Not {name!r}.")
    own = {key: as_typed(value) for key, value in settings.items()}
    draws = {key: own.pop(key) for key in ("seed", "effort") if key in own}
    for key in reversed(name.split("/")):
        own = {key: own}
    run = Settings.load(draws | own)
    chosen = run.experiments()[name]
    return table_of(chosen, run.source_of(chosen), run.seed, run.effort)


def _read(path: Path) -> "pd.DataFrame":
    try:
        return read_table(path.expanduser())
    except OSError as error:
        raise ValueError(f"Cannot read the table {path}: {error.strerror or error}.") from None
    except ValueError as error:  # pandas raises these for an empty, ragged or binary file.
        raise ValueError(f"Cannot read {path} as a CSV table: {error}") from None


def _names(folder: Path, pattern: str) -> set[str]:
    return {path.relative_to(folder).with_suffix("").as_posix() for path in folder.glob(pattern)}
