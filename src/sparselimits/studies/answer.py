"""From the decoders' curves to the rates that they need, and the decision in one sentence."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from sparselimits.experiments.studies.sweep import TARGETS
from sparselimits.numerics.crossings import Crossing, last_fall
from sparselimits.studies.protocol import Summary, caveat

if TYPE_CHECKING:
    import pandas as pd

# A decoder is worth its solver if it needs at most this share of what the plain methods do.
WORTHWHILE = 0.95
_CLEAR_SAVING = 0.25  # a smaller one is stated, as it may not pay for the solver

_PLAIN = {"low_pass": "a low-pass filter", "least_squares": "least squares"}
_NOT_OWN = ("l1", "oracle", *_PLAIN)
_NOTICEABLE = 0.02  # of N: a wider uncertainty is stated
_FEW_PREDICTED = 150  # state evolution makes the fall to exact recovery too sharp
_TIE = 1e-9  # a smaller difference is the rounding of the table

Reached = dict[str, dict[str, Crossing | None]]  # by target, then by curve; positions are δ


class Decision(NamedTuple):
    worth_it: bool | None  # None where chance could decide
    verdict: str
    counts: str


def reached(
    table: "pd.DataFrame", error: str = "error", stderr: str | None = "stderr", by: str = "decoder"
) -> Reached:
    """Where each curve of the table falls to each target, and stays there."""
    return {
        name: {
            curve: _crossing(rows.delta, rows[error] - target, rows[stderr] if stderr else 0.0)
            for curve, rows in table.fillna(0).groupby(by, sort=False)
        }
        for name, target in TARGETS.items()
    }


def _crossing(delta: "pd.Series", gap: "pd.Series", stderr: "pd.Series | float") -> Crossing | None:
    """Its error is from where the ends of the band cross, as a curve may be flat just there."""
    low, middle, high = (last_fall(delta, gap + side * stderr) for side in (-2, 0, 2))
    if low is None or middle is None:
        return None
    width = (delta.max() if high is None else high.position) - low.position
    return Crossing(middle.position, width / 4)  # the band spans four standard errors


def rates(
    found: Reached, part: Literal["position", "stderr"] = "position"
) -> dict[str, dict[str, float | None]]:
    return {
        target: {name: None if at is None else getattr(at, part) for name, at in curves.items()}
        for target, curves in found.items()
    }


def measurements(rate: float, N: int, stderr: float = 0) -> str:
    """The first whole number at or past a rate, with two standard errors if they are noticeable."""
    count = math.ceil(rate * N * (1 - _TIE))
    is_noticeable = 2 * stderr > max(_NOTICEABLE, 1 / N)
    return f"{count:,} ± {math.ceil(2 * stderr * N):,}" if is_noticeable else f"{count:,}"


def answer(table: "pd.DataFrame") -> Summary:
    """The part of a summary that comes from decoders.csv, for the mean signal."""
    l1, plain = (table[table.decoder == name] for name in ("l1", "least_squares"))
    N, trials, found = int(l1.N.iloc[0]), int(l1.trials.iloc[0]), reached(table)
    tried = {name: int(rows.m.max()) for name, rows in table.groupby("decoder")}
    decisions = {target: _decide(found[target], N, tried) for target in TARGETS}
    strict, loose = decisions["20 dB"], decisions["10 dB"]
    opening = strict.verdict[0].upper() + strict.verdict[1:]
    warning = caveat(trials) if l1.stderr.any() else ""
    if not trials and (at := found["20 dB"]["l1"]) and at.position * N < _FEW_PREDICTED:
        warning = " So small a predicted count can be 15 too low."
    # At m = N both are exact, which is no win.
    undersampled = np.less(l1.m, N)
    gap = l1.error.to_numpy() - plain.error.to_numpy() + _TIE
    overtakes = last_fall(l1.delta[undersampled], gap[undersampled])
    return {
        "headline": f"{opening}. For 20 dB, {strict.counts}.{warning}",
        "answer_for_10_db": f"For 10 dB, {loose.counts}: {loose.verdict}.",
        "worth_it": {target: each.worth_it for target, each in decisions.items()},
        "l1_length": N,
        "l1_method": "solved" if trials else "state evolution",
        "trials": trials,
        "most_measurements": tried["l1"],
        "l1_beats_least_squares_from": None if overtakes is None else overtakes.position,
        "rates": rates(found),
        "rates_stderr": rates(found, "stderr"),
    }


def _decide(found: Mapping[str, Crossing | None], N: int, tried: Mapping[str, int]) -> Decision:
    def rate(name: str) -> float:
        return math.inf if (at := found.get(name)) is None else at.position

    def needs(name: str, unit: str = "") -> str:
        if (at := found[name]) is None:
            return f"more than {tried[name]:,}{unit}"
        return measurements(at.position, N, at.stderr) + unit

    own = [name for name in found if name not in _NOT_OWN]
    rival = min((name for name in _PLAIN if name in found), key=rate)
    # Measuring every value is always an option.
    bar = WORTHWHILE * min(rate(rival), 1)
    champion = "l1" if rate("l1") <= bar else min(["l1", *own], key=rate)
    worth_it: bool | None = rate(champion) <= bar
    if (at := found[champion]) is not None and abs(at.position - bar) < 2 * at.stderr:
        worth_it, verdict = None, "too close to call"
    elif worth_it:
        verdict = "worth it" if champion == "l1" else f"worth it with {champion}"
    else:
        verdict = "not worth it" if at is not None else "not worth it with this encoder"
    counts = [f"ℓ¹ needs {needs('l1', f' of {N:,} measurements')}"]
    counts += [f"{name} {needs(name)}" for name in own]
    counts += [f"and {_PLAIN[rival]} {needs(rival)}"]
    saving = 1 - rate(champion) / min(rate(rival), 1)
    if worth_it and saving < _CLEAR_SAVING:
        verdict += ", but only just"
        counts += [f"a saving of {saving:.0%}"]
    return Decision(worth_it, verdict, ", ".join(counts))
