"""The captions, which the pages and Snakemake's report share.

They are kept in captions.yaml in the project's package. docs/developing.md says how to write one.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml
from jinja2 import Environment, StrictUndefined, TemplateError

from sparselimits.pipeline.ledger.rounding import in_words
from sparselimits.pipeline.page.run import ShownFigure
from sparselimits.pipeline.storage.locations import folder_of

_PARTS = ("title", "caption", "remark", "choices")


class Caption(NamedTuple):
    """The words that go with a figure, as plain text. `text` and `choices` may be empty."""

    title: str
    text: str
    choices: str


def caption_of(package: str, name: str, figure: ShownFigure) -> Caption:
    """The caption of one of the project's figures, with the numbers of this run."""
    file = folder_of(package) / "captions.yaml"
    return caption_in(file, name, figure.settings, with_remark=figure.is_default)


def caption_in(file: Path, name: str, values: Mapping[str, object], with_remark: bool) -> Caption:
    """Fill in the entry `name` of a file of captions.

    Raises
    ------
    ValueError
        If the caption has an unknown part, or names a value that is not given.
    """
    entry = _entries(file).get(name)
    parts = entry if isinstance(entry, dict) else {"caption": entry}
    if unknown := [str(part) for part in parts if part not in _PARTS]:
        raise ValueError(
            f"the caption of {name} has {unknown[0]!r}, not one of {', '.join(_PARTS)}"
        )

    def filled(part: str) -> str:
        try:
            template = _environment().from_string(str(parts.get(part) or ""))
            return " ".join(template.render(values).split())
        except TemplateError as error:
            raise ValueError(f"the {part} of {name} in captions.yaml: {error}") from None

    text = f"{filled('caption')} {filled('remark') if with_remark else ''}".strip()
    return Caption(filled("title") or name, text, filled("choices"))


@cache
def _environment() -> Environment:
    # Jinja's usual mark for a comment, "{#", could begin a set in someone's plain caption.
    return Environment(undefined=StrictUndefined, finalize=in_words, comment_start_string="{{#")


@cache
def _entries(file: Path) -> dict[str, dict[str, str]]:
    return (yaml.safe_load(file.read_bytes()) if file.exists() else None) or {}
