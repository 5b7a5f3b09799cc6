"""Write figures/index.html."""

from pathlib import Path

from sparselimits.pipeline.page.page import render_page
from sparselimits.pipeline.page.run import RunDescription
from sparselimits.pipeline.steps import publishing


def main(run: RunDescription, files: list[Path], page: Path) -> None:
    """`files` are the figures, tables and ledgers that the page embeds."""
    with publishing([page]) as (draft,):
        draft.write_text(render_page(run, page.parent, files), encoding="utf-8")
