"""Turning the table `decoders` into a study's headline and the main entries of its summary."""

import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np

from sparselimits.numerics.crossings import last_fall
from sparselimits.studies.answers.counts import level_reached, measurements
from sparselimits.studies.answers.verdict import LINEAR, Need, Outcome, Race, Standing, combined
from sparselimits.studies.kinds.protocol import Summary, caveat
from sparselimits.studies.reading.sampling import Curve
from sparselimits.studies.recovery.conditions import Conditions, error_at, label

if TYPE_CHECKING:
    import pandas as pd

_T = TypeVar("_T")

_RIVALS = {
    "low_pass": "a low-pass filter",
    "least_squares": "least squares",
    "trained": "trained linear measurements",
    "wiener": "a Wiener filter",
}
_OURS = ("l1", "oracle", *LINEAR)
_CLEAR_SAVING = 0.25  # A smaller saving is stated, because it may not pay for the solver.
_CLEAR_DIFFERENCE = 4 / 3  # If the two measures' counts differ by this factor, both are stated.
# These targets, in dB, are tried to find the range over which the verdict stays the same.
_TARGETS_TRIED = range(1, 61)
_ROUNDING = 1e-9  # Errors in the table that differ by less than this count as equal.


class Measures(NamedTuple):
    """The phrases by which a headline names the two measures of the error, mean and overall."""

    mean: str
    overall: str


def answer(
    table: "pd.DataFrame",
    conditions: Conditions,
    measures: Measures | None = None,
    asked_trials: int | None = None,
    interleaved: Curve | None = None,
) -> Summary:
    """Return the headline, and for each target the verdict and the measurements each method needs.

    A study of windows passes the names of its two `measures`. A prior has only the mean, and passes
    None. `asked_trials` is the user's setting `trials`, if there is one.
    `interleaved` is the curve of `trained` when it learns from all through a recording.
    """
    mean = Race(table, conditions.snr_db)
    races, summary = [mean], _numbers(mean, conditions)
    if measures is not None:
        races.append(Race(table, conditions.snr_db, "overall_error", "overall_stderr"))
        summary |= {f"overall_{key}": it for key, it in _numbers(races[1], conditions).items()}

    def outcome(decibels: float) -> Outcome:
        return _judge([race.standing(decibels) for race in races], interleaved)[0]

    l1 = table[table.decoder == "l1"]
    trials, outcomes = int(l1.trials.iloc[0]), by_target(conditions, outcome)
    verdict, *details = _in_words(races, conditions.target_db, conditions, measures, interleaved)
    sentences = [f"{verdict[0].upper()}{verdict[1:]}.", *details]
    sentences += _better_decoder(races, conditions.target_db, measures)
    # Few trials call for a caveat only if few were asked for and the errors are random. A fixed
    # encoder may need fewer trials than were asked for, and without noise it has no randomness.
    if trials and l1.stderr.any() and caveat(asked_trials or trials):
        sentences += caveat(trials)
    loose_verdict, *loose_details = _in_words(races, 10, conditions, measures, interleaved)
    return {
        "headline": " ".join(sentences),
        "answer_for_10_db": f"{' '.join(loose_details).removesuffix('.')}: {loose_verdict}.",
        "target_db": conditions.target_db,
        "snr_db": conditions.snr_db,
        "target": label(conditions.target_db),
        "worth_it": {target: each.worth_it for target, each in outcomes.items()},
        "verdict": {target: each.value for target, each in outcomes.items()},
        **_same_answer(outcome, conditions.target_db),
        "l1_length": conditions.N,
        "l1_method": "solved" if trials else "state evolution",
        "l1_solved_up_to": int(l1.m[l1.trials > 0].max()) if trials else 0,
        "trials": trials,
        "most_measurements": int(l1.m.max()),
        "l1_beats_least_squares_from": _overtakes(l1, table[table.decoder == "least_squares"]),
        **summary,
    }


def by_target(conditions: Conditions, find: Callable[[float], _T]) -> dict[str, _T]:
    """Call `find` with each target in dB, and return the results by labels such as "20 dB"."""
    return {target: find(decibels) for target, decibels in conditions.targets.items()}


def rates(race: Race, conditions: Conditions) -> dict[str, dict[str, float | None]]:
    """The rate m/N that each method needs, by target and then by method. None marks a miss."""
    return _each_need(by_target(conditions, race.needs), lambda need: need.rate)


def _numbers(race: Race, conditions: Conditions) -> Summary:
    """The summary's entries for one measure of the error."""
    needs = by_target(conditions, race.needs)
    return {
        "rates": _each_need(needs, lambda need: need.rate),
        "rates_stderr": _each_need(needs, lambda need: None if need.rate is None else need.stderr),
        "counts": _each_need(needs, lambda need: need.count),
        "best_rival": by_target(conditions, lambda decibels: race.standing(decibels).rival.name),
        "best_db": {name: need.best_db for name, need in race.needs(10).items()},
    }


def _each_need(
    needs: Mapping[str, Mapping[str, Need]], part: Callable[[Need], _T]
) -> dict[str, dict[str, _T]]:
    return {
        target: {name: part(need) for name, need in methods.items()}
        for target, methods in needs.items()
    }


def _same_answer(outcome: Callable[[float], Outcome], target_db: float) -> Summary:
    """Find the range of targets around `target_db`, in whole dB, that have the same outcome."""
    tried = sorted({*_TARGETS_TRIED, target_db})
    here, low = outcome(target_db), tried.index(target_db)
    high = low
    while low > 0 and outcome(tried[low - 1]) is here:
        low -= 1
    while high + 1 < len(tried) and outcome(tried[high + 1]) is here:
        high += 1
    return {"holds_for_db": [tried[low], tried[high]], "targets_tried_db": [tried[0], tried[-1]]}


def _overtakes(l1: "pd.DataFrame", least_squares: "pd.DataFrame") -> float | None:
    """The rate from which ℓ¹ has a smaller error than least squares, or None if there is none.

    At m = N both methods are exact without noise, so that point is left out.
    """
    l1 = l1[l1.m < l1.N]
    gap = l1.error - np.interp(l1.m, least_squares.m, least_squares.error) + _ROUNDING
    crossing = last_fall(l1.delta, gap)
    return None if crossing is None else crossing.position


def _judge(standings: list[Standing], interleaved: Curve | None) -> tuple[Outcome, list[str]]:
    """The outcome, and a sentence of explanation if a change in the recording decides it.

    If the two halves of a recording differ, neither teaches the linear methods about the other, and
    ℓ¹ may win for that reason alone. The answer then depends on whether more changes will come.
    """
    outcome, l1 = combined(standings), standings[0].l1
    if outcome is Outcome.YES and interleaved is not None:
        count = math.ceil(interleaved.needs(error_at(l1.target_db)))
        if count < (l1.count or 0):
            return Outcome.DEPENDS, [
                "But the recording changes from its first half to its second, and linear "
                f"measurements that are trained on parts from all through it need only {count:,}."
            ]
    return outcome, []


def _in_words(
    races: list[Race],
    target_db: float,
    conditions: Conditions,
    measures: Measures | None,
    interleaved: Curve | None,
) -> list[str]:
    """The verdict, as a phrase, and then the sentences that give the counts behind it."""
    standings = [race.standing(target_db) for race in races]
    mean, (outcome, reason) = standings[0], _judge(standings, interleaved)
    verdict = outcome.value
    is_narrow = outcome is Outcome.YES and min(each.saving for each in standings) < _CLEAR_SAVING
    if is_narrow:
        verdict += ", but only just"
    elif outcome is Outcome.NO and mean.l1.rate is None and mean.l1.tried < conditions.N:
        verdict += " with this encoder"

    def counts(standing: Standing, is_first: bool) -> str:
        l1, rival = standing.l1, standing.rival
        subject = "compressed sensing with plain ℓ¹" if is_first else "ℓ¹"
        unit = f" of {conditions.N:,} measurements" if is_first else ""
        saving = f", a saving of {standing.saving:.0%}" if is_narrow else ""
        if is_narrow and rival.rate is None:
            saving = f"; that saves {standing.saving:.0%} over measuring every value"
        has_same_verb = l1.rate is not None and rival.rate is not None
        theirs = _needs(rival).removeprefix("needs " if has_same_verb else "")
        if rival.name == "trained":  # Its name is plural.
            theirs = theirs.replace("needs", "need").replace("reaches", "reach")
        return f"{subject} {_needs(l1, unit)}, and {_RIVALS[rival.name]} {theirs}{saving}"

    noise = "" if conditions.snr_db is None else f" at an SNR of {label(conditions.snr_db)}"
    opening = f"For {label(target_db)}{noise}"
    if measures is None or not _differ(*standings):
        return [verdict, f"{opening}, {counts(mean, True)}.", *reason]
    return [
        verdict,
        f"{opening} {measures.mean}, {counts(mean, True)}.",
        f"{measures.overall}, {counts(standings[1], False)}.",
        *reason,
    ]


def _needs(need: Need, unit: str = "") -> str:
    """Say what a method needs for the target or, if it misses, how close it gets."""
    if need.rate is not None:
        return f"needs {measurements(need.rate, need.N, need.stderr)}{unit}"
    if need.best_db >= need.target_db:
        return "reaches it with some counts but not with more"
    best = level_reached(need.best_db)
    if need.tried < need.N:
        return f"needs more than {need.tried:,}{unit} (it gets to {best})"
    return f"reaches only {best}"


def _differ(mean: Standing, overall: Standing) -> bool:
    """Whether the two measures of the error differ enough for the headline to state both."""

    def is_far(one: Need, other: Need) -> bool:
        if one.rate is None or other.rate is None:
            return one.rate is not other.rate
        return max(one.rate, other.rate) > _CLEAR_DIFFERENCE * min(one.rate, other.rate)

    return (
        mean.outcome is not overall.outcome
        or (mean.outcome is Outcome.YES and overall.saving < _CLEAR_SAVING <= mean.saving)
        or is_far(mean.l1, overall.l1)
        or is_far(mean.rival, overall.rival)
    )


def _better_decoder(races: list[Race], target_db: float, measures: Measures | None) -> list[str]:
    """A sentence on the user's best decoder, if it beats both ℓ¹ and the best rival."""
    for race, scope in zip(races, ("", measures and measures.overall), strict=False):
        standing, needs = race.standing(target_db), race.needs(target_db).values()
        fewest = min(standing.l1.count or math.inf, standing.rival.count or math.inf)
        better = [it for it in needs if it.name not in _OURS and (it.count or math.inf) < fewest]
        if better:
            best = min(better, key=lambda need: need.rank)
            opening = f"{scope}, your" if scope else "Your"
            return [f"{opening} decoder {best.name} does better than both, and {_needs(best)}."]
    return []
