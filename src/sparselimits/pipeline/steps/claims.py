"""Judge every claim on this run's tables."""

import json
from os.path import commonpath
from pathlib import Path

from sparselimits.pipeline.ledger.judging import ledger
from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.tables import read_table, write_table
from sparselimits.replication.claims import CLAIMS


def main(tables: list[Path], settings: str, claims: Path) -> None:
    # A claim knows a table by its place in the folder of figures, such as paper/fig1.
    folder = commonpath(tables)
    named = {
        path.relative_to(folder).with_suffix("").as_posix(): read_table(path) for path in tables
    }
    rows = ledger(named, json.loads(settings), CLAIMS)
    with publishing([claims]) as (draft,):
        write_table(draft, rows)
