"""Where the workflow's files are: at the top of a clone, or bundled in an installed package."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
IN_CLONE = not (PACKAGE / "bundle").is_dir()
ROOT = PACKAGE.parents[1] if IN_CLONE else PACKAGE / "bundle"
RESOURCES = ROOT / "workflow" / "resources"
TABLES = ROOT / "figures" / "gallery" / "tables"  # those of the default run, as committed
