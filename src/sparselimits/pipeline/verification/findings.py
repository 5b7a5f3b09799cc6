"""Whether a run agrees with the committed one, table by table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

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


class Comparison(NamedTuple):
    table: str
    outcome: str
    fails: bool
    details: Sequence[str] = ()

    def __str__(self) -> str:
        return "\n  ".join([f"{self.table}: {self.outcome}", *self.details])


def compare_run(
    run: Record, tables: Tables, known: Record, committed: Tables, allow_other_draws: bool = True
) -> list[Comparison]:
    """One finding for each table of either run. Only a new table may go without a comparison.

    The ledger must come after the tables that it rests on. Its numbers are held to their digits
    only if all those tables were, since other random draws move them.

    Without `allow_other_draws`, a simulated table must have the committed seed and trials.
    """
    findings = []
    all_exact = True
    for name, table in tables.items():
        if name not in committed:
            findings.append(Comparison(name, "new, so there is nothing to compare it with", False))
        elif name == LEDGER:
            findings.append(_compare_ledger(table, committed[name], all_exact))
        elif run.tables[name] != known.tables[name]:
            outcome = "not comparable, as its settings differ from the committed ones"
            findings.append(Comparison(name, outcome, True))
            all_exact = False
        elif not allow_other_draws and _has_other_seed_or_trials(
            name, run, table, known, committed
        ):
            outcome = "not comparable, as config.yaml's seed or trials are not the committed ones"
            findings.append(Comparison(name, outcome, True))
            all_exact = False
        else:
            new, old = table.drop(columns=DRAFT_COLUMN, errors="ignore"), committed[name]
            same_draws = run.draws_of(name) == known.draws_of(name) and has_the_trials_of(new, old)
            # Another version of NumPy may still give this table the same draws.
            exact = same_draws or "trials" not in old or agree_exactly(new, old)
            findings.append(_finding(name, moved_points(new, old, exact), exact))
            all_exact &= exact
    missing = [name for name in committed if name not in tables]
    outcome = "committed, but not in this run; if it is meant to go, run the target `gallery`"
    return findings + [Comparison(name, outcome, True) for name in missing]


def _has_other_seed_or_trials(
    name: str, run: Record, table: pd.DataFrame, known: Record, committed: Tables
) -> bool:
    old = committed[name]
    (seed, _), (known_seed, _) = run.draws_of(name), known.draws_of(name)
    return "trials" in old and (seed != known_seed or not has_the_trials_of(table, old))


def _compare_ledger(new: pd.DataFrame, old: pd.DataFrame, exact: bool) -> Comparison:
    finding = _finding(LEDGER, moved_claims(new, old, exact), exact)
    added = [f"{claim} is new, so it is not compared" for claim in new.id[~new.id.isin(old.id)]]
    undecided = set(new.id[new.verdict == "inconclusive"])
    blurred = old.id[old.verdict != "inconclusive"].isin(undecided).sum()
    remarks = [f"{blurred} claims are inconclusive with this run's trials"] if blurred else []
    return finding._replace(details=[*finding.details, *added, *remarks])


def _finding(name: str, moved: list[str], exact: bool) -> Comparison:
    limit = "1e-9" if exact else "the standard errors"
    outcome = f"MOVED by more than {limit}" if moved else f"agrees within {limit}"
    return Comparison(name, outcome, bool(moved), moved)
