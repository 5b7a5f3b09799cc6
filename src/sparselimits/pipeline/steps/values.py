"""Write the ledger's values as LaTeX commands."""

import csv
from pathlib import Path

from sparselimits.pipeline.ledger.values import values_tex
from sparselimits.pipeline.page.run import RunDescription
from sparselimits.pipeline.steps import publishing


def main(run: RunDescription, claims: Path, values: Path) -> None:
    with claims.open(encoding="utf-8", newline="") as file:
        text = values_tex(csv.DictReader(file))
    with publishing([values]) as (draft,):
        draft.write_text(text, encoding="utf-8")
