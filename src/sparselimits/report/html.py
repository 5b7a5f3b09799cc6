"""What the pages share: the templates, and files embedded so that a page can be mailed alone."""

import base64
from pathlib import Path

import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sparselimits.report.captions import caption
from sparselimits.report.notation import number, typeset, with_error
from sparselimits.storage.locations import RESOURCES

_TYPES = {
    ".png": "image/png",
    ".pdf": "application/pdf",
    ".csv": "text/csv;charset=utf-8",
    ".json": "application/json",
}


def fill(template: str, **values: object) -> str:
    """Every value is escaped, so that a user's text stays text."""
    environment = Environment(
        loader=FileSystemLoader(RESOURCES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"embedded": _embedded, "yaml": _yaml}
    environment.filters |= {"number": number, "typeset": typeset, "with_error": with_error}
    return environment.get_template(template).render(**values)


def figures_among(files: list[Path], folder: Path) -> list[dict[str, object]]:
    """For each PNG: its name under `folder`, its captions, and its other forms to download."""
    figures = []
    for png in (path for path in files if path.suffix == ".png"):
        name = png.with_suffix("").relative_to(folder).as_posix()
        others = [path for path in files if path != png and path.with_suffix(".png") == png]
        figures.append({"name": name, "png": png, "downloads": others, **caption(name)})
    return figures


def _embedded(path: Path) -> str:
    kind = _TYPES.get(path.suffix, "text/plain;charset=utf-8")
    return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"


def _yaml(settings: object) -> str:
    def tidy(value: object) -> object:
        if isinstance(value, dict):
            return {key: tidy(each) for key, each in value.items() if each is not None}
        if isinstance(value, list):
            return [tidy(each) for each in value]
        return int(value) if isinstance(value, float) and value.is_integer() else value

    return yaml.safe_dump(
        tidy(settings), default_flow_style=None, allow_unicode=True, width=200
    ).strip()
