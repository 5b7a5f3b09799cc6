"""Write a study's index.html."""

import json
from pathlib import Path

from sparselimits.report.study_page import render
from sparselimits.steps import publishing
from sparselimits.storage.locations import templates


def main(files: list[Path], settings: str, provenance: str, home: str, page: Path) -> None:
    """`settings` and `provenance` are JSON. `home` links to the main page, or is empty."""
    with publishing([page], read=templates) as (draft,):
        text = render(page.parent, files, json.loads(settings), json.loads(provenance), home)
        draft.write_text(text, encoding="utf-8")
