"""What the pages share: the templates, and files embedded so that a page can be mailed alone."""

import base64
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from sparselimits.pipeline.ledger.rounding import number, with_error
from sparselimits.pipeline.page.captions import Caption
from sparselimits.pipeline.page.notation import block_yaml, flow_yaml, tidy, typeset
from sparselimits.pipeline.page.provenance import versions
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

    name: str
    png: Path
    downloads: list[Path]  # Its PDF, its table and any other form that it has.
    text: Markup | None  # shown in place of the picture
    caption: Caption
    command: str  # The shell command that builds its PDF again.
    built: ShownFigure

    @property
    def group(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def label(self) -> str:
        """Its name in the contents: "Figure 3.1" for fig3_1, or else the file's name."""
        numbered = re.fullmatch(r"(fig|table)(\d[\d_]*)", self.png.stem)
        if not numbered:
            return self.png.stem
        return f"{'Figure' if numbered[1] == 'fig' else 'Table'} {numbered[2].replace('_', '.')}"


def fill(template: str, **values: object) -> str:
    """Render a template of workflow/resources or of the package. Values are escaped, and stay text.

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
    environment.globals["versions"] = versions
    return environment.get_template(template).render(**values)


def figures_among(
    files: list[Path],
    folder: Path,
    run: RunDescription,
    captions: Mapping[str, Caption],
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
    captions
        The caption of each, by its name.
    """
    figures = []
    for png in (path for path in files if path.suffix == ".png"):
        name = png.with_suffix("").relative_to(folder).as_posix()
        downloads = [path for path in files if path != png and path.with_suffix(".png") == png]
        built = run.figures[name]
        command = run.command(built, png.with_suffix(".pdf"))
        as_text = png.with_suffix(".html")
        text = Markup(as_text.read_text(encoding="utf-8")) if as_text in files else None
        figures.append(PageFigure(name, png, downloads, text, captions[name], command, built))
    return figures


def _embedded(path: Path) -> str:
    """A URL that holds the whole file."""
    media_type = _MEDIA_TYPES.get(path.suffix, "text/plain;charset=utf-8")
    return f"data:{media_type};base64,{base64.b64encode(path.read_bytes()).decode()}"
