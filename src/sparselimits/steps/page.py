"""Write figures/index.html."""

import json
from pathlib import Path

from sparselimits.report.page import render
from sparselimits.steps import publishing
from sparselimits.storage.locations import templates


def main(files: list[Path], settings: str, studies: str, provenance: str, page: Path) -> None:
    """`settings` has each figure's settings and sources, and `studies` lists names, as JSON."""
    with publishing([page], read=templates) as (draft,):
        text = render(page.parent, files, *map(json.loads, (settings, studies, provenance)))
        draft.write_text(text, encoding="utf-8")
