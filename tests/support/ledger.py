"""The committed tables and ledger, for the tests of the claims.

The tests look only at claims that they name, or that are in the committed ledger under one of the
two documents. A claim that a user adds is therefore left alone.
"""

from sparselimits.claims.ledger import CLAIMS
from sparselimits.claims.measuring import Run
from sparselimits.storage.locations import TABLES
from sparselimits.storage.tables import read_table

COMMITTED = {
    path.relative_to(TABLES).with_suffix("").as_posix(): read_table(path)
    for path in TABLES.rglob("*.csv")
}
LEDGER = COMMITTED["claims"].query("document != 'ours'").set_index("id")
BY_ID = {claim.id: claim for claim in CLAIMS}


def judged(claim, tables=None, berkeley=False):
    """Give a claim's row, with these tables in place of the committed ones."""
    return BY_ID[claim].judge(Run(COMMITTED | (tables or {}), berkeley))
