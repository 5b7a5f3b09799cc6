"""Which results the targets `verify`, `changes` and `gallery` take, and how they were made."""

import sys
from collections.abc import Iterable, Mapping

from pydantic import JsonValue

from sparselimits.pipeline.settings.fields import Section
from sparselimits.pipeline.settings.model import Settings
from sparselimits.pipeline.storage.locations import IN_CLONE
from sparselimits.pipeline.verification.record import LEDGER, Record


class Review(Section):
    """What to compare with the gallery."""

    record: Record  # of this run's tables, with the ledger after those that it rests on
    pictured: list[str]  # the figure that each picture shows
    scope: list[str] | None  # groups or names, and None for the whole gallery
    allow_other_draws: bool

    def covers(self, name: str) -> bool:
        """Whether the run must have this committed table."""
        return self.scope is None or name in self.scope or name.partition("/")[0] in self.scope


def record_of(settings: Settings, names: Iterable[str]) -> Record:
    """The seed and the settings behind the tables of these names. A diagram has no table."""
    used: dict[str, dict[str, JsonValue]] = {
        name: figure.model_dump(mode="json")
        for name, figure in settings.experiments().items()
        if hasattr(figure, "table")
    } | {LEDGER: {}}
    return Record.of(settings.seed, {name: used[name] for name in names if name in used})


def allows_other_draws(settings: Settings, overrides: Mapping[str, object]) -> bool:
    """Whether the user may have asked for other random draws than those of config.yaml."""
    return not overrides.keys().isdisjoint({"seed", "effort", *settings.sections()})


def names_for_gallery(settings: Settings) -> list[str]:
    """The figures and tables that the setting `gallery` names, or else all."""
    names = [*settings.experiments(), LEDGER]
    if unknown := set(settings.gallery or []) - set(names):
        sys.exit(f"gallery: there is no {', '.join(unknown)}. Choose from {', '.join(names)}.")
    return [name for name in names if name in (settings.gallery or names)]


def stop_unless_default(settings: Settings, overrides: Mapping[str, object]) -> None:
    if not IN_CLONE:
        sys.exit("The gallery is part of the repository, so refresh it in a clone.")
    if overrides.keys() - {"shards", "gallery"} or settings.effort < 1:
        sys.exit(
            "The gallery shows the default run at full effort. To change it, edit config.yaml."
        )
