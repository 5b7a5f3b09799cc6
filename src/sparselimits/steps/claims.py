"""Judge every claim on this run's tables."""

from pathlib import Path

from sparselimits.claims.ledger import ledger
from sparselimits.steps import publishing
from sparselimits.storage.tables import read_table, write_table


def main(tables: list[Path], photographs: str, claims: Path) -> None:
    """`photographs` is "berkeley" if Figure 2 used that set."""
    rows = ledger({path.stem: read_table(path) for path in tables}, photographs == "berkeley")
    with publishing([claims]) as (draft,):
        write_table(draft, rows)
