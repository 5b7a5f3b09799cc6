"""Compare a run with the gallery, and fail if a table or a picture has moved."""

from pathlib import Path

from sparselimits.pipeline.storage.locations import GALLERY
from sparselimits.pipeline.verification.choice import Review
from sparselimits.pipeline.verification.record import committed_record
from sparselimits.pipeline.verification.review import findings_of


def main(review: Review, tables: list[Path], pictures: list[Path]) -> None:
    if committed_record(GALLERY / "tables") is None:
        raise ValueError("there are no committed tables yet; the target `gallery` makes them")
    findings = findings_of(review, tables, pictures, GALLERY)
    print(*findings, sep="\n", flush=True)
    compared = [each for each in findings if not each.picture and each.status != "new"]
    moved = [each.label for each in compared if each.status == "moved"]
    if moved:
        raise ValueError(
            f"{len(moved)} of {len(compared)} tables moved or could not be compared: "
            + ", ".join(moved)
        )
    print(f"{len(compared)} of {len(compared)} tables compared, and none has moved.", flush=True)
    drawn = [each for each in findings if each.picture]
    if outdated := [each.label for each in drawn if each.status == "moved"]:
        raise ValueError(
            f"the gallery does not show what this run draws: {', '.join(outdated)}. "
            "The target `changes` shows how, and `gallery` refreshes it."
        )
    if drawn:
        same = sum(each.status == "same" for each in drawn)
        rest = f", and {len(drawn) - same} cannot be judged" if same < len(drawn) else ""
        print(f"{same} of {len(drawn)} pictures are the gallery's{rest}.")
