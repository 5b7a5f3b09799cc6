"""Finding how many measurements each method needs, and deciding whether ℓ¹ is worth it.

There are two measures of a method's error. One is the mean of the signals' relative errors, "the
mean window". The other is the total error over the total energy, "overall". ℓ¹ is worth it if, by
both measures, it needs clearly fewer measurements than every linear method.
"""

import math
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.crossings import last_fall
from sparselimits.studies.answers.counts import TIE, WORTHWHILE, whole_count
from sparselimits.studies.recovery.conditions import error_at

if TYPE_CHECKING:
    import pandas as pd

LINEAR = ("low_pass", "least_squares", "trained", "wiener")  # A tie goes to the first.

_HIGHEST_DB = 200.0  # An exact recovery is given this quality.


@dataclass(frozen=True)
class Need:
    """The number of measurements that one method needs to reach one target."""

    name: str
    target_db: float
    rate: float | None  # δ = m/N, not rounded to a whole m; None if it never gets there
    stderr: float  # of the rate
    N: int
    tried: int  # the largest m at which it was tried
    best_db: float  # the best quality that it reached at any m

    @property
    def count(self) -> int | None:
        return None if self.rate is None else whole_count(self.rate, self.N)

    @property
    def rank(self) -> tuple[float, float]:
        """A sort key: the fewest measurements first, and then the misses, closest first."""
        return (
            (math.inf, -self.best_db) if self.rate is None else (whole_count(self.rate, self.N), 0)
        )


class Outcome(Enum):
    """The possible verdicts. Each value is the text that summary.json has under `verdict`."""

    YES = "worth it"
    NO = "not worth it"
    CLOSE = "too close to call"
    DEPENDS = "it depends"

    @property
    def worth_it(self) -> bool | None:
        return {Outcome.YES: True, Outcome.NO: False}.get(self)


class Standing(NamedTuple):
    """ℓ¹ compared with the best linear method, for one target and one measure of the error."""

    l1: Need
    rival: Need
    # This is the rate m/N to beat: the least with which a linear method reaches the target. If none
    # does, it is 1, or infinite if the noise alone misses the target.
    bar: float

    @property
    def outcome(self) -> Outcome:
        """YES if ℓ¹ needs at most the share WORTHWHILE of `bar`, and NO if it needs more.

        The outcome is CLOSE if the difference is within two standard errors.
        """
        if self.l1.rate is None:
            return Outcome.NO
        lead = WORTHWHILE * self.bar - self.l1.rate
        if abs(lead) < 2 * math.hypot(self.l1.stderr, WORTHWHILE * self.rival.stderr):
            return Outcome.CLOSE
        return Outcome.YES if lead >= 0 else Outcome.NO

    @property
    def saving(self) -> float:
        return -math.inf if self.l1.rate is None else 1 - self.l1.rate / self.bar


class _Curve(NamedTuple):
    m: Floats
    error: Floats
    stderr: Floats


class Race:
    """The error curves of several methods, from which to read off what each needs for a target.

    Parameters
    ----------
    table
        Has the columns N and m, and the three that are named below.
    snr_db
        The signal-to-noise ratio of the measurements, or None without noise.
    error, stderr, by
        The columns with the error, with its standard error, and with the name of each curve.
    """

    def __init__(
        self,
        table: "pd.DataFrame",
        snr_db: float | None = None,
        error: str = "error",
        stderr: str | None = "stderr",
        by: str = "decoder",
    ) -> None:
        self._N, self._snr_db = int(table.N.iloc[0]), snr_db
        self._curves = {
            str(name): _Curve(
                rows.m.to_numpy(float),
                rows[error].to_numpy(),
                np.nan_to_num(rows[stderr].to_numpy()) if stderr else np.zeros(len(rows)),
            )
            for name, rows in table.groupby(by, sort=False)
        }

    def needs(self, target_db: float) -> dict[str, Need]:
        return {name: self._need(name, target_db) for name in self._curves}

    def standing(self, target_db: float) -> Standing:
        rivals = [self._need(name, target_db) for name in LINEAR if name in self._curves]
        rival = min(rivals, key=lambda need: need.rank)
        # Measuring every value is always an option, unless the noise alone misses the target.
        every_value = 1 if self._snr_db is None or self._snr_db >= target_db else math.inf
        bar = min((need.rate for need in rivals if need.rate is not None), default=every_value)
        return Standing(self._need("l1", target_db), rival, bar)

    def _need(self, name: str, target_db: float) -> Need:
        """Find the m at which a method's curve falls to the target and stays there.

        A curve may be flat just there, so the standard error of m is not taken from its slope.
        Instead the curve is shifted up and down by two standard errors. The standard error of m is
        a quarter of the distance between the points where these two curves reach the target.
        """
        m, error, stderr = self._curves[name]
        gap = error - error_at(target_db) * (1 + TIE / 1000)
        low, middle, high = (last_fall(m, gap + side * stderr) for side in (-2, 0, 2))
        extent = self._N, int(m[-1]), in_decibels(error.min())
        if low is None or middle is None:
            return Need(name, target_db, None, 0.0, *extent)
        width = (m[-1] if high is None else high.position) - low.position
        rate, rate_stderr = middle.position / self._N, float(width) / 4 / self._N
        return Need(name, target_db, rate, rate_stderr, *extent)


def combined(standings: list[Standing]) -> Outcome:
    """Combine the outcomes under the two measures of the error into one verdict."""
    outcomes = {each.outcome for each in standings}
    if Outcome.NO in outcomes:
        return Outcome.DEPENDS if Outcome.YES in outcomes else Outcome.NO
    return Outcome.CLOSE if Outcome.CLOSE in outcomes else Outcome.YES


def in_decibels(error: float) -> float:
    return -10 * math.log10(max(error, error_at(_HIGHEST_DB)))
