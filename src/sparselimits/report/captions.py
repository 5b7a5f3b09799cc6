"""The captions, which the pages and Snakemake's report share."""

from functools import cache

import yaml

from sparselimits.storage.locations import RESOURCES


def caption(figure: str) -> dict[str, str]:
    """The `title`, `caption` and `choices` of a figure such as paper/fig1."""
    if figure.startswith("studies/"):
        figure = "studies/" + figure.rpartition("/")[2]
    return _captions()[figure]


def study_figures() -> set[str]:
    """The name of every figure that some kind of study has."""
    return {name.removeprefix("studies/") for name in _captions() if name.startswith("studies/")}


@cache
def _captions() -> dict[str, dict[str, str]]:
    return yaml.safe_load((RESOURCES / "captions.yaml").read_bytes())
