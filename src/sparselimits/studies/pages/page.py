"""figures/studies/NAME/index.html: the answer in plain words, and then the evidence for it.

study.html has the words that every kind of study shares, and KIND.html the rest.
"""

import json
from pathlib import Path

from sparselimits.pipeline.page.html import figures_among, fill
from sparselimits.pipeline.page.run import RunDescription
from sparselimits.studies.answers.counts import WORTHWHILE, level_reached, measurements
from sparselimits.studies.pages.describe import study_caption


def render_study_page(run: RunDescription, summary: Path, files: list[Path], home: str) -> str:
    """A study's page, as HTML.

    Parameters
    ----------
    run
        The run, which describes the figures of this study and of no other.
    summary
        The path figures/studies/NAME/summary.json.
    files
        The pictures and tables that the page embeds, which lie beside the summary.
    home
        The address of the main page from this one, or "" if there is no main page.
    """
    found, folder = json.loads(summary.read_bytes()), summary.parent
    # All the figures of a study have the study's settings, so any of them gives those.
    built = next(iter(run.figures.values()))
    captions = {
        it: study_caption(folder / f"{Path(it).name}.png", built.settings, found)
        for it in run.figures
    }
    return fill(
        f"studies/pages/{found['kind']}.html",
        run=run,
        name=folder.name,
        download_prefix=f"{folder.name}-",
        home=home,
        settings=built.settings,
        command=run.command(built, folder / "index.html"),
        summary=found,
        summary_file=summary,
        figures=figures_among(files, folder.parents[1], run, captions),
        measurements_at=measurements,
        level_reached=level_reached,
        worthwhile=WORTHWHILE,
    )
