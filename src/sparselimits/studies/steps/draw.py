"""Draw all of a study's figures. Importing matplotlib takes longer than drawing one."""

from pathlib import Path

from sparselimits.pipeline.plots.render import draw, save
from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.tables import read_table


def main(plots: dict[str, str], style: list[str] | None, answer: Path, pictures: Path) -> None:
    """`plots` has each figure's module. Its table is in `answer`, and it goes to `pictures`."""
    files = [pictures / f"{name}.{suffix}" for name in plots for suffix in ("png", "pdf")]
    with publishing(files) as drafts:
        for (name, plot), png, pdf in zip(plots.items(), drafts[::2], drafts[1::2], strict=True):
            save(draw(plot, read_table(answer / f"{name}.csv"), style), [png, pdf])
