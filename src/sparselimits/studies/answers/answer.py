"""Turning the table `decoders` into the main entries of a study's summary."""

from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from sparselimits.numerics.crossings import last_fall
from sparselimits.studies.answers.headline import Wording
from sparselimits.studies.answers.verdict import AboutWindows, Need, Outcome, Race, Verdict, judge
from sparselimits.studies.kinds.protocol import Summary, caveat
from sparselimits.studies.recovery.conditions import Conditions, label

if TYPE_CHECKING:
    import pandas as pd

_T = TypeVar("_T")

_TARGETS_TRIED = range(1, 61)  # dB, to find the range over which the verdict stays the same
_ROUNDING = 1e-9  # Errors in the table that differ by less than this count as equal.


def answer(
    table: "pd.DataFrame",
    conditions: Conditions,
    own: Collection[str] = (),
    asked_trials: int | None = None,
    windows: AboutWindows | None = None,
) -> Summary:
    """Return the headline, and for each target the verdict and the measurements each method needs.

    `own` names the user's decoders, and `asked_trials` is the user's setting `trials`. A prior has
    no `windows`, and only the mean error.
    """
    prefixes = ("", "overall_") if windows else ("",)
    races = [Race(table, conditions.snr_db, prefix) for prefix in prefixes]

    def verdict(decibels: float) -> Verdict:
        return judge(races, decibels, conditions, windows)

    l1, verdicts = table[table.decoder == "l1"], by_target(conditions, verdict)
    trials, target = int(l1.trials.iloc[0]), label(conditions.target_db)
    wording = Wording(conditions, own, windows)
    sentences = wording.headline(verdicts[target], races[0].needs(conditions.target_db))
    # A fixed encoder may need fewer trials than were asked for, and without noise it leaves nothing
    # to chance.
    is_random = conditions.encoder_name != "file" or conditions.snr_db is not None
    if is_random and caveat(asked_trials or trials):
        sentences += caveat(trials)
    return {
        "headline": " ".join(sentences),
        "answer_for_10_db": wording.in_short(verdicts["10 dB"]),
        "target_db": conditions.target_db,
        "snr_db": conditions.snr_db,
        "target": target,
        "worth_it": {key: each.outcome.worth_it for key, each in verdicts.items()},
        "verdict": {key: each.outcome.value for key, each in verdicts.items()},
        "depends_on": {key: each.depends_on for key, each in verdicts.items()},
        **_same_answer(lambda decibels: verdict(decibels).outcome, conditions.target_db),
        "own_decoders": list(own),
        "l1_length": conditions.N,
        "l1_method": "solved" if trials else "state evolution",
        "l1_solved_up_to": int(l1.m[l1.trials > 0].max()) if trials else 0,
        "trials": trials,
        "most_measurements": int(l1.m.max()),
        "l1_beats_least_squares_from": _overtakes(l1, table[table.decoder == "least_squares"]),
        **{
            prefix + key: entry
            for prefix, race in zip(prefixes, races, strict=True)
            for key, entry in _numbers(race, conditions).items()
        },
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
        "best_sparse": by_target(conditions, lambda decibels: race.standing(decibels).sparse.name),
        "best_decoder": by_target(
            conditions, lambda decibels: race.standing(decibels, same_sensor=True).winner.name
        ),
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
