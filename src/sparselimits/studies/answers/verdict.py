"""Finding how many measurements each method needs, and deciding whether sparsity is worth it.

There are two measures of a method's error. The *mean* error averages the signals' relative errors,
and the *overall* error is the total error over the total energy. The *sparse side* is the best of
ℓ¹, the other sparse models and the user's decoders. It is worth it if, by both measures, it needs
clearly fewer measurements than every linear method.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.crossings import last_fall
from sparselimits.studies.answers.counts import TIE, WORTHWHILE, whole_count
from sparselimits.studies.reading.sampling import Curve
from sparselimits.studies.recovery.conditions import Conditions, error_at
from sparselimits.studies.recovery.methods.interface import LINEAR, PROJECTIONS

if TYPE_CHECKING:
    import pandas as pd

_HIGHEST_DB = 200.0  # An exact recovery is given this quality.


@dataclass(frozen=True)
class Need:
    """The number of measurements that one method needs to reach one target."""

    name: str
    target_db: float
    rate: float | None  # δ = m/N, not rounded to a whole m; None if it never gets there
    stderr: float  # of the rate
    correlation: float  # of the rate with the best linear method's
    N: int
    tried: int  # the largest m at which it was tried
    best_db: float  # the best quality that it reached at any m

    @property
    def count(self) -> int | None:
        return None if self.rate is None else whole_count(self.rate, self.N)

    @property
    def rank(self) -> tuple[float, float]:
        """A sort key: the fewest measurements first, and then the misses, closest first."""
        return (math.inf, -self.best_db) if self.count is None else (self.count, 0)


class Outcome(Enum):
    """The possible verdicts. Each value is the text that summary.json has under `verdict`."""

    YES = "worth it"
    NO = "not worth it"
    CLOSE = "too close to call"
    DEPENDS = "it depends"
    TOO_FEW = "too few windows"

    @property
    def worth_it(self) -> bool | None:
        return {Outcome.YES: True, Outcome.NO: False}.get(self)


class Standing(NamedTuple):
    """The sparse side against the best linear method, for one target and one measure."""

    sparse: Need
    rival: Need
    # The rate m/N to beat: the least with which a linear method reaches the target. If none does,
    # it is 1, or infinite if the noise alone misses the target.
    bar: float

    @property
    def outcome(self) -> Outcome:
        """YES if the sparse side needs at most the share WORTHWHILE of `bar`, and NO if more.

        The outcome is CLOSE if the difference is within two standard errors. A window that is hard
        for one side is often hard for the other, so the difference may be surer than either count.
        """
        if self.sparse.rate is None:
            return Outcome.NO
        lead = WORTHWHILE * self.bar - self.sparse.rate
        ours, theirs = self.sparse.stderr, WORTHWHILE * self.rival.stderr
        if lead**2 < 4 * (ours**2 + theirs**2 - 2 * self.sparse.correlation * ours * theirs):
            return Outcome.CLOSE
        return Outcome.YES if lead >= 0 else Outcome.NO

    @property
    def saving(self) -> float:
        return -math.inf if self.sparse.rate is None else 1 - self.sparse.rate / self.bar

    @property
    def winner(self) -> Need:
        """The method that needs fewer measurements, or in a tie the linear one."""
        return min(self.rival, self.sparse, key=lambda need: need.rank)


class _Curve(NamedTuple):
    m: Floats
    error: Floats
    stderr: Floats
    correlation: Floats


class Race:
    """The error curves of several methods, from which to read off what each needs for a target.

    Parameters
    ----------
    table
        Has the columns N, m and `error`, and may have `stderr` and `correlation`.
    snr_db
        The signal-to-noise ratio of the measurements, or None without noise.
    prefix
        Goes before the names of the last three columns, as "overall_" does for that measure.
    by
        The column with the name of each curve.
    """

    def __init__(
        self,
        table: "pd.DataFrame",
        snr_db: float | None = None,
        prefix: str = "",
        by: str = "decoder",
    ) -> None:
        self._N, self._snr_db = int(table.N.iloc[0]), snr_db
        self._needs: dict[float, dict[str, Need]] = {}
        columns = ["m", *(prefix + name for name in ("error", "stderr", "correlation"))]
        self._curves = {
            str(name): _Curve(*np.nan_to_num(rows.reindex(columns=columns).to_numpy(float).T))
            for name, rows in table.groupby(by, sort=False)
        }

    def needs(self, target_db: float) -> dict[str, Need]:
        if target_db not in self._needs:
            self._needs[target_db] = {name: self._need(name, target_db) for name in self._curves}
        return self._needs[target_db]

    def standing(self, target_db: float, same_sensor: bool = False) -> Standing:
        """With `same_sensor`, the only rivals are those that decode the encoder's measurements."""
        needs = self.needs(target_db)
        absent = PROJECTIONS if same_sensor else ()
        rivals = [needs[name] for name in LINEAR if name in needs and name not in absent]
        sparse = [need for name, need in needs.items() if name not in (*LINEAR, "oracle")]
        # Measuring every value is always an option, unless the noise alone misses the target.
        every_value = 1 if self._snr_db is None or self._snr_db >= target_db else math.inf
        bar = min((need.rate for need in rivals if need.rate is not None), default=every_value)
        best_sparse, best_rival = (min(side, key=lambda it: it.rank) for side in (sparse, rivals))
        return Standing(best_sparse, best_rival, bar)

    def _need(self, name: str, target_db: float) -> Need:
        """Find the m at which a method's curve falls to the target and stays there.

        A curve may be flat just there, so the standard error of m is not taken from its slope.
        Instead the curve is shifted up and down by two standard errors. The standard error of m is
        a quarter of the distance between the points where these two curves reach the target.
        """
        m, error, stderr, correlation = self._curves[name]
        gap = error - error_at(target_db) * (1 + TIE / 1000)
        low, middle, high = (last_fall(m, gap + side * stderr) for side in (-2, 0, 2))
        extent = self._N, int(m[-1]), in_decibels(error.min())
        if low is None or middle is None:
            return Need(name, target_db, None, 0.0, 0.0, *extent)
        width = (m[-1] if high is None else high.position) - low.position
        rate, rate_stderr = middle.position / self._N, float(width) / 4 / self._N
        there = float(np.interp(middle.position, m, correlation))
        return Need(name, target_db, rate, rate_stderr, there, *extent)


class AboutWindows(NamedTuple):
    """What an answer needs to know of a study's windows, besides the methods' curves."""

    noun: Literal["window", "tile"]
    usable: int  # how many are not flat
    faint: tuple[float, float]  # the faint ones' share of the windows, and of the energy
    is_trained: bool
    interleaved: Curve | None  # of `trained`, when it learns from all through a recording


class Verdict(NamedTuple):
    """The outcome for one target, and what led to it. Each list has an entry for each measure."""

    outcome: Outcome
    depends_on: Literal["faint windows", "the sensor", "a change"] | None
    standings: list[Standing]
    with_same_sensor: list[Standing]
    interleaved_count: int | None


def judge(
    races: Sequence[Race], target_db: float, conditions: Conditions, windows: AboutWindows | None
) -> Verdict:
    """The verdict from the race under each measure. A prior has one race, and no `windows`."""
    standings = [race.standing(target_db) for race in races]
    same_sensor = [race.standing(target_db, same_sensor=True) for race in races]
    count = None
    if windows and windows.interleaved:
        count = math.ceil(windows.interleaved.needs(error_at(target_db)))

    verdict = Verdict(combined(standings), None, standings, same_sensor, count)
    if verdict.outcome is Outcome.YES:
        # If the two halves of a recording differ, neither teaches the linear methods about the
        # other, and the sparse side may win for that reason alone.
        if count and count < (standings[0].sparse.count or 0):
            verdict = verdict._replace(outcome=Outcome.DEPENDS, depends_on="a change")
    elif conditions.has_own_sensor and combined(same_sensor) is Outcome.YES:
        verdict = verdict._replace(outcome=Outcome.DEPENDS, depends_on="the sensor")
    elif verdict.outcome is Outcome.DEPENDS:
        verdict = verdict._replace(depends_on="faint windows")
    # More rivals could overturn any verdict but a no.
    if windows and not windows.is_trained and verdict.outcome is not Outcome.NO:
        return verdict._replace(outcome=Outcome.TOO_FEW, depends_on=None)
    return verdict


def combined(standings: Sequence[Standing]) -> Outcome:
    """Combine the outcomes under the two measures of the error into one."""
    outcomes = {each.outcome for each in standings}
    if Outcome.NO in outcomes:
        return Outcome.DEPENDS if Outcome.YES in outcomes else Outcome.NO
    return Outcome.CLOSE if Outcome.CLOSE in outcomes else Outcome.YES


def in_decibels(error: float) -> float:
    return -10 * math.log10(max(error, error_at(_HIGHEST_DB)))
