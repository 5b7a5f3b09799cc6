"""Whether a run agrees with the committed one, table by table."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import pandas as pd

from sparselimits.pipeline.storage.tables import DRAFT_COLUMN
from sparselimits.pipeline.verification.comparison import (
    agree_exactly,
    has_the_trials_of,
    moved_claims,
    moved_points,
)
from sparselimits.pipeline.verification.record import LEDGER, Record

Tables = Mapping[str, pd.DataFrame]
# "close" is a difference that other random draws explain. Only "moved" fails a run.
Status = Literal["same", "close", "new", "moved", "unjudged"]
_PRINTED_POINTS = 10


class Finding(NamedTuple):
    """How a table, or one picture of its figure, compares with the gallery's."""

    name: str
    status: Status
    outcome: str
    details: Sequence[str] = ()
    picture: Path | None = None  # this run's
    # Left, top, right and bottom of the pixels that differ, as shares of the picture's size.
    box: tuple[float, float, float, float] | None = None

    @property
    def label(self) -> str:
        return (
            Path(self.name).with_name(self.picture.name).as_posix() if self.picture else self.name
        )

    def __str__(self) -> str:
        # A table's first points stand for the rest, but each claim is news of its own.
        printed = self.details if self.name == LEDGER else self.details[:_PRINTED_POINTS]
        lines = [f"{self.label}: {self.outcome}", *printed]
        if left_out := len(self.details) - len(printed):
            lines.append(f"and {left_out} more, on the page that the target `changes` writes")
        return "\n  ".join(lines)


def compare_run(
    run: Record, tables: Tables, known: Record, committed: Tables, allow_other_draws: bool = True
) -> list[Finding]:
    """One finding for each table of either run. Only a new table may go without a comparison.

    The ledger must come after the tables that it rests on. Its numbers are held to their digits
    only if all those tables were, since other random draws move them.

    Without `allow_other_draws`, a simulated table must have the committed seed and trials.
    """
    findings = []
    all_exact = True
    for name, table in tables.items():
        if name not in known.tables:
            findings.append(Finding(name, "new", "new, so there is nothing to compare it with"))
        elif name not in committed:
            findings.append(Finding(name, "moved", "not comparable, as the gallery has lost it"))
        elif name == LEDGER:
            findings.append(_compare_ledger(table, committed[name], all_exact))
        else:
            new, old = table.drop(columns=DRAFT_COLUMN, errors="ignore"), committed[name]
            finding, exact = _compare_table(name, run, new, known, old, allow_other_draws)
            findings.append(finding)
            all_exact &= exact
    outcome = "committed, but not in this run; if it is meant to go, run the target `gallery`"
    return findings + [Finding(name, "moved", outcome) for name in committed if name not in tables]


def _compare_table(
    name: str,
    run: Record,
    new: pd.DataFrame,
    known: Record,
    old: pd.DataFrame,
    allow_other_draws: bool,
) -> tuple[Finding, bool]:
    """The finding, and whether the table was held to its digits."""
    draws, known_draws = run.draws_of(name), known.draws_of(name)
    has_the_trials = has_the_trials_of(new, old)
    # Another version of NumPy may still give this table the same draws.
    exact = "trials" not in old or (has_the_trials and draws == known_draws)
    exact = exact or agree_exactly(new, old)
    moved = moved_points(new, old, exact)
    used, stored = run.tables[name], known.tables[name]
    if changed := [key for key in used | stored if used.get(key) != stored.get(key)]:
        outcome = "not comparable, as its settings differ from the committed ones"
        settings = [
            f"{key} is {json.dumps(used.get(key))}, and was {json.dumps(stored.get(key))}"
            for key in changed
        ]
        return Finding(name, "moved", outcome, settings + moved), False
    has_the_seed = draws[0] == known_draws[0]
    if "trials" in old and not (allow_other_draws or (has_the_seed and has_the_trials)):
        outcome = "not comparable, as config.yaml's seed or trials are not the committed ones"
        return Finding(name, "moved", outcome, moved), False
    return _finding(name, moved, exact), exact


def _compare_ledger(new: pd.DataFrame, old: pd.DataFrame, exact: bool) -> Finding:
    finding = _finding(LEDGER, moved_claims(new, old, exact), exact)
    verdicts, remarks = dict(zip(old.id, old.verdict, strict=True)), []
    for claim, verdict in zip(new.id, new.verdict, strict=True):
        if (earlier := verdicts.get(claim)) is None:
            remarks.append(f"{claim} is new, so it is not compared")
        elif not exact and verdict != earlier and "inconclusive" in (verdict, earlier):
            remarks.append(f"{claim} is {verdict} in this run, and was {earlier}")
    return finding._replace(details=[*finding.details, *remarks])


def _finding(name: str, moved: list[str], exact: bool) -> Finding:
    limit = "1e-9" if exact else "the standard errors"
    if moved:
        return Finding(name, "moved", f"MOVED by more than {limit}", moved)
    return Finding(name, "same" if exact else "close", f"agrees within {limit}")
