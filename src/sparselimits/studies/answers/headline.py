"""A verdict in words."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sparselimits.studies.answers.counts import level_reached, measurements
from sparselimits.studies.answers.verdict import (
    AboutWindows,
    Need,
    Outcome,
    Standing,
    Verdict,
    combined,
)
from sparselimits.studies.reading.learning import FEWEST_WINDOWS
from sparselimits.studies.recovery.conditions import Conditions, label
from sparselimits.studies.recovery.methods.interface import PROJECTIONS

_NAMES = {
    "l1": "plain ℓ¹",
    "total_variation": "total variation",
    "tones": "ℓ¹ over tones",
    "low_pass": "a low-pass filter",
    "least_squares": "least squares",
    "trained": "trained linear measurements",
    "wiener": "a Wiener filter",
}
_MEASURES = ("by the mean error", "by the overall error")
_CLEAR_SAVING = 0.25  # A smaller saving is stated, because it may not pay for the solver.
_CLEAR_DIFFERENCE = 4 / 3  # If the two measures' counts differ by this factor, both are stated.
_FEW_WINDOWS = 30  # A smaller number of windows is stated.


@dataclass(frozen=True)
class Wording:
    conditions: Conditions
    own: Collection[str]  # the names of the user's decoders
    windows: AboutWindows | None

    def headline(self, verdict: Verdict, needs: Mapping[str, Need]) -> list[str]:
        """The headline's sentences. `needs` has every method's, by the mean error."""
        outcome = self._outcome(verdict)
        sentences = [f"{_capitalised(outcome)}."]
        if self.conditions.has_own_sensor:
            advice = self._advice(verdict.with_same_sensor)
            sentences = [advice, f"The verdict on sparse decoding: {outcome}."]
        sentences += self._sides(verdict) if verdict.depends_on else self._counts(verdict)
        sentences += [
            f"Your decoder {name} {_needs(needs[name])}."
            for name in self.own
            if name != verdict.standings[0].sparse.name
        ]
        return sentences + self._thin_evidence()

    def in_short(self, verdict: Verdict) -> str:
        return f"{' '.join(self._counts(verdict)).removesuffix('.')}: {self._outcome(verdict)}."

    def _outcome(self, verdict: Verdict) -> str:
        outcome, sparse = verdict.outcome, verdict.standings[0].sparse
        if outcome is Outcome.YES and _is_narrow(verdict.standings):
            return "worth it, but only just"
        if outcome is Outcome.NO and sparse.rate is None and _ran_out(sparse):
            return "not worth it with this encoder"
        return outcome.value

    def _advice(self, standings: Sequence[Standing]) -> str:
        """How many of the measurements of the user's own sensor to take, and how to decode them."""

        def take(best: Need, unit: str = "") -> str:
            if best.rate is None:
                return f"even the best decoder, {self._name(best)}, {_needs(best, unit)}"
            count = measurements(best.rate, best.N, best.stderr)
            return f"take {count}{unit}, and decode them with {self._name(best)}"

        mean, *overall = (each.winner for each in standings)
        opening = f"{_capitalised(self._target(mean))} with your encoder"
        first = take(mean, f" of {mean.N:,} measurements")
        if not overall or not _is_far(mean, overall[0]):
            return f"{opening}, {first}."
        return (
            f"{opening}, {_MEASURES[0]}, {first}. {_capitalised(_MEASURES[1])}, {take(overall[0])}."
        )

    def _counts(self, verdict: Verdict) -> list[str]:
        """The counts of the two sides, by both measures if these differ."""
        mean, *overall = verdict.standings
        with_saving = verdict.outcome is Outcome.YES and _is_narrow(verdict.standings)
        opening, first = (
            _capitalised(self._target(mean.sparse)),
            self._both(mean, True, with_saving),
        )
        if not overall or not _differ(mean, *overall):
            return [f"{opening}, {first}."]
        second = self._both(overall[0], False, with_saving)
        return [f"{opening} {_MEASURES[0]}, {first}.", f"{_capitalised(_MEASURES[1])}, {second}."]

    def _sides(self, verdict: Verdict) -> list[str]:
        """The question on which the verdict depends, and the answer for each side of it."""
        assert self.windows is not None
        (mean, overall), target = verdict.standings, self._target(verdict.standings[0].sparse)
        if verdict.depends_on == "faint windows":
            noun, (share, energy) = self.windows.noun, self.windows.faint
            return [
                f"Do faint {noun}s matter as much as strong ones?",
                f"The faintest {share:.0%} hold {_percent(energy)} of the energy.",
                f"If they matter, {_it_is([mean])}: {target} {_MEASURES[0]}, "
                f"{self._both(mean, True)}.",
                f"If not, {_it_is([overall])}: {_MEASURES[1]}, {self._both(overall)}.",
            ]
        if verdict.depends_on == "the sensor":
            free = self._both(mean)
            if _differ(mean, overall):
                free = f"{_MEASURES[0]}, {free}; {_MEASURES[1]}, {self._both(overall)}"
            return [
                "Can the sensor be changed?",
                f"If not, it is worth it: {self._both(verdict.with_same_sensor[0])}.",
                f"If so, {_it_is(verdict.standings)}: {free}.",
            ]
        return [
            "The recording changes from its first half to its second. Will it keep changing?",
            f"If so, it is worth it: {target}, {self._both(mean, True)}.",
            "If not, it is not worth it: linear measurements that are trained on parts from all "
            f"through it need only {verdict.interleaved_count:,}.",
        ]

    def _thin_evidence(self) -> list[str]:
        if self.windows is None or self.windows.usable >= _FEW_WINDOWS:
            return []
        noun, count = self.windows.noun, self.windows.usable
        words = f"This rests on only {count} {noun}{'' if count == 1 else 's'}"
        if not self.windows.is_trained:
            words += f", and it takes {FEWEST_WINDOWS} to train the linear methods that might win"
        return [f"{words}."]

    def _both(self, standing: Standing, is_first: bool = False, with_saving: bool = False) -> str:
        """A clause such as "plain ℓ¹ needs 49, and a low-pass filter 253"."""
        sparse, rival = standing.sparse, standing.rival
        ours = f"{self._name(sparse)} {_needs(sparse)}"
        if is_first and not self.conditions.has_own_sensor:
            unit = f" of {sparse.N:,} measurements"
            ours = f"compressed sensing with {self._name(sparse)} {_needs(sparse, unit)}"
        has_same_verb = sparse.rate is not None and rival.rate is not None
        theirs = _needs(rival).removeprefix("needs " if has_same_verb else "")
        if rival.name == "trained":  # Its name is plural.
            theirs = theirs.replace("needs", "need").replace("reaches", "reach")
        if self.conditions.has_own_sensor and rival.name in PROJECTIONS:
            theirs += " with another sensor"
        if with_saving and rival.rate is None:
            theirs += f"; that saves {standing.saving:.0%} over measuring every value"
        elif with_saving:
            theirs += f", a saving of {standing.saving:.0%}"
        return f"{ours}, and {self._name(rival)} {theirs}"

    def _name(self, need: Need) -> str:
        return f"your decoder {need.name}" if need.name in self.own else _NAMES[need.name]

    def _target(self, need: Need) -> str:
        snr_db = self.conditions.snr_db
        noise = "" if snr_db is None else f" at an SNR of {label(snr_db)}"
        return f"for {label(need.target_db)}{noise}"


def _needs(need: Need, unit: str = "") -> str:
    """Say what a method needs for the target or, if it misses, how close it gets."""
    if need.rate is not None:
        return f"needs {measurements(need.rate, need.N, need.stderr)}{unit}"
    if need.best_db >= need.target_db:
        return "reaches it with some counts but not with more"
    best = level_reached(need.best_db)
    if _ran_out(need):
        return f"needs more than {need.tried:,}{unit} (it gets to {best})"
    return f"reaches only {best}"


def _ran_out(need: Need) -> bool:
    """Whether the encoder has too few rows. Some methods always stop one short of N."""
    return need.tried < need.N - 1


def _it_is(standings: Sequence[Standing]) -> str:
    outcome = combined(standings)
    return "it depends on the measure" if outcome is Outcome.DEPENDS else f"it is {outcome.value}"


def _is_narrow(standings: Sequence[Standing]) -> bool:
    return min(each.saving for each in standings) < _CLEAR_SAVING


def _is_far(one: Need, other: Need) -> bool:
    if one.rate is None or other.rate is None:
        return one.rate is not other.rate
    return max(one.rate, other.rate) > _CLEAR_DIFFERENCE * min(one.rate, other.rate)


def _differ(mean: Standing, overall: Standing) -> bool:
    """Whether the two measures of the error differ enough for the headline to state both."""
    return (
        mean.outcome is not overall.outcome
        or (mean.outcome is Outcome.YES and overall.saving < _CLEAR_SAVING <= mean.saving)
        or _is_far(mean.sparse, overall.sparse)
        or _is_far(mean.rival, overall.rival)
    )


def _percent(share: float) -> str:
    if share < 1e-8:
        return "under 0.000001%"
    digits = 1 if share < 0.01 else 2
    return np.format_float_positional(100 * share, digits, fractional=False, trim="-") + "%"


def _capitalised(words: str) -> str:
    return words[0].upper() + words[1:]
