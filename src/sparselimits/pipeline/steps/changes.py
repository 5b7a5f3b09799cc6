"""Write how a run differs from the gallery, as a page and as plain text."""

from pathlib import Path

from sparselimits.pipeline.page.html import fill
from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.locations import GALLERY
from sparselimits.pipeline.verification.choice import Review
from sparselimits.pipeline.verification.findings import Finding
from sparselimits.pipeline.verification.review import findings_of


def main(review: Review, tables: list[Path], pictures: list[Path], page: Path, text: Path) -> None:
    with publishing([page, text]) as (page_draft, text_draft):
        findings = findings_of(review, tables, pictures, GALLERY)
        kept = {path.name for path in GALLERY.glob("*.png")}
        # An installed package has no pictures to compare, and that is no change.
        compared = [each for each in findings if kept or not each.picture]
        changed = list(dict.fromkeys(each.name for each in compared if _is_news(each)))
        unjudged = [each for each in findings if each.status == "unjudged"]

        summary = [_headline(compared, changed)]
        if unjudged:
            labels = ", ".join(each.label for each in unjudged)
            summary.append(f"Not judged, as other libraries drew the gallery's: {labels}.")
        if not kept:
            summary.append("The gallery has no pictures, so only tables are compared.")
        elif review.scope is None and (others := kept - {path.name for path in pictures}):
            summary.append(f"Not compared, as no rule draws them: {', '.join(sorted(others))}.")

        sections = {name: [each for each in findings if each.name == name] for name in changed}
        html = fill(
            "review.html",
            summary=summary,
            sections=sections,
            unjudged=[each for each in unjudged if each.name not in changed],
            gallery=GALLERY,
        )
        page_draft.write_text(html, encoding="utf-8")
        lines = [*summary, *(str(each) for each in compared if _is_news(each))]
        text_draft.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _is_news(finding: Finding) -> bool:
    """The ledger may agree with the committed one, and yet have a new claim among its details."""
    return finding.status in ("close", "new", "moved") or bool(finding.details)


def _headline(findings: list[Finding], changed: list[str]) -> str:
    if changed:
        return f"Changed from the gallery: {', '.join(changed)}."
    same = [each for each in findings if each.status == "same"]
    pictures = sum(bool(each.picture) for each in same)
    opening = "Nothing has changed" if len(same) == len(findings) else "No table has changed"
    return f"{opening}. Tables that agree: {len(same) - pictures}. Pictures that agree: {pictures}."
