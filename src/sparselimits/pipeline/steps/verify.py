"""Compare this run's tables with the committed ones, and fail unless every one of those agrees."""

from pathlib import Path

from sparselimits.pipeline.storage.locations import TABLES
from sparselimits.pipeline.storage.tables import read_table
from sparselimits.pipeline.verification.findings import compare_run
from sparselimits.pipeline.verification.record import Record, committed_record


def main(
    record: Record,
    groups: list[str],
    allow_other_draws: bool,
    tables: list[Path],
) -> None:
    """`tables` are in the order of `record`, with the ledger after those that it rests on.

    Every committed table in `groups` must be among them. Unless the user asked for another seed or
    other trials, which is `allow_other_draws`, those must be the committed ones too.
    """
    known = committed_record(TABLES)
    if known is None:
        raise ValueError("there are no committed tables yet; the target `gallery` makes them")
    expected = [name for name in known.tables if name.partition("/")[0] in groups]
    findings = compare_run(
        record,
        {name: read_table(path) for name, path in zip(record.tables, tables, strict=True)},
        known,
        {name: read_table(TABLES / f"{name}.csv") for name in expected},
        allow_other_draws,
    )
    print(*findings, sep="\n", flush=True)
    if failed := [finding.table for finding in findings if finding.fails]:
        raise ValueError(
            f"{len(failed)} of {len(expected)} tables moved or could not be compared: "
            + ", ".join(failed)
        )
    print(f"{len(expected)} of {len(expected)} tables compared, and none has moved.")
