"""Draw all of a study's figures. Importing matplotlib takes longer than drawing one."""

from pathlib import Path

from sparselimits.pipeline.plots.render import draw, save
from sparselimits.pipeline.steps import PICTURES, publishing, remove_outdated
from sparselimits.pipeline.storage.tables import read_table


def main(plots: list[str], style: list[str] | None, tables: list[Path], pictures: Path) -> None:
    """Write a PNG and a PDF of each table to the folder `pictures`."""
    for plot, table in zip(plots, tables, strict=True):
        with publishing([pictures / f"{table.stem}.{it}" for it in ("png", "pdf")]) as drafts:
            save(draw(plot, read_table(table), style), drafts)
            remove_outdated(table, PICTURES)
