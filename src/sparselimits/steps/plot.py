"""Draw a figure from its table, and save it in the format of each file's suffix."""

from pathlib import Path

from sparselimits.plots.render import draw, save
from sparselimits.plots.sheets import style_sheets
from sparselimits.steps import publishing
from sparselimits.storage.tables import read_table


def main(plot: str, table: list[Path], style: list[str], effort: float, files: list[Path]) -> None:
    """A diagram has no table."""
    banner = f"Draft: effort = {effort:g} of the full number of trials" if effort < 1 else None
    figure = draw(plot, read_table(table[0]) if table else None, style, banner)
    with publishing(files, read=style_sheets(style)) as drafts:
        save(figure, drafts)
