"""Which results the targets `verify` and `gallery` take, and the record of how they were made."""

import sys
from collections.abc import Iterable, Mapping

from pydantic import JsonValue

from sparselimits.pipeline.settings.model import Settings
from sparselimits.pipeline.storage.locations import IN_CLONE
from sparselimits.pipeline.verification.record import LEDGER, Record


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


def names_for_gallery(settings: Settings, overrides: Mapping[str, object]) -> list[str]:
    """The figures and tables that `gallery` refreshes. It stops a run that is not the default."""
    if not IN_CLONE:
        sys.exit("The gallery is part of the repository, so refresh it in a clone.")
    if overrides.keys() - {"shards", "gallery"} or settings.effort < 1:
        sys.exit(
            "The gallery shows the default run at full effort. To change it, edit config.yaml."
        )
    names = [*settings.experiments(), LEDGER]
    if unknown := set(settings.gallery or []) - set(names):
        sys.exit(f"gallery: there is no {', '.join(unknown)}. Choose from {', '.join(names)}.")
    return [name for name in names if name in (settings.gallery or names)]
