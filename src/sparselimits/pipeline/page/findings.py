"""The ledger of claims as the page reads it, and the conclusion that it allows."""

import csv
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator

from sparselimits.pipeline.ledger.verdicts import Verdict
from sparselimits.pipeline.page.run import RunDescription

_OptionalNumber = Annotated[float | None, BeforeValidator(lambda cell: cell or None)]
Conclusion = Literal["changed", "draft", "most hold", "most fail", "undecided"]


class Finding(BaseModel):
    """A row of claims.csv. docs/replication.md explains the columns."""

    id: str
    document: str
    where: str
    statement: str
    figure: str
    source: str
    basis: str

    quantity: str
    computed: _OptionalNumber
    stderr: _OptionalNumber
    trials: _OptionalNumber

    published: _OptionalNumber
    relation: str
    low: float
    high: float
    tolerance: float
    limit: str
    judges: str = "number"  # Ledgers before release 0.4.0 lack this column.

    verdict: Verdict
    note: str
    reason: str
    correction: str
    corrected: _OptionalNumber
    printed_formula: str
    corrected_formula: str

    @property
    def is_users(self) -> bool:
        """Whether it is a user's own claim, and not a statement of a document."""
        return self.document == "ours"


def read_findings(claims: Path) -> list[Finding]:
    with claims.open(encoding="utf-8", newline="") as file:
        return [Finding.model_validate(row) for row in csv.DictReader(file)]


def conclusion(run: RunDescription, findings: Sequence[Finding]) -> Conclusion:
    """What the run may say about the documents, given the findings on their statements.

    "Most" means more than half of all the statements, including those that could not be judged.
    Otherwise leaving some unjudged could change the conclusion, although nothing new had been
    found.
    """
    if any(figure.published_changes for figure in run.figures.values()):
        return "changed"
    if run.is_draft:
        return "draft"
    verdicts, half = Counter(finding.verdict for finding in findings), len(findings) / 2
    if verdicts["reproduced"] > half:
        return "most hold"
    return "most fail" if verdicts["differs"] + verdicts["misprint"] > half else "undecided"
