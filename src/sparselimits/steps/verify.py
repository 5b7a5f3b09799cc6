"""Compare this run's tables with the committed ones, and fail if any has moved."""

from pathlib import Path

from sparselimits.storage.tables import read_table
from sparselimits.verification.comparison import (
    agree_exactly,
    has_the_trials_of,
    moved_claims,
    moved_points,
)
from sparselimits.verification.record import RECORD_FILE, Record


def main(record: Record, tables: list[Path], committed: Path) -> None:
    """`tables` are in the order of `record`, with the ledger after those that it rests on."""
    known = Record.model_validate_json((committed / RECORD_FILE).read_bytes())
    moved: list[str] = []
    skipped: list[str] = []
    all_exact = True
    for name, path in zip(record.tables, tables, strict=True):
        is_ledger = name == "claims"
        if record.tables[name] != known.tables.get(name) or (is_ledger and skipped):
            skipped.append(name)
            print(f"{name}: not comparable, as its settings differ from the committed ones")
            continue
        new, old = read_table(path), read_table(committed / f"{name}.csv")
        if is_ledger:
            exact, points = all_exact, moved_claims(new, old, all_exact)
        else:
            same_draws = record.has_the_draws_of(known) and has_the_trials_of(new, old)
            # A new generator may still give this table the same draws.
            exact = same_draws or "trials" not in old or agree_exactly(new, old)
            points = moved_points(new, old, exact)
        all_exact &= exact
        limit = "1e-9" if exact else "the standard errors"
        print(f"{name}: {'MOVED by more than' if points else 'agrees within'} {limit}")
        print("".join(f"  {point}\n" for point in points), end="", flush=True)
        moved += [name] if points else []
    if moved:
        raise ValueError(f"{len(moved)} of {len(tables)} tables moved: {', '.join(moved)}")
    print(f"{len(tables) - len(skipped)} of {len(tables)} tables compared, and none has moved.")
