"""Write a study's index.html."""

from pathlib import Path

from sparselimits.pipeline.page.run import RunDescription
from sparselimits.pipeline.steps import publishing
from sparselimits.studies.pages.page import render_study_page


def main(run: RunDescription, summary: Path, files: list[Path], home: str, page: Path) -> None:
    """`files` are the study's figures and tables. `home` links to the main page, or is empty."""
    with publishing([page]) as (draft,):
        draft.write_text(render_study_page(run, summary, files, home), encoding="utf-8")
