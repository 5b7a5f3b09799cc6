"""Write the paper's Table 1 as Markdown and as LaTeX."""

import csv
from pathlib import Path

from sparselimits.pipeline.steps import publishing
from sparselimits.replication.plots import table1_text


def main(table: Path, markdown: Path, latex: Path) -> None:
    with table.open(encoding="utf-8", newline="") as file:
        rows = [
            table1_text.ExamplePrior(int(row["column"]), row["example"], row["outcome"])
            for row in csv.DictReader(file)
        ]
    with publishing([markdown, latex]) as drafts:
        for draft, write in zip(drafts, (table1_text.markdown, table1_text.latex), strict=True):
            draft.write_text(write(rows), encoding="utf-8")
