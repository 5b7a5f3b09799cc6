"""Describe a run from its settings, for the pages and for Snakemake's report."""

import json
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import JsonValue

from sparselimits.pipeline.page.captions import Caption, caption_of
from sparselimits.pipeline.page.changes import changes_in, is_committed
from sparselimits.pipeline.page.html import fill
from sparselimits.pipeline.page.notation import flow_yaml
from sparselimits.pipeline.page.run import RunDescription, ShownFigure
from sparselimits.pipeline.settings.model import Settings
from sparselimits.pipeline.storage.locations import IN_CLONE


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
        The names of the figures on the page.
    in_module
        Whether another workflow uses ours as a module.
    """

    def described(name: str) -> ShownFigure:
        group, part = name.split("/")
        used = settings.figures()[name].model_dump(mode="json")
        config = config_words(settings, overrides, {group: part})
        return _describe_figure(settings, name, used, settings.effort, config)

    has_own_command = not IN_CLONE or Path(sys.argv[0]).name == "sparselimits"
    return RunDescription(
        package=settings.package,
        seed=settings.seed,
        effort=settings.effort,
        libraries=settings.libraries,
        program="sparselimits" if has_own_command and not in_module else "snakemake",
        in_module=in_module,
        figures={name: described(name) for name in figures},
        pages=tuple(settings.other_pages()),
    )


@dataclass(frozen=True)
class ReportEntry:
    """A figure in `snakemake --report`. It is described only if a report is written."""

    describe: Callable[[], tuple[Caption, ShownFigure]] = field(repr=False)

    def title(self) -> str:
        return self.describe()[0].title

    def html(self) -> str:
        caption, figure = self.describe()
        return fill("report_caption.html", caption=caption, figure=figure)


def as_drawn(
    settings: Settings, name: str, drawn_with: Mapping[str, JsonValue]
) -> tuple[Caption, ShownFigure]:
    """A figure for a `ReportEntry`, from the settings and the `effort` in its picture's recipe.

    The report shows the picture that is on disk, whatever settings `--report` itself is given.
    """
    effort = drawn_with.get("effort", 1)
    assert isinstance(effort, int | float)
    figure = _describe_figure(settings, name, dict(drawn_with), effort)
    return caption_of(settings.package, name, figure), figure


def _describe_figure(
    settings: Settings,
    name: str,
    used: dict[str, JsonValue],
    effort: float,
    config: tuple[str, ...] = (),
) -> ShownFigure:
    figure = settings.figures()[name]
    changes = changes_in(settings.package, name, used, effort)
    is_draft = figure.has_trials and effort < 1
    modules = (figure.__module__, figure.plot_module())
    return ShownFigure(
        settings=used,
        changes=changes,
        is_default=is_committed(name) and not changes and not is_draft,
        config=config,
        sources=tuple(f"src/{module.replace('.', '/')}.py" for module in modules),
    )


def config_words(
    settings: Settings, overrides: Mapping[str, object], parts: Mapping[str, str]
) -> tuple[str, ...]:
    """The overrides as words for `--config`, without those of other figures.

    `parts` names the one part of a group to keep, as {GROUP: NAME}. The values are written out
    because the file that they came from may since have been edited or moved.
    """
    # JSON turns ordered mappings, paths and names that are numbers into plain values and text.
    plain = json.loads(json.dumps(overrides, default=str))
    left_out = {*settings.unrelated, *settings.sections()}
    kept = {key: value for key, value in plain.items() if key not in left_out}
    for group, part in parts.items():
        if part in (plain.get(group) or {}):
            kept[group] = {part: plain[group][part]}
    return tuple(f"{key}={flow_yaml(kept[key])}" for key in sorted(kept))
