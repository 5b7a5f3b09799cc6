"""Where the workflow's files are: at the top of a clone, or bundled in an installed package."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2]
IN_CLONE = not (PACKAGE / "bundle").is_dir()
ROOT = PACKAGE.parents[1] if IN_CLONE else PACKAGE / "bundle"
RESOURCES = ROOT / "workflow" / "resources"
GALLERY = ROOT / "figures" / "gallery"  # the committed results of the default run
TABLES = GALLERY / "tables"
SNAKEFILE = ROOT / "Snakefile"


def folder_of(package: str) -> Path:
    return PACKAGE.joinpath(*package.split(".")[1:])


def templates(*folders: Path) -> list[Path]:
    """The general templates of the pages, and the templates and captions in these folders."""
    paths = (path for folder in (RESOURCES, *folders) for path in sorted(folder.glob("[!.]*")))
    return [path for path in paths if path.suffix in (".html", ".css", ".js", ".yaml")]
