"""Logarithmic axes whose labels suit the room that they have."""

from collections.abc import Sequence
from math import ceil, floor, log10

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import Formatter, LogLocator, MaxNLocator, NullLocator

from sparselimits.plots.style import LEADING

_MANTISSAS = ((1, 2, 5), (1, 3), (1,))
_PLAIN_FROM, _PLAIN_TO = 1e-3, 5e3
HIGHEST_LINEAR = 3
_PARTLY_LOG = "\n(logarithmic above 1)"


def log_x(axes: Axes) -> None:
    axes.set_xscale("log")
    _label(axes.xaxis)


def log_y(axes: Axes) -> None:
    axes.set_yscale("log")
    axes.yaxis.label.set_text(axes.get_ylabel().removesuffix(_PARTLY_LOG))  # true no longer
    _label(axes.yaxis)


def linear_then_log_y(axes: Axes, top: float) -> None:
    """Show 0 to `top`. If that is far above 1, the upper third of the axis is logarithmic.

    A method that diverges then stays in view, and does not flatten the others.
    """
    if top > HIGHEST_LINEAR:
        decades = log10(top)
        top *= top**0.05  # a margin that shows on this scale
        axes.set_yscale("symlog", linthresh=1, linscale=2 * decades)
        stride = ceil(decades / 2)
        powers = [10.0**power for power in range(stride, floor(decades) + 1, stride)]
        ticks = [0, 0.25, 0.5, 0.75, 1, *(powers or [floor(10**decades)])]
        axes.set_yticks(ticks, [f"{y:g}" if y <= _PLAIN_TO else _power(y) for y in ticks])
        axes.yaxis.set_minor_locator(NullLocator())
        if label := axes.get_ylabel():
            axes.set_ylabel(label + _PARTLY_LOG, linespacing=LEADING)
    axes.set_ylim(-0.035, top)


def _label(axis: Axis) -> None:
    axis.set_major_locator(_RoundNumbers())
    axis.set_major_formatter(_PlainOrPowers())
    axis.set_minor_locator(NullLocator())  # they are slower to draw than all the data


class _RoundNumbers(LogLocator):
    """10, 20, 50, 100 if there is room, and otherwise fewer, down to every few decades."""

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        assert isinstance(self.axis, Axis)
        low, high = sorted(self.nonsingular(vmin, vmax))
        room = min(max(self.axis.get_tick_space(), 3), 9)
        powers = range(floor(log10(low)), ceil(log10(high)) + 1)
        is_plain = low > _PLAIN_FROM / 2 and high < 2 * _PLAIN_TO
        is_short = log10(high / low) < (3 if is_plain else 2)
        for mantissas in _MANTISSAS if is_short else _MANTISSAS[-1:]:
            ticks = [m * 10.0**p for p in powers for m in mantissas if low <= m * 10.0**p <= high]
            if len(ticks) < 3 and high < 10 * low:
                return list(MaxNLocator(room - 1, steps=[1, 2, 5]).tick_values(low, high))
            if len(ticks) <= room:
                return ticks
        stride = ceil(len(ticks) / room)
        return [tick for tick in ticks if round(log10(tick)) % stride == 0]


class _PlainOrPowers(Formatter):
    """0.01 and 200 where all the labels are that short, and otherwise 10⁻⁶."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return f"{x:g}"

    def format_ticks(self, values: list[float]) -> list[str]:
        if all(value <= 0 or _PLAIN_FROM <= value <= _PLAIN_TO for value in values):
            return [self(value) for value in values]
        return [_power(value) for value in values]


def _power(value: float) -> str:
    mantissa, exponent = f"{value:e}".split("e")
    factor = "" if float(mantissa) == 1 else rf"{float(mantissa):g}\times"
    return rf"$\mathdefault{{{factor}10^{{{int(exponent)}}}}}$"
