"""Whether a density has a power tail, judged from its values far from its centre.

The density is evaluated at a sequence of distances from the centre, called the *ladder*. Each
distance, or *rung*, is √2 times the one before. A *height* is the logarithm of the density at a
rung, and a *slope* is how steeply the density falls between two rungs on log-log axes.

Every computed density fails somewhere: it underflows, overflows or turns to noise. The tail counts
as a power if its exponent has settled before that point, and as light if its slope is still growing
there. Otherwise the tail cannot be judged, and ValueError is raised.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sparselimits.numerics.arrays import Floats, Mask
from sparselimits.numerics.roots import bracketed_root

FARTHEST = 1e300

_RUNG = np.sqrt(2)  # the ratio of one distance on the ladder to the one before
_RUNGS_AT_ONCE = 32  # Some densities take milliseconds a point, so the ladder is climbed in parts.
# A height in this range may come from a density that has lost digits.
_SUBNORMAL = (-746.0, -690.0)
_OVERFLOWING = 1e100  # A height of this size means that the computation has failed.
_VANISHED = -5000.0  # Below this height, a density adds nothing to any moment of interest.
_FAR = 12.0  # The height must fall this far below its peak before a wiggle is put down to noise.
_NOISE = 1e-6  # A smaller change of slope than this is ignored.
_FAILING_RUNGS = 12  # A density may be wrong for this many rungs before that shows as noise.
_FEWEST_RUNGS = 3  # An exponent must hold, or a slope rise, over at least this many rungs.
_SETTLED = 1e-3  # An exponent s has settled if it drifts by less than this share of s − 1.
_EXACT = 1e-10  # A drift this small is only rounding.
_BORDER_DIGITS = 4  # An exponent needs this many decimals to count as exactly 3 or 5.
# A density that vanishes within this many rungs (16 times its spread) is taken to end there.
_CLIFF_RUNGS = 12
_CLIFF_SLOPE = 1000.0  # A density whose last slope is steeper than this is also taken to end there.


@dataclass(frozen=True)
class FarTail:
    """One tail. Past `start`, the density is taken to be ∝ |x − origin|^−exponent.

    A light tail has an infinite exponent, and its density is taken as zero past `start`.
    """

    side: int  # −1 for the left tail and 1 for the right
    start: float
    log_height: float  # the logarithm of the density at `start`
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
    """Judge the tail on one side of a density whose bulk lies within about `spread` of `centre`."""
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
    """Evaluate the density at ever larger distances, for as long as its values can be trusted.

    Return the distances, the height at each, and whether the values ended by turning to noise.
    """
    distances, heights = _distances(spread), np.empty(0)
    # `count` is the number of rungs that can be trusted. The loop goes on while all of them can.
    count = 0
    while count == heights.size and count < distances.size:
        heights = np.append(heights, log_density(distances[count : count + _RUNGS_AT_ONCE]))
        finite = int(np.argmin(np.append(np.abs(heights) < _OVERFLOWING, False)))
        count = _before_noise(heights[:finite])
    noisy = count < finite and heights[count] > _SUBNORMAL[1]
    while count and _SUBNORMAL[0] < heights[count - 1] < _SUBNORMAL[1]:
        count -= 1
    return distances[:count], heights[:count], noisy


def _before_noise(heights: Floats) -> int:
    """Count the rungs before the far density stops falling, or its slope starts to zigzag."""
    far = heights < np.maximum.accumulate(heights) - _FAR
    slopes = _slopes(heights)
    steps = np.diff(slopes)
    turns = np.sign(steps) * (np.abs(steps) > _NOISE * np.abs(slopes[1:]))
    zigzags = (turns[:-2] * turns[1:-1] < 0) & (turns[1:-1] * turns[2:] < 0)
    ends = [np.flatnonzero(far[:-1] & (slopes <= 0)) + 1, np.flatnonzero(far[2:-2] & zigzags) + 2]
    return int(np.concatenate(ends).min(initial=heights.size))


def _local_powers(distances: Floats, heights: Floats) -> tuple[Floats, Floats]:
    """Fit (d + c)^−s through every three consecutive rungs, where d is the distance.

    Return the exponents s and the shifts c, with NaN where no such curve fits. With the shift, the
    exponent of a tail like Pareto's shows long before d is large beside c.
    """

    def fall(log_offset: Floats, rung: int) -> Floats:
        """Return the growth of ln(d + c) from rung 0 or 1 of the three to the next rung.

        The offset is (d + c) / d at rung 0.
        """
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
    """Return, for each rung, the exponent's range over the last eighth of the rungs up to it."""
    drifts = np.full(exponents.shape, np.inf)
    for end in range(_FEWEST_RUNGS, exponents.size + 1):
        stretch = exponents[end - max(end // 8, _FEWEST_RUNGS) : end]
        if np.isfinite(stretch).all():
            drifts[end - 1] = np.ptp(stretch)
    return drifts


def _keeps_rising(slopes: Floats) -> bool:
    """Say whether the last slopes rise with no sign of a limit.

    The steps between them must not shrink. A lognormal, whose steps are equal, just passes.
    """
    steps = np.diff(slopes[-_FEWEST_RUNGS - 1 :])
    rising = steps.size > 1 and (steps > _NOISE).all()
    return bool(rising and (steps[1:] > 0.999 * steps[:-1]).all())


def _rounded(exponent: float, drift: float) -> float:
    """Round an exponent to the digits that did not drift.

    That puts Student's t with ν = 2 at exactly s = 3, the border between two regimes.
    """
    digits = int(np.floor(-np.log10(4 * max(drift, _EXACT))))
    rounded = round(exponent, digits)
    if rounded in (3, 5) and digits < _BORDER_DIGITS:
        raise ValueError(f"cannot tell on which side of {rounded:g} this tail's exponent lies")
    return rounded
