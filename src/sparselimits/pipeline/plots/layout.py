"""A figure's page, meaning its whole area: its size, its panels, their titles and the legend.

A figure starts with the style's `figure.figsize`, and grows taller if its panels and legend need
more room. A slide, which is any page of 16:9, never grows. Plots give lengths in ems, where an em
is the size of the type of an axis label (`style.em`), so that they scale with the style.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil, inf, isclose
from string import ascii_lowercase

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from sparselimits.pipeline.plots import style
from sparselimits.pipeline.plots.styled_figure import StyledFigure
from sparselimits.pipeline.plots.text import text_width, wrap

# These lengths are in ems.
_NARROWEST_PAGE = 22  # A narrower page is widened, because no label would fit on it.
_STACK_BELOW = 38  # A narrower page has one panel to a row.
_TALLEST_STACK = 57  # This leaves room for a legend and a caption in a journal's column.
_SHORTEST_PANEL = 12  # Stacked panels shrink no further, even if the stack is then too tall.
_SHORTEST_SLIDE = 24  # A shorter page cannot hold two rows of panels, so it is allowed to grow.
_Y_AXIS = 4  # A y axis is about this wide with its labels.


def page_width() -> float:
    """The width of the figure, in inches."""
    return max(rcParams["figure.figsize"][0], _NARROWEST_PAGE * style.em())


def is_narrow() -> bool:
    """Whether the page is too narrow for two panels side by side, as a journal's column is."""
    return page_width() < _STACK_BELOW * style.em()


def is_slide() -> bool:
    """Whether the page is 16:9, and so must keep its height."""
    width, height = rcParams["figure.figsize"]
    return isclose(width / height, 16 / 9, rel_tol=0.005) and height >= _SHORTEST_SLIDE * style.em()


def tallest_page() -> float:
    """The height that the figure may grow to, in inches."""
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
    stretch: bool = True,
) -> tuple[Figure, list[Axes]]:
    """A figure and its panels in reading order: side by side where they fit, or else stacked.

    A row holds at most `across` panels, and the last panel fills the rest of its row. Each panel
    asks for `width` by `height` ems, labels included. On a narrow page a tall stack gets less, so
    that it fits a column. `xlabel` goes under the last row, and `ylabel` beside each row. Panels
    grow to fill the style's height unless `stretch` is false, which suits those of a fixed shape.
    """
    fitting = 1 if is_narrow() else max(int(page_width() / (width * style.em())), 1)
    rows = ceil(count / min(across or count, fitting))
    columns = ceil(count / rows)
    if is_narrow():
        height = min(height, max(_TALLEST_STACK / rows, _SHORTEST_PANEL))
    figure = _page(rows * height * style.em(), rcParams["figure.figsize"][1] if stretch else 0)
    grid = figure.add_gridspec(rows, columns)
    every_axes: list[Axes] = []
    for index in range(count):
        row, column = divmod(index, columns)
        cell = grid[row, column:] if index == count - 1 else grid[row, column]
        axes = figure.add_subplot(cell, sharey=every_axes[0] if sharey and index else None)
        axes.tick_params(axis="x", pad=_tick_pad())
        for axis in (axes.xaxis, axes.yaxis):
            # Matplotlib also allows steps of 0.25, which would give some panels an extra decimal.
            axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
        axes.set_xlabel(xlabel if row == rows - 1 else "")
        axes.set_ylabel("" if column else ylabel)
        if sharey and column:
            axes.tick_params(labelleft=False)
        every_axes.append(axes)
    return figure, every_axes


def diagram(height: float) -> tuple[Figure, Axes]:
    """Make a figure of `height` inches with one panel that has no axes.

    The style's own height is ignored, except on a slide.
    """
    figure = _page(height, 0)
    axes = figure.add_subplot()
    axes.set_axis_off()
    return figure, axes


def title(axes: Axes, text: str) -> None:
    """Put a title over a panel, wrapped to the panel's width."""
    # A panel of fixed shape is otherwise centred in its cell, and its title then gets no room.
    axes.set_anchor("N")
    cell = axes.get_subplotspec()
    assert cell is not None
    share = len(cell.colspan) / cell.get_gridspec().ncols
    shares_y_axis = not all(each.yaxis.get_tick_params()["labelleft"] for each in axes.figure.axes)
    margin = _Y_AXIS * (share if shares_y_axis else 1) + 1
    width = share * page_width() - margin * style.em()
    axes.set_title(wrap(text, width, style.type_size("axes.titlesize")), linespacing=style.LEADING)


def titles(every_axes: Sequence[Axes], texts: Iterable[str]) -> None:
    """Give each panel its `title`. If there are several, letter them (a), (b) and so on."""
    for index, (axes, text) in enumerate(zip(every_axes, texts, strict=True)):
        repeats, place = divmod(index, len(ascii_lowercase))
        letter = ascii_lowercase[place] * (repeats + 1)
        title(axes, f"({letter}) {text}" if len(every_axes) > 1 else text)


def legend(
    figure: Figure, entries: Iterable[style.Look | Artist], note: str = "", most_columns: int = 8
) -> None:
    """Put the legend under the panels, clear of any data, in as many columns as fit.

    An entry is a `Look`, or a labelled artist such as a patch. `note` is written above the entries.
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
    """Write a warning across the top of the figure, such as that it is a draft."""
    size = style.type_size()
    text = wrap(style.literal(text), 0.85 * page_width(), size)  # Bold type is wider.
    figure.suptitle(text, color=style.colour(1), fontsize=size, fontweight="bold")
    _make_room(figure, len(text.splitlines()) * style.LEADING * size / 72)


def _page(needed: float, at_least: float) -> Figure:
    """An empty figure that is `needed` or `at_least` inches high, whichever is more.

    `needed` is the height that the panels ask for. A slide keeps its own height.
    """
    height = rcParams["figure.figsize"][1] if is_slide() else max(needed, at_least)
    figure = StyledFigure(page_width(), height)
    figure.spare_height = height - needed
    return figure


def _tick_pad() -> float:
    """The gap under the x ticks, in points: enough that the two axes' labels do not touch."""
    outward = {"out": 1, "inout": 0.5, "in": 0}[rcParams["xtick.direction"]]
    least = 0.65 * style.type_size("ytick.labelsize") - outward * rcParams["xtick.major.size"]
    return max(rcParams["xtick.major.pad"], least)


def _make_room(figure: Figure, height: float) -> None:
    """Reserve `height` inches for a legend or banner, and grow the page if it lacks the room."""
    assert isinstance(figure, StyledFigure)
    if height > figure.spare_height and not is_slide():
        figure.set_figheight(figure.get_figheight() + height - figure.spare_height)
    figure.spare_height = max(figure.spare_height - height, 0)


def _columns(widths: list[float], gap: float, room: float, most: int) -> int:
    """The number of columns that fits entries of these widths into `room` with the fewest rows.

    Matplotlib fills a legend column by column, and makes the first columns the longer ones.
    """
    for rows in range(1, len(widths)):
        columns = ceil(len(widths) / rows)
        short, longer = divmod(len(widths), columns)
        starts = [column * short + min(column, longer) for column in range(columns + 1)]
        total = sum(max(widths[start:end]) for start, end in pairwise(starts))
        if columns <= most and total + gap * (columns - 1) <= room:
            return columns
    return 1
