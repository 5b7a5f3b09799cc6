"""Write a study's index.html."""

import json
from pathlib import Path

from sparselimits.report.study_page import render
from sparselimits.steps import publishing


def main(files: list[Path], settings: str, provenance: str, home: str, page: Path) -> None:
    """`settings` and `provenance` are JSON. `home` links to the main page, or is empty."""
    text = render(page.parent, files, json.loads(settings), json.loads(provenance), home)
    with publishing([page]) as (draft,):
        draft.write_text(text, encoding="utf-8")
