"""Draw a figure from its table, and save it in the format of each file's suffix."""

from pathlib import Path

from sparselimits.pipeline.plots.render import draw, save
from sparselimits.pipeline.steps import PICTURES, publishing, remove_outdated
from sparselimits.pipeline.storage.tables import read_table


def main(plot: str, style: list[str] | None, table: list[Path], files: list[Path]) -> None:
    """`table` holds one path, or none for a diagram."""
    with publishing(files) as drafts:
        save(draw(plot, read_table(table[0]) if table else None, style), drafts)
        if files[0].suffix == ".png":  # Any other format that is wanted is drawn after this one.
            remove_outdated(files[0], PICTURES)
