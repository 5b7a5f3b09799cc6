"""What the pages share: the templates, and files embedded so that a page can be mailed alone."""

import base64
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sparselimits.pipeline.ledger.rounding import number, with_error
from sparselimits.pipeline.page.captions import Caption, caption_of
from sparselimits.pipeline.page.notation import block_yaml, flow_yaml, tidy, typeset
from sparselimits.pipeline.page.run import RunDescription, ShownFigure
from sparselimits.pipeline.storage.locations import PACKAGE, RESOURCES

_MEDIA_TYPES = {
    ".png": "image/png",
    ".pdf": "application/pdf",
    ".csv": "text/csv;charset=utf-8",
    ".json": "application/json",
}


class PageFigure(NamedTuple):
    """A figure as the macro `show` of base.html takes it."""

    name: str  # Its full name, such as paper/fig1.
    png: Path
    downloads: list[Path]  # Its PDF, its table and any other form that it has.
    caption: Caption
    command: str  # The shell command that builds its PDF again.
    built: ShownFigure

    @property
    def label(self) -> str:
        """Its name in the contents: "Figure 3.1" for thesis/fig3_1, or else the file's name."""
        numbered = re.fullmatch(r"(fig|table)(\d[\d_]*)", self.png.stem)
        if not numbered:
            return self.png.stem
        return f"{'Figure' if numbered[1] == 'fig' else 'Table'} {numbered[2].replace('_', '.')}"


def fill(template: str, **values: object) -> str:
    """Render a template of workflow/resources. Values are escaped, so a user's text stays text.

    A template that extends base.html needs the value `run`, which is a `RunDescription`.
    """
    environment = Environment(
        loader=FileSystemLoader([RESOURCES, PACKAGE]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"embedded": _embedded, "yaml": block_yaml, "flow_yaml": flow_yaml}
    environment.filters |= {"number": number, "with_error": with_error}
    environment.filters |= {"tidy": tidy, "typeset": typeset}
    return environment.get_template(template).render(**values)


def figures_among(
    files: list[Path],
    folder: Path,
    run: RunDescription,
    summary: Mapping[str, object] | None = None,
) -> list[PageFigure]:
    """One figure for each PNG among the files.

    Parameters
    ----------
    files
        The files of the page, with their paths as Snakemake names them.
    folder
        The folder `figures`. A figure's name is its path from there, without the suffix.
    run
        The run, which must describe each of these figures.
    summary
        The content of summary.json, if the figures belong to a study.
    """
    figures = []
    for png in (path for path in files if path.suffix == ".png"):
        name = png.with_suffix("").relative_to(folder).as_posix()
        downloads = [path for path in files if path != png and path.with_suffix(".png") == png]
        built = run.figures[name]
        command = run.command(built, png.with_suffix(".pdf"))
        caption = caption_of(name, built, summary)
        figures.append(PageFigure(name, png, downloads, caption, command, built))
    return figures


def _embedded(path: Path) -> str:
    """A URL that holds the whole file."""
    media_type = _MEDIA_TYPES.get(path.suffix, "text/plain;charset=utf-8")
    return f"data:{media_type};base64,{base64.b64encode(path.read_bytes()).decode()}"
