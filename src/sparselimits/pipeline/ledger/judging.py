"""The figures that the claims need, and the verdicts on one run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from sparselimits.pipeline.ledger.measuring import Run, SettingsOfFigures
from sparselimits.pipeline.ledger.registry import Claim
from sparselimits.pipeline.storage.tables import Rows

if TYPE_CHECKING:
    import pandas as pd


def figures_in_claims(figures: Collection[str], claims: Sequence[Claim]) -> list[str]:
    """List those of a run's `figures` that some claim is about or reads.

    The workflow builds their tables for the ledger. Every run knows each figure that is named
    group/figure, so an unknown name is a mistake, and raises ValueError. A figure in a deeper
    folder may exist only under some settings, and without it the claim is inconclusive.
    """
    for claim in claims:
        for name in claim.figures:
            if name not in figures and name.count("/") < 2:
                raise ValueError(
                    f"the claim {claim.id} in {claim.source} names the figure {name!r}, but the "
                    f"figures are {', '.join(figures)}"
                )
    named = {name for claim in claims for name in claim.figures}
    return [name for name in figures if name in named]


def ledger(
    tables: Mapping[str, pd.DataFrame], settings: SettingsOfFigures, claims: Sequence[Claim]
) -> Rows:
    """Judge each claim on `tables`, which are keyed by the names of their figures."""
    repeated = [name for name, count in Counter(claim.id for claim in claims).items() if count > 1]
    if repeated:
        raise ValueError(f"more than one claim has the id {', '.join(repeated)}")
    return [claim.judge(Run(tables, settings)) for claim in claims]


def judgement(rows: Iterable[Mapping[str, object]]) -> str:
    """Say in a sentence how many of a ledger's reproduced checks rest on our own choices."""
    reproduced = [row for row in rows if row["verdict"] == "reproduced"]
    by_our_limit = [row for row in reproduced if row["limit"] == "ours"]
    qualitative = [row for row in by_our_limit if row.get("judges") in ("word", "trend")]
    return (
        f"A tolerance of ours decides {len(by_our_limit)} of the {len(reproduced)} reproduced "
        f"checks, and in {len(qualitative)} of those it judges a word such as “close”, or a trend."
    )
