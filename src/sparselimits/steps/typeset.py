"""Write the paper's Table 1 as Markdown and as LaTeX."""

from pathlib import Path

from sparselimits.plots import table1_text
from sparselimits.steps import publishing
from sparselimits.storage.tables import read_table


def main(table: Path, markdown: Path, latex: Path) -> None:
    rows = read_table(table)
    with publishing([markdown, latex]) as drafts:
        for draft, write in zip(drafts, (table1_text.markdown, table1_text.latex), strict=True):
            draft.write_text(write(rows), encoding="utf-8")
