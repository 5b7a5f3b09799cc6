"""What a page knows about the run that built it.

`describe.py` fills these models from the settings while Snakemake plans the run. They are in the
page's recipe, so a change to any of them rewrites the page.
"""

import shlex
from pathlib import Path
from typing import Literal

from pydantic import JsonValue

from sparselimits.pipeline.settings.fields import Section


class Change(Section):
    """A setting whose value in this run is not the expected one."""

    key: str
    used: JsonValue
    expected: JsonValue  # the document's value if it states one, and else the default run's
    is_published: bool


class ShownFigure(Section):
    """How one figure was built."""

    # Trials are already multiplied by `effort`.
    settings: dict[str, JsonValue] = {}  # noqa: RUF012 (pydantic copies a default)
    changes: tuple[Change, ...] = ()
    # Whether it is the figure of the committed default run, about which a caption may remark.
    is_default: bool = False
    # The KEY=VALUE words that `--config` needs to build it again.
    config: tuple[str, ...] = ()
    # The files that compute and draw it, from the top of the repository.
    sources: tuple[str, ...] = ()

    @property
    def published_changes(self) -> list[Change]:
        return [change for change in self.changes if change.is_published]

    @property
    def other_changes(self) -> list[Change]:
        return [change for change in self.changes if not change.is_published]


class RunDescription(Section):
    """The run, with the figures that one page shows."""

    package: str  # the project's, which has the captions
    seed: int
    effort: float
    libraries: tuple[str, ...]  # whose versions the page gives
    program: Literal["snakemake", "sparselimits"] = "snakemake"
    # Whether another workflow uses ours as a module, and so supplies the settings itself.
    in_module: bool = False
    figures: dict[str, ShownFigure] = {}  # noqa: RUF012 (by name)
    pages: tuple[str, ...] = ()  # folders under figures/ that have a page of their own

    @property
    def is_draft(self) -> bool:
        return self.effort < 1

    def command(self, figure: ShownFigure, target: Path) -> str:
        """The shell command that builds `target`, a file of this figure, as this run built it."""
        options = ["--config", *figure.config] if figure.config and not self.in_module else []
        return shlex.join([self.program, target.as_posix(), "--cores", "8", *options])
