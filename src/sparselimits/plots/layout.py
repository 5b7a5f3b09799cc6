"""The page: its size, its panels, their titles and the legend.

A figure has the style's `figure.figsize`, and grows taller when its panels need it to. Only a
slide, which is any size of 16:9, never grows. Lengths that plots give are in ems (`style.em`).
"""

from collections.abc import Iterable
from itertools import pairwise
from math import ceil, inf, isclose

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from sparselimits.plots import style
from sparselimits.plots.styled_figure import StyledFigure
from sparselimits.plots.text import text_width, wrap

# In ems.
_NARROWEST_PAGE = 22  # a narrower one is widened, as no label would fit
_STACK_BELOW = 38  # a narrower page has one panel to a row
_SHORTEST_SLIDE = 24  # a shorter one cannot hold two rows of panels, so it may grow
_Y_AXIS = 4  # the width of a y axis with its labels


def page_width() -> float:
    """In inches."""
    return max(rcParams["figure.figsize"][0], _NARROWEST_PAGE * style.em())


def is_narrow() -> bool:
    return page_width() < _STACK_BELOW * style.em()


def is_slide() -> bool:
    width, height = rcParams["figure.figsize"]
    return isclose(width / height, 16 / 9, rel_tol=0.005) and height >= _SHORTEST_SLIDE * style.em()


def tallest_page() -> float:
    """In inches."""
    return rcParams["figure.figsize"][1] if is_slide() else inf


def panels(
    count: int = 1,
    *,
    across: int | None = None,
    width: float = 14,
    height: float = 17,
    xlabel: str = "",
    ylabel: str = "",
    sharey: bool = False,
) -> tuple[Figure, list[Axes]]:
    """A figure and its panels in reading order: side by side where they fit, or else stacked.

    A row holds at most `across` panels. Each needs `width` and `height` ems with its labels, and
    the last one fills its row. `xlabel` goes under the last row, and `ylabel` beside each row.
    """
    fitting = 1 if is_narrow() else max(int(page_width() / (width * style.em())), 1)
    rows = ceil(count / min(across or count, fitting))
    columns = ceil(count / rows)
    figure = _page(rows * height * style.em(), rcParams["figure.figsize"][1])
    grid = figure.add_gridspec(rows, columns)
    every_axes: list[Axes] = []
    for index in range(count):
        row, column = divmod(index, columns)
        cell = grid[row, column:] if index == count - 1 else grid[row, column]
        axes = figure.add_subplot(cell, sharey=every_axes[0] if sharey and index else None)
        axes.tick_params(axis="x", pad=_tick_pad())
        axes.set_xlabel(xlabel if row == rows - 1 else "")
        axes.set_ylabel("" if column else ylabel)
        if sharey and column:
            axes.tick_params(labelleft=False)
        every_axes.append(axes)
    return figure, every_axes


def diagram(height: float) -> tuple[Figure, Axes]:
    """One panel with no axes, on a page of `height` inches, which may be less than the style's."""
    figure = _page(height, 0)
    axes = figure.add_subplot()
    axes.set_axis_off()
    return figure, axes


def title(axes: Axes, text: str) -> None:
    """Head a panel, wrapping the text to its width."""
    axes.set_anchor("N")  # or a panel of fixed shape floats, and the layout misjudges its title
    cell = axes.get_subplotspec()
    assert cell is not None
    share = len(cell.colspan) / cell.get_gridspec().ncols
    shares_y_axis = not all(each.yaxis.get_tick_params()["labelleft"] for each in axes.figure.axes)
    margin = _Y_AXIS * (share if shares_y_axis else 1) + 1
    width = share * page_width() - margin * style.em()
    axes.set_title(wrap(text, width, style.type_size("axes.titlesize")), linespacing=style.LEADING)


def legend(
    figure: Figure, entries: Iterable[style.Look | Artist], note: str = "", most_columns: int = 8
) -> None:
    """Put the legend under the panels, clear of any data, in as many columns as fit.

    An entry is a look, or a labelled artist such as a patch. `note` is a muted line above them.
    """
    keys = [Line2D([], [], **e.options()) if isinstance(e, style.Look) else e for e in entries]
    size = style.type_size()
    unit = size / 72
    room = page_width() - 2 * unit * (rcParams["legend.borderpad"] + 0.5)
    handle = unit * (rcParams["legend.handlelength"] + rcParams["legend.handletextpad"])
    labels = [wrap(str(key.get_label()), room - handle, size) for key in keys]
    widths = [handle + text_width(label, size) for label in labels]
    columns = _columns(widths, unit * rcParams["legend.columnspacing"], room, most_columns)
    box = figure.legend(keys, labels, loc="outside lower center", ncols=columns)
    note = wrap(note, room, size)
    if note:
        box.set_title(note)
        box.get_title().set(
            size=size,
            color=style.colour("muted"),
            multialignment="center",
            linespacing=style.LEADING,
        )
    wrapped = sum(label.count("\n") for label in labels) + len(note.splitlines())
    lines = ceil(len(keys) / columns) + wrapped
    _make_room(figure, unit * (0.5 + lines * (1 + rcParams["legend.labelspacing"])))


def add_banner(figure: Figure, text: str) -> None:
    """A warning across the top, such as that the figure is a draft."""
    size = style.type_size()
    text = wrap(style.literal(text), 0.85 * page_width(), size)  # bold type is wider
    figure.suptitle(text, color=style.colour(1), fontsize=size, fontweight="bold")
    _make_room(figure, len(text.splitlines()) * style.LEADING * size / 72)


def _page(needed: float, at_least: float) -> Figure:
    height = rcParams["figure.figsize"][1] if is_slide() else max(needed, at_least)
    figure = StyledFigure(page_width(), height)
    figure.spare_height = height - needed
    return figure


def _tick_pad() -> float:
    """The style's, in points, or more if the labels of the two axes would touch at their corner."""
    outward = {"out": 1, "inout": 0.5, "in": 0}[rcParams["xtick.direction"]]
    least = 0.65 * style.type_size("ytick.labelsize") - outward * rcParams["xtick.major.size"]
    return max(rcParams["xtick.major.pad"], least)


def _make_room(figure: Figure, height: float) -> None:
    """Take `height` inches from what the panels can spare, and add the rest to the page."""
    assert isinstance(figure, StyledFigure)
    if height > figure.spare_height and not is_slide():
        figure.set_figheight(figure.get_figheight() + height - figure.spare_height)
    figure.spare_height = max(figure.spare_height - height, 0)


def _columns(widths: list[float], gap: float, room: float, most: int) -> int:
    """The columns that give the fewest rows. Matplotlib fills them in turn, the longer first."""
    for rows in range(1, len(widths)):
        columns = ceil(len(widths) / rows)
        short, longer = divmod(len(widths), columns)
        starts = [column * short + min(column, longer) for column in range(columns + 1)]
        total = sum(max(widths[start:end]) for start, end in pairwise(starts))
        if columns <= most and total + gap * (columns - 1) <= room:
            return columns
    return 1
