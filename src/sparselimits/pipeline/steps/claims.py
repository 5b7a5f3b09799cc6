"""Judge every claim on this run's tables."""

from importlib import import_module
from pathlib import Path

from sparselimits.pipeline.ledger.judging import ledger
from sparselimits.pipeline.ledger.measuring import SettingsOfFigures
from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.tables import read_table, write_table


def main(module: str, used: SettingsOfFigures, tables: list[Path], claims: Path) -> None:
    """`module` has the list CLAIMS, and `used` is the settings that the tables were made with."""
    with publishing([claims]) as (draft,):
        named = {
            path.relative_to(claims.parent).with_suffix("").as_posix(): read_table(path)
            for path in tables
        }
        write_table(draft, ledger(named, used, import_module(module).CLAIMS))
