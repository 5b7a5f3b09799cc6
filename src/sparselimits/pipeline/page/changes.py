"""Find the settings of a figure that differ from the document's, or from the default run's.

Neither can be read from config.yaml, which a user may have edited. The documents' values are in
published.yaml in the project's package, and the default run's are with the committed tables.
"""

from collections.abc import Mapping
from functools import cache

import yaml
from pydantic import JsonValue

from sparselimits.pipeline.page.run import Change
from sparselimits.pipeline.settings.fields import scaled_trials
from sparselimits.pipeline.storage.locations import folder_of
from sparselimits.pipeline.verification.record import committed_record


def changes_in(
    package: str, figure: str, used: Mapping[str, JsonValue], effort: float
) -> tuple[Change, ...]:
    """The changed settings of a figure.

    `effort` multiplies the trials in `used`, and is not itself a change to the figure's settings.
    """
    published = published_settings(package).get(figure, {})
    expected = _committed_settings().get(figure, {}) | published
    if isinstance(trials := expected.get("trials"), int):
        expected["trials"] = scaled_trials(trials, effort)
    return tuple(
        Change(key=key, used=value, expected=expected[key], is_published=key in published)
        for key, value in used.items()
        if key in expected and not _agree(value, expected[key])
    )


def is_committed(figure: str) -> bool:
    """Whether the committed default run has this figure. It lacks any that a user has added."""
    return figure in _committed_settings()


@cache
def published_settings(package: str) -> dict[str, dict[str, JsonValue]]:
    """For each figure, the settings that its document states."""
    file = folder_of(package) / "published.yaml"
    return yaml.safe_load(file.read_bytes()) if file.exists() else {}


@cache
def _committed_settings() -> dict[str, dict[str, JsonValue]]:
    record = committed_record()
    return record.tables if record else {}


def _agree(used: JsonValue, expected: JsonValue) -> bool:
    """Whether two settings are equal, ignoring `trials` within the entries of a list.

    The record of the committed settings leaves those trials out.
    """
    if isinstance(used, list) and isinstance(expected, list):
        return len(used) == len(expected) and all(map(_agree, used, expected))
    if isinstance(used, dict) and isinstance(expected, dict):
        return {**used, "trials": None} == {**expected, "trials": None}
    return used == expected
