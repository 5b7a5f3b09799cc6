"""Write the paper's Table 1 as text, in the format of each file's suffix."""

import csv
from pathlib import Path

from sparselimits.pipeline.steps import publishing
from sparselimits.replication.plots import table1_text


def main(table: Path, files: list[Path]) -> None:
    with table.open(encoding="utf-8", newline="") as file:
        rows = [
            table1_text.ExamplePrior(int(row["column"]), row["example"], row["outcome"])
            for row in csv.DictReader(file)
        ]
    writers = {".md": table1_text.markdown, ".tex": table1_text.latex, ".html": table1_text.html}
    with publishing(files) as drafts:
        for draft in drafts:
            draft.write_text(writers[draft.suffix](rows), encoding="utf-8")
