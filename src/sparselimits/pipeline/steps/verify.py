"""Compare this run's tables with the committed ones, and fail unless every one of those agrees."""

from pathlib import Path

from sparselimits.pipeline.storage.tables import read_table
from sparselimits.pipeline.verification.findings import compare_run
from sparselimits.pipeline.verification.record import RECORD_FILE, Record


def main(
    record: Record, tables: list[Path], groups: list[str], draws: str, committed: Path
) -> None:
    """`tables` are in the order of `record`, with the ledger after those that it rests on.

    Every committed table in `groups`, such as paper or checks, must be among them. If `draws` is
    "default", the user gave no other seed or trials, so those must be the committed ones too.
    """
    known = Record.model_validate_json((committed / RECORD_FILE).read_bytes())
    expected = [name for name in known.tables if name.partition("/")[0] in groups]
    findings = compare_run(
        record,
        {name: read_table(path) for name, path in zip(record.tables, tables, strict=True)},
        known,
        {name: read_table(committed / f"{name}.csv") for name in expected},
        allow_other_draws=draws != "default",
    )
    print(*findings, sep="\n", flush=True)
    if failed := [finding.table for finding in findings if finding.fails]:
        raise ValueError(
            f"{len(failed)} of {len(expected)} tables moved or could not be compared: "
            + ", ".join(failed)
        )
    print(f"{len(expected)} of {len(expected)} tables compared, and none has moved.")
