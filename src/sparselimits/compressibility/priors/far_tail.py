"""Whether a density has a power tail, judged from its values on a ladder that leads far out.

A computed density fails somewhere: it underflows, overflows or turns to noise. A tail is a power
if its exponent has settled before that, and light if it is still steepening. Otherwise we cannot
tell, and say so.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sparselimits.numerics.arrays import Floats, Mask
from sparselimits.numerics.roots import bracketed_root

FARTHEST = 1e300

_RUNG = np.sqrt(2)  # the ratio of one distance on the ladder to the one before
_RUNGS_AT_ONCE = 32  # some densities take milliseconds a point, so stop soon after they fail
_SUBNORMAL = (-746.0, -690.0)  # a logarithm in this range may be of a number that has lost digits
_OVERFLOWING = 1e100  # a log-density this large has failed
_VANISHED = -5000.0  # a log-density that no moment of interest can make up for
_FAR = 12.0  # how far the log-density must have fallen before a wiggle is put down to noise
_NOISE = 1e-6  # the least wiggle of a slope that counts
_FAILING_RUNGS = 12  # those on which a density may go wrong before that shows as noise
_FEWEST_RUNGS = 3  # over which an exponent must hold, or a slope rise
_SETTLED = 1e-3  # the most that an exponent may drift, relative to s − 1
_EXACT = 1e-10  # a drift that is only rounding
_BORDER_DIGITS = 4  # those needed to put an exponent on the border between two columns
_CLIFF_RUNGS = 12  # a density that is gone within these, 16 spreads, ends in a cliff
_CLIFF_SLOPE = 1000.0  # so does one that last falls faster than this power


@dataclass(frozen=True)
class FarTail:
    """One unbounded side. Past `start` the density is taken as ∝ |x − origin|^−exponent.

    A light tail has an infinite exponent, and is taken as zero there.
    """

    side: int  # −1 or 1
    start: float
    log_height: float  # at `start`
    exponent: float = np.inf
    origin: float = 0.0

    def covers(self, x: Floats) -> Mask:
        return self.side * x > self.side * self.start

    def log_density(self, x: Floats) -> Floats:
        if self.exponent == np.inf:
            return np.full_like(x, -np.inf)
        stretch = np.log(np.abs(x - self.origin)) - np.log(abs(self.start - self.origin))
        return self.log_height - self.exponent * stretch


def far_tail(
    log_density: Callable[[Floats], Floats], centre: float, spread: float, side: int
) -> FarTail:
    """The tail on one side of a density whose bulk lies within about `spread` of `centre`."""
    distances, heights, noisy = _ladder(lambda d: log_density(centre + side * d), spread)
    places = centre + side * distances
    exponents, shifts = _local_powers(distances, heights)
    drifts = _drifts(exponents)
    settled = np.flatnonzero(drifts < _SETTLED * (exponents - 1))
    last_rungs = _FAILING_RUNGS if noisy else _FEWEST_RUNGS

    is_power = (settled >= exponents.size - last_rungs).any()
    if not is_power:
        seen = np.count_nonzero(np.minimum.accumulate(heights) > _VANISHED)
        slopes = _slopes(heights[: seen + 1])
        ends_in_cliff = not noisy and (seen <= _CLIFF_RUNGS or slopes[-1] > _CLIFF_SLOPE)
        if ends_in_cliff:
            return FarTail(side, centre + side * _distances(spread)[seen], -np.inf)
        if _keeps_rising(slopes):
            return FarTail(side, places[seen - 1], heights[seen - 1])
        raise ValueError(
            "cannot tell which moments this distribution has: as far out as scipy can compute its "
            "density, that neither settles to a power nor keeps steepening"
        )

    last_stretch = np.split(settled, np.flatnonzero(np.diff(settled) > 1) + 1)[-1]
    best = last_stretch[np.argmin(np.maximum(drifts[last_stretch], _EXACT))]
    exponent = _rounded(float(exponents[best]), drifts[best])
    return FarTail(side, places[best], heights[best], exponent, centre - side * shifts[best])


def _distances(spread: float) -> Floats:
    return np.exp(np.arange(np.log(spread / 4), np.log(FARTHEST), np.log(_RUNG)))


def _slopes(heights: Floats) -> Floats:
    return -np.diff(heights) / np.log(_RUNG)


def _ladder(log_density: Callable[[Floats], Floats], spread: float) -> tuple[Floats, Floats, bool]:
    """Distances, the log-density at each for as long as it is sound, and whether noise ended it."""
    distances, heights = _distances(spread), np.empty(0)
    count = 0  # of the sound rungs; the climb goes on while all are
    while count == heights.size and count < distances.size:
        heights = np.append(heights, log_density(distances[count : count + _RUNGS_AT_ONCE]))
        finite = int(np.argmin(np.append(np.abs(heights) < _OVERFLOWING, False)))
        count = _before_noise(heights[:finite])
    noisy = count < finite and heights[count] > _SUBNORMAL[1]
    while count and _SUBNORMAL[0] < heights[count - 1] < _SUBNORMAL[1]:
        count -= 1
    return distances[:count], heights[:count], noisy


def _before_noise(heights: Floats) -> int:
    """How many rungs come before the far density stops falling, or its slope starts to zigzag."""
    far = heights < np.maximum.accumulate(heights) - _FAR
    slopes = _slopes(heights)
    steps = np.diff(slopes)
    turns = np.sign(steps) * (np.abs(steps) > _NOISE * np.abs(slopes[1:]))
    zigzags = (turns[:-2] * turns[1:-1] < 0) & (turns[1:-1] * turns[2:] < 0)
    ends = [np.flatnonzero(far[:-1] & (slopes <= 0)) + 1, np.flatnonzero(far[2:-2] & zigzags) + 2]
    return int(np.concatenate(ends).min(initial=heights.size))


def _local_powers(distances: Floats, heights: Floats) -> tuple[Floats, Floats]:
    """The s and c of (d + c)^−s through each three rungs in a row, or NaN where there are none.

    With the shift c, the exponent of a tail like Pareto's shows long before d is large beside c.
    """

    def fall(log_offset: Floats, rung: int) -> Floats:
        """Of ln (d + c)^−1 from this rung to the next, where the first has d + c = offset · d."""
        return np.log1p((_RUNG - 1) * _RUNG**rung / (np.exp(log_offset) + _RUNG**rung - 1))

    def ratio_of_falls(log_offset: Floats) -> Floats:
        return fall(log_offset, 1) / fall(log_offset, 0)

    falls, reach = -np.diff(heights), np.array([-15.0, 15.0])
    with np.errstate(all="ignore"):
        ratios = falls[1:] / falls[:-1]
    least, most = ratio_of_falls(reach)
    fits = (falls[1:] > 0) & (least < ratios) & (ratios < most)
    log_offsets = np.full(ratios.shape, np.nan)
    log_offsets[fits] = bracketed_root(lambda x, r: ratio_of_falls(x) - r, *reach, ratios[fits])
    with np.errstate(over="ignore"):
        return falls[:-1] / fall(log_offsets, 0), np.expm1(log_offsets) * distances[:-2]


def _drifts(exponents: Floats) -> Floats:
    """How far the exponent has moved over the last eighth of the way to each rung."""
    drifts = np.full(exponents.shape, np.inf)
    for end in range(_FEWEST_RUNGS, exponents.size + 1):
        stretch = exponents[end - max(end // 8, _FEWEST_RUNGS) : end]
        if np.isfinite(stretch).all():
            drifts[end - 1] = np.ptp(stretch)
    return drifts


def _keeps_rising(slopes: Floats) -> bool:
    """Whether the last slopes rise with no sign of a limit. A lognormal's rise by equal steps."""
    steps = np.diff(slopes[-_FEWEST_RUNGS - 1 :])
    rising = steps.size > 1 and (steps > _NOISE).all()
    return bool(rising and (steps[1:] > 0.999 * steps[:-1]).all())


def _rounded(exponent: float, drift: float) -> float:
    """Only the digits that held still, which puts Student's t with ν = 2 at s = 3 exactly."""
    digits = int(np.floor(-np.log10(4 * max(drift, _EXACT))))
    rounded = round(exponent, digits)
    if rounded in (3, 5) and digits < _BORDER_DIGITS:
        raise ValueError(f"cannot tell on which side of {rounded:g} this tail's exponent lies")
    return rounded
