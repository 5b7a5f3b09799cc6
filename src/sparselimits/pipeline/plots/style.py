"""Colours, sizes and the looks of curves, all read from the style sheet in force.

Nothing is translucent, because EPS files have no transparency. Use `tint` for a pale fill.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from math import dist
from typing import Literal, TypedDict

from matplotlib import rcParams
from matplotlib.colors import to_hex, to_rgb, to_rgba
from matplotlib.font_manager import FontProperties

# An index in the palette, or "ink" for the colour of the text, or "muted" for a grey.
Role = int | Literal["ink", "muted"]
TypeSetting = Literal["legend.fontsize", "axes.labelsize", "axes.titlesize", "ytick.labelsize"]
Dashes = Literal["-", "--", "-.", ":", "", "none"] | tuple[float, tuple[float, ...]]

MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
DASHES: tuple[Dashes, ...] = ("-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1)), (0, (8, 2)))
LEADING = 1.2  # The distance between lines of text, as a multiple of the size of the type.
_LEAST_CONTRAST = 0.25  # A colour that is closer to the background in RGB would not show.


def background() -> str:
    """The colour that curves are drawn on. A transparent figure is taken to lie on white."""
    layers = (to_rgba(rcParams[name]) for name in ("axes.facecolor", "figure.facecolor"))
    return next((to_hex(layer) for layer in layers if layer[3] > 0), "#ffffff")


def palette() -> list[str]:
    """The style's colours that show against its background, and then the colour of its text."""
    cycle = rcParams["axes.prop_cycle"].by_key().get("color", [])
    paper = to_rgb(background())
    visible = [each for each in cycle if dist(to_rgb(each), paper) > _LEAST_CONTRAST]
    return list(dict.fromkeys(map(to_hex, [*visible, rcParams["text.color"]])))


def colour(role: Role) -> str:
    """The colour for a `Role`. An index past the end of the palette wraps around."""
    if role == "ink":
        return to_hex(rcParams["text.color"])
    if role == "muted":
        return tint("ink", 0.62)
    colours = palette()
    return colours[role % len(colours)]


def tint(role: Role, strength: float) -> str:
    """A colour mixed with the background: all background at strength 0, and all colour at 1."""
    pairs = zip(to_rgb(colour(role)), to_rgb(background()), strict=True)
    red, green, blue = (strength * full + (1 - strength) * paper for full, paper in pairs)
    return to_hex((red, green, blue))


def line_width(weight: float = 1) -> float:
    """The width, in points, of a line that is `weight` times as thick as the style's."""
    return weight * rcParams["lines.linewidth"]


def type_size(setting: TypeSetting = "legend.fontsize") -> float:
    """The size of some kind of text, in points. Notes inside a panel have that of the legend."""
    return FontProperties(size=rcParams[setting]).get_size_in_points()


def em() -> float:
    """The unit of layout, in inches: the size of the axes' labels."""
    return type_size("axes.labelsize") / 72


def literal(text: object) -> str:
    """Escape the dollar signs in text from a table, so that a label shows it as it is."""
    return str(text).replace("$", r"\$")


class LineOptions(TypedDict):
    label: str
    color: str
    linestyle: Dashes
    linewidth: float
    marker: str
    markersize: float
    markerfacecolor: str
    markeredgecolor: str
    markeredgewidth: float


@dataclass(frozen=True)
class Look:
    """How a curve is drawn and named. Vary one with `dataclasses.replace`."""

    label: str = ""  # Mathtext, so pass a user's words through `literal`.
    colour: Role = "ink"
    line: Dashes = "-"  # An empty string draws the markers alone.
    marker: str = ""
    weight: float = 1  # The line's width, as a multiple of the style's.
    size: float = 1  # The marker's size, as a multiple of the style's.
    hollow: bool = False
    strength: float = 1  # Below 1, the colour is a `tint`.

    def options(self) -> LineOptions:
        """The arguments of `Axes.plot` or `Line2D`."""
        shade = tint(self.colour, self.strength)
        return {
            "label": self.label,
            "color": shade,
            "linestyle": self.line or "none",
            "linewidth": line_width(self.weight),
            "marker": self.marker,
            "markersize": self.size * rcParams["lines.markersize"],
            "markerfacecolor": "none" if self.hollow else shade,
            "markeredgecolor": shade,
            # Some of matplotlib's sheets set the edge to 0, which would erase a hollow marker.
            "markeredgewidth": rcParams["lines.markeredgewidth"] or line_width(0.5),
        }


def marked(index: int, label: str = "") -> Look:
    """The look of the index-th of several like curves, told apart by colour and marker."""
    return Look(label, index, marker=MARKERS[index % len(MARKERS)], weight=0.8)


def dashed(index: int, label: str = "") -> Look:
    """The look of the index-th of several smooth curves, told apart by colour and dashes."""
    return Look(label, index, DASHES[index % len(DASHES)])


def looks_for(names: Iterable[str], known: Mapping[str, Look]) -> dict[str, Look]:
    """A look for each distinct name in a column: the known ones in their order, then the others.

    An unknown curve is labelled with its own name. It gets a marker, so that even a single row of
    it shows. Its colour and marker differ from the other curves' until there are none left.
    """
    present = dict.fromkeys(names)
    looks = {name: look for name, look in known.items() if name in present}
    taken = {look.colour for look in looks.values()}
    colours = (index for index in count() if index not in taken)
    markers = [each for each in MARKERS if all(look.marker != each for look in looks.values())]
    markers = markers or list(MARKERS)
    for index, name in enumerate([name for name in present if name not in known]):
        dashes = DASHES[(index + 3) % len(DASHES)]  # Known curves mostly use the first three.
        looks[name] = Look(literal(name), next(colours), dashes, markers[index % len(markers)])
    return looks
