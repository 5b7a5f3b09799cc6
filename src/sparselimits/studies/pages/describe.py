"""What a study's page and Snakemake's report are told about the study."""

import csv
import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from pydantic import JsonValue

from sparselimits.pipeline.page.captions import Caption, caption_in
from sparselimits.pipeline.page.describe import config_words, describe_run
from sparselimits.pipeline.page.run import RunDescription, ShownFigure
from sparselimits.pipeline.settings.model import Settings
from sparselimits.studies.kinds.protocol import Study, Summary

PAGES = Path(__file__).parent


def describe_study(
    settings: Settings,
    overrides: Mapping[str, object],
    name: str,
    figures: Iterable[str],
    in_module: bool = False,
) -> RunDescription:
    """As `describe_run`, for the study of this name, whose `figures` all have its settings."""
    # A study draws the rectangle of the paper's Figure 5, so it needs that figure's κ₀.
    built = ShownFigure(
        settings=dict(settings)["studies"][name].model_dump(mode="json"),
        config=config_words(settings, overrides, {"studies": name, "paper": "fig5"}),
    )
    run = describe_run(settings, overrides, [], in_module)
    return run.model_copy(update={"figures": dict.fromkeys(figures, built), "pages": ()})


def study_caption(picture: Path, keys: Mapping[str, JsonValue], summary: Summary | None) -> Caption:
    """The caption of one of a study's pictures. Only with the summary does it have its remark."""
    figure, table = picture.stem, picture.with_suffix(".csv")
    cropped = {}  # a row of each recovery, if the example shows only a part of its window
    if figure == "example" and table.exists():
        with table.open(encoding="utf-8", newline="") as lines:
            cropped = {row["curve"]: row for row in csv.DictReader(lines) if row.get("shown_db")}
    values = {**keys, "summary": summary, "cropped": list(cropped.values())}
    return caption_in(PAGES / "captions.yaml", figure, values, with_remark=summary is not None)


def as_reported(study: Study, picture: Path) -> tuple[Caption, ShownFigure]:
    """A picture of the study, for a `ReportEntry`. Its summary lies beside it, once it exists."""
    file, keys = picture.with_name("summary.json"), study.model_dump(mode="json")
    summary = json.loads(file.read_bytes()) if file.exists() else None
    return study_caption(picture, keys, summary), ShownFigure()
