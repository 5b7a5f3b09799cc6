"""Logarithmic axes, whose ticks are labelled by one rule in every figure.

An axis that stays between 10⁻⁵ and 10⁴ has plain numbers, such as 0.001 and 200. Any other axis
has powers of ten throughout.
"""

from collections.abc import Sequence
from math import ceil, floor, log10

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import Formatter, LogLocator, MaxNLocator, NullLocator

from sparselimits.pipeline.plots.style import LEADING

# An axis of errors that must reach higher than this is made logarithmic above 1.
HIGHEST_LINEAR = 3
_MANTISSAS = ((1, 2, 5), (1, 3), (1,))  # The ticks within a decade, from the most to the fewest.
_PLAIN_ABOVE, _PLAIN_BELOW = 1e-5, 1e4
_PARTLY_LOG = "\n(logarithmic above 1)"


def log_x(axes: Axes) -> None:
    axes.set_xscale("log")
    _label(axes.xaxis)


def log_y(axes: Axes) -> None:
    """Make the whole y axis logarithmic, also after `linear_then_log_y`."""
    axes.set_yscale("log")
    axes.yaxis.label.set_text(axes.get_ylabel().removesuffix(_PARTLY_LOG))
    _label(axes.yaxis)


def linear_then_log_y(axes: Axes, top: float) -> None:
    """Show 0 to `top`. If that is far above 1, the upper third of the axis is logarithmic.

    A method that diverges then stays in view, and does not flatten the others.
    """
    if top > HIGHEST_LINEAR:
        decades = log10(top)
        top *= top**0.05  # On a logarithmic scale, a margin shows only if it is a power of the top.
        axes.set_yscale("symlog", linthresh=1, linscale=2 * decades)
        stride = ceil(decades / 2)
        powers = [10.0**power for power in range(stride, floor(decades) + 1, stride)]
        ticks = [0, 0.5, 1, *(powers or [floor(10**decades)])]
        axes.set_yticks(ticks, [f"{y:g}" if y < _PLAIN_BELOW else _power(y) for y in ticks])
        axes.yaxis.set_minor_locator(NullLocator())
        if label := axes.get_ylabel():
            axes.set_ylabel(label + _PARTLY_LOG, linespacing=LEADING)
    axes.set_ylim(-0.035, top)


def _label(axis: Axis) -> None:
    axis.set_major_locator(_RoundNumbers())
    axis.set_major_formatter(_PlainOrPowers())
    axis.set_minor_locator(NullLocator())  # Minor ticks take longer to draw than the data.


class _RoundNumbers(LogLocator):
    """Ticks at 10, 20, 50 and 100 if there is room, or else fewer, down to every few decades."""

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        assert isinstance(self.axis, Axis)
        low, high = sorted(self.nonsingular(vmin, vmax))
        room = min(max(self.axis.get_tick_space(), 3), 9)
        powers = range(floor(log10(low)), ceil(log10(high)) + 1)
        is_short = log10(high / low) < (3 if _is_plain(low, high) else 2)
        for mantissas in _MANTISSAS if is_short else _MANTISSAS[-1:]:
            ticks = [m * 10.0**p for p in powers for m in mantissas if low <= m * 10.0**p <= high]
            if len(ticks) < 3 and high < 10 * low:
                return list(MaxNLocator(room - 1, steps=[1, 2, 5]).tick_values(low, high))
            if len(ticks) <= room:
                return ticks
        stride = ceil(len(ticks) / room)
        return [tick for tick in ticks if round(log10(tick)) % stride == 0]


class _PlainOrPowers(Formatter):
    """Labels such as 0.01 and 200 on an axis of moderate numbers, and otherwise such as 10⁻⁶."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        assert isinstance(self.axis, Axis)
        return f"{x:g}" if _is_plain(*sorted(self.axis.get_view_interval())) else _power(x)


def _is_plain(low: float, high: float) -> bool:
    return low > _PLAIN_ABOVE and high < _PLAIN_BELOW


def _power(value: float) -> str:
    mantissa, exponent = f"{value:e}".split("e")
    factor = "" if float(mantissa) == 1 else rf"{float(mantissa):g}\times"
    return rf"$\mathdefault{{{factor}10^{{{int(exponent)}}}}}$"
