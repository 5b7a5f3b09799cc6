"""Write the paper's Table 1 as Markdown and as LaTeX."""

from pathlib import Path

from sparselimits.plots.paper import table1
from sparselimits.steps import publishing
from sparselimits.storage.tables import read_table


def main(table: Path, markdown: Path, latex: Path) -> None:
    rows = read_table(table)
    with publishing([markdown, latex]) as drafts:
        for draft, write in zip(drafts, (table1.markdown, table1.latex), strict=True):
            draft.write_text(write(rows), encoding="utf-8")
