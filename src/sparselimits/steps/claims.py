"""Judge every claim on this run's tables."""

from os.path import commonpath
from pathlib import Path

from sparselimits.claims.ledger import ledger
from sparselimits.steps import publishing
from sparselimits.storage.tables import read_table, write_table


def main(tables: list[Path], photographs: str, claims: Path) -> None:
    """`photographs` is "berkeley" if the paper's Figure 2 used that set of images."""
    # A claim knows a table by its place in the folder of figures, such as paper/fig1.
    folder = commonpath(tables)
    named = {
        path.relative_to(folder).with_suffix("").as_posix(): read_table(path) for path in tables
    }
    rows = ledger(named, berkeley=photographs == "berkeley")
    with publishing([claims]) as (draft,):
        write_table(draft, rows)
