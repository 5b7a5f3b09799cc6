"""Compare this run's tables with the committed ones, and fail if any has moved."""

from pathlib import Path

from sparselimits.storage.tables import read_table
from sparselimits.verification.comparison import has_the_trials_of, moved_claims, moved_points
from sparselimits.verification.record import RECORD_FILE, Record

_MOST_SHOWN = 20  # points of one table, on the terminal


def main(record: Record, tables: list[Path], committed: Path, report: Path) -> None:
    """`tables` are in the order of `record`, with the ledger after those that it rests on."""
    known = Record.model_validate_json((committed / RECORD_FILE).read_bytes())
    moved: dict[str, list[str]] = {}
    skipped, all_exact = [], True
    for name, path in zip(record.tables, tables, strict=True):
        if name not in known.tables or record.tables[name] != known.tables[name]:
            skipped.append(name)
            print(f"{name}: not comparable, as its settings differ from the committed ones")
            continue
        new, old = read_table(path), read_table(committed / f"{name}.csv")
        if name != "claims":
            has_draws = "trials" in old
            exact = not has_draws or (
                record.has_the_draws_of(known) and has_the_trials_of(new, old)
            )
            lines, all_exact = moved_points(new, old, exact), all_exact and exact
        elif skipped:
            skipped.append(name)
            print(f"{name}: not comparable, as it rests on tables that are not")
            continue
        else:
            exact, lines = all_exact, moved_claims(new, old, all_exact)
        if lines:
            moved[name] = lines
        print(f"{name}: {'MOVED, beyond' if lines else 'agrees, within'} {_limit(exact)}")
    report.parent.mkdir(parents=True, exist_ok=True)
    report.write_text(_listing(moved, None), encoding="utf-8")
    if moved:
        raise ValueError(
            f"{len(moved)} of {len(tables)} tables moved. {report} lists every point.\n"
            + _listing(moved, _MOST_SHOWN)
        )
    print(f"{len(tables) - len(skipped)} of {len(tables)} tables compared, and none has moved.")


def _limit(exact: bool) -> str:
    return "1e-9" if exact else "the standard errors"


def _listing(moved: dict[str, list[str]], most: int | None) -> str:
    return "".join(
        f"{name}.csv, {line}\n" for name, lines in moved.items() for line in lines[:most]
    )
