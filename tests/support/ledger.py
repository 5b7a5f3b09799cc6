"""The committed tables and ledger, for the tests of the claims.

The tests look only at claims that they name, or that are in the committed ledger under one of the
two documents. A claim that a user adds is therefore left alone.
"""

from sparselimits.pipeline.ledger.measuring import Run
from sparselimits.pipeline.storage.locations import TABLES
from sparselimits.pipeline.storage.tables import read_table
from sparselimits.project import load_settings
from sparselimits.replication.claims import CLAIMS

COMMITTED = {
    path.relative_to(TABLES).with_suffix("").as_posix(): read_table(path)
    for path in TABLES.rglob("*.csv")
}
LEDGER = COMMITTED["claims"].query("document != 'ours'").set_index("id")
BY_ID = {claim.id: claim for claim in CLAIMS}


def settings_with(**overrides):
    return {name: it.as_written() for name, it in load_settings(overrides).experiments().items()}


def judged(claim, tables=None, **overrides):
    """Give a claim's row, with these tables and settings in place of the committed ones."""
    return BY_ID[claim].judge(Run(COMMITTED | (tables or {}), settings_with(**overrides)))
