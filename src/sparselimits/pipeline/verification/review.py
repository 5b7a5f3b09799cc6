"""Reading a run and the gallery, and comparing them. `verify` and `changes` both start here."""

from pathlib import Path

from sparselimits.pipeline.storage.tables import read_table
from sparselimits.pipeline.verification.choice import Review
from sparselimits.pipeline.verification.findings import Finding, compare_run
from sparselimits.pipeline.verification.pictures import compare_picture
from sparselimits.pipeline.verification.record import committed_record


def findings_of(
    review: Review, tables: list[Path], pictures: list[Path], gallery: Path
) -> list[Finding]:
    """The tables' findings and then the pictures'. The paths are in the order of `review`."""
    folder = gallery / "tables"
    known = committed_record(folder) or review.record.model_copy(update={"tables": {}})
    committed = {name: folder / f"{name}.csv" for name in known.tables if review.covers(name)}
    findings = compare_run(
        review.record,
        {name: read_table(path) for name, path in zip(review.record.tables, tables, strict=True)},
        known,
        {name: read_table(path) for name, path in committed.items() if path.exists()},
        review.allow_other_draws,
    )
    by_chance = {finding.name for finding in findings if finding.status == "close"}
    return findings + [
        compare_picture(name, path, gallery / path.name, name in by_chance)
        for name, path in zip(review.pictured, pictures, strict=True)
    ]
