"""Draw a figure from its table, and save it in the format of each file's suffix."""

from pathlib import Path

from sparselimits.pipeline.plots.render import draw, save
from sparselimits.pipeline.plots.sheets import style_sheets
from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.tables import read_table


def main(plot: str, table: list[Path], style: list[str], files: list[Path]) -> None:
    """`table` holds one path, or none for a diagram."""
    with publishing(files, read=lambda: style_sheets(style)) as drafts:
        save(draw(plot, read_table(table[0]) if table else None, style), drafts)
