"""Describe a run from its settings, for the pages and for Snakemake's report."""

import json
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from sparselimits.pipeline.page.captions import caption_of
from sparselimits.pipeline.page.changes import changes_in, is_committed
from sparselimits.pipeline.page.html import fill
from sparselimits.pipeline.page.notation import flow_yaml
from sparselimits.pipeline.page.provenance import versions
from sparselimits.pipeline.page.run import RunDescription, ShownFigure
from sparselimits.pipeline.storage.locations import IN_CLONE
from sparselimits.project import Settings
from sparselimits.studies.kinds.protocol import Study

# The sections of config.yaml whose parts each belong to one figure or study.
_GROUPS = ("paper", "thesis", "extensions", "checks", "studies")
# These change no figure. Leaving them out gives the page the same bytes whatever they are.
_WITHOUT_EFFECT = ("shards", "gallery")


def describe_run(
    settings: Settings,
    overrides: Mapping[str, object],
    figures: Iterable[str],
    in_module: bool = False,
) -> RunDescription:
    """What a page says about the run.

    Parameters
    ----------
    settings
        The settings of the run.
    overrides
        What the user gave in place of config.yaml's values, which is Snakemake's `config`.
    figures
        The names of the figures on the page, such as paper/fig1 or studies/ecg/decoders.
    in_module
        Whether another workflow uses ours as a module.
    """
    has_own_command = not IN_CLONE or Path(sys.argv[0]).name == "sparselimits"
    return RunDescription(
        seed=settings.seed,
        effort=settings.effort,
        versions=versions(),
        program="sparselimits" if has_own_command and not in_module else "snakemake",
        in_module=in_module,
        figures={name: _describe_figure(settings, overrides, name) for name in figures},
        studies=tuple(settings.studies),
    )


def figure_note(settings: Settings, name: str) -> str:
    """Describe how a figure is built, as JSON. The rule `plot` stores it for the report."""
    return _describe_figure(settings, {}, name).model_dump_json()


@dataclass(frozen=True)
class ReportEntry:
    """A figure in `snakemake --report`. Its caption is filled in only if a report is written.

    The report shows the picture that is on disk, whatever settings `--report` itself is given.
    So the caption follows the note that was written when that picture was drawn. A study's figure
    needs no note, because it is in the report only if the study's settings are given again.
    """

    settings: Settings = field(repr=False)
    name: str
    note: str | None = None  # the path of the note, if the figure has one

    def title(self) -> str:
        return caption_of(self.name, self._as_drawn()).title

    def html(self, png: str) -> str:
        """The caption of the picture at this path. A study's summary lies in the same folder."""
        summary_file = Path(png).with_name("summary.json")
        summary = json.loads(summary_file.read_bytes()) if summary_file.exists() else None
        figure = self._as_drawn()
        caption = caption_of(self.name, figure, summary)
        return fill("report_caption.html", caption=caption, figure=figure)

    def _as_drawn(self) -> ShownFigure:
        if self.note and Path(self.note).exists():  # The user may have deleted results/.
            return ShownFigure.model_validate_json(Path(self.note).read_bytes())
        return _describe_figure(self.settings, {}, self.name)


def _describe_figure(settings: Settings, overrides: Mapping[str, object], name: str) -> ShownFigure:
    group, owner = name.split("/")[:2]
    if group == "studies":
        study: Study = settings.studies[owner]
        # A study draws the rectangle of the paper's Figure 5, so it needs that figure's κ₀.
        return ShownFigure(
            settings=study.model_dump(mode="json"),
            config=_config_words(overrides, {"studies": owner, "paper": "fig5"}),
        )
    figure = settings.figures(group)[name]
    used = figure.model_dump(mode="json")
    changes = changes_in(name, used, settings.effort)
    is_draft = figure.has_trials and settings.effort < 1
    modules = (type(figure).__module__, figure.plot_module)
    return ShownFigure(
        settings=used,
        changes=changes,
        is_default=is_committed(name) and not changes and not is_draft,
        config=_config_words(overrides, {group: owner}),
        sources=tuple(f"src/{module.replace('.', '/')}.py" for module in modules),
    )


def _config_words(overrides: Mapping[str, object], parts: Mapping[str, str]) -> tuple[str, ...]:
    """The overrides as words for `--config`, without those of other figures and studies.

    `parts` names the one part of a group to keep, as in {"paper": "fig5"}. The values are written
    out because the file that they came from may since have been edited or moved.
    """
    # JSON turns ordered mappings, paths and the names of studies into plain values and text.
    plain = json.loads(json.dumps(overrides, default=str))
    kept = {key: value for key, value in plain.items() if key not in _GROUPS + _WITHOUT_EFFECT}
    for group, part in parts.items():
        if part in (plain.get(group) or {}):
            kept[group] = {part: plain[group][part]}
    return tuple(f"{key}={flow_yaml(kept[key])}" for key in sorted(kept))
