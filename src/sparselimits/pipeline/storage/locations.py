"""Where the workflow's files are: at the top of a clone, or bundled in an installed package."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2]
IN_CLONE = not (PACKAGE / "bundle").is_dir()
ROOT = PACKAGE.parents[1] if IN_CLONE else PACKAGE / "bundle"
RESOURCES = ROOT / "workflow" / "resources"
TABLES = ROOT / "figures" / "gallery" / "tables"  # the committed tables of the default run
SNAKEFILE = ROOT / "Snakefile"


def templates() -> list[Path]:
    """The templates and captions that the pages are made from."""
    suffixes = (".html", ".css", ".js", ".yaml")
    return sorted(
        path for path in (*RESOURCES.rglob("*"), *PACKAGE.rglob("*")) if path.suffix in suffixes
    )
