"""The captions, which the pages and Snakemake's report share.

They are kept in captions.yaml and studies/captions.yaml under workflow/resources. The comment at
the top of captions.yaml says how to write one.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import yaml
from jinja2 import Environment, StrictUndefined, TemplateError

from sparselimits.pipeline.page.notation import in_words
from sparselimits.pipeline.page.run import ShownFigure
from sparselimits.pipeline.storage.locations import PACKAGE

_PARTS = ("title", "caption", "remark", "choices")


class Caption(NamedTuple):
    """The words that go with a figure, as plain text. `text` and `choices` may be empty."""

    title: str
    text: str
    choices: str


def caption_of(
    name: str, figure: ShownFigure, summary: Mapping[str, object] | None = None
) -> Caption:
    """The caption of a figure such as paper/fig1, with the numbers of this run.

    `summary` is the content of summary.json, for a figure that belongs to a study.

    Raises
    ------
    ValueError
        If the caption has an unknown part, or names a setting that the figure lacks.
    """
    is_of_study = name.startswith("studies/")
    entry = _study_captions()[name.rpartition("/")[2]] if is_of_study else _captions().get(name)
    parts = entry if isinstance(entry, dict) else {"caption": entry}
    if unknown := [str(part) for part in parts if part not in _PARTS]:
        raise ValueError(
            f"the caption of {name} has {unknown[0]!r}, not one of {', '.join(_PARTS)}"
        )

    def filled(part: str) -> str:
        try:
            template = _environment().from_string(str(parts.get(part) or ""))
            return " ".join(template.render({**figure.settings, "summary": summary}).split())
        except TemplateError as error:
            raise ValueError(f"the {part} of {name} in captions.yaml: {error}") from None

    remark_applies = summary is not None if is_of_study else figure.is_default
    text = f"{filled('caption')} {filled('remark') if remark_applies else ''}".strip()
    return Caption(filled("title") or name, text, filled("choices"))


def study_figures() -> set[str]:
    """The name of every figure that some kind of study has."""
    return set(_study_captions())


@cache
def _environment() -> Environment:
    # Jinja's usual mark for a comment, "{#", could begin a set in someone's plain caption.
    return Environment(undefined=StrictUndefined, finalize=in_words, comment_start_string="{{#")


@cache
def _captions() -> dict[str, dict[str, str]]:
    return yaml.safe_load((PACKAGE / "replication" / "captions.yaml").read_bytes())


@cache
def _study_captions() -> dict[str, dict[str, str]]:
    return yaml.safe_load((PACKAGE / "studies" / "pages" / "captions.yaml").read_bytes())
