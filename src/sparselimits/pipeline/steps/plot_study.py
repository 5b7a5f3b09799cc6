"""Draw several of a study's figures, each from its own table."""

from pathlib import Path

from sparselimits.pipeline.plots.render import draw, save
from sparselimits.pipeline.plots.sheets import style_sheets
from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.tables import read_table


def main(plots: list[str], tables: list[Path], style: list[str], files: list[Path]) -> None:
    """Each of the `files` is a picture of the table that has the same name but for its suffix."""
    with publishing(files, read=lambda: style_sheets(style)) as drafts:
        draft_of = dict(zip(files, drafts, strict=True))
        for plot, table in zip(plots, tables, strict=True):
            pictures = [draft_of[file] for file in files if file.stem == table.stem]
            save(draw(plot, read_table(table), style), pictures)
