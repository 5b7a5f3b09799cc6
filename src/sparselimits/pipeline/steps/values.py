"""Write figures/values.tex and figures/claims.tex."""

from importlib import import_module
from pathlib import Path

from sparselimits.pipeline.article.table import claims_tex
from sparselimits.pipeline.article.values import values_tex
from sparselimits.pipeline.page.findings import read_findings
from sparselimits.pipeline.page.run import RunDescription
from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.storage.tables import read_table


def main(run: RunDescription, labels: str | None, claims: Path, values: Path, table: Path) -> None:
    """The figures' tables lie in the folder of `claims`.

    `labels` names the project's module with the dictionary LABELS, if it has one. That gives a
    figure a function from its table to the numbers that stand on it, by name and as text.
    """
    with publishing([values, table]) as (values_draft, table_draft):
        numbers = {
            f"{figure}/{name}": text
            for figure, numbers_on in (import_module(labels).LABELS if labels else {}).items()
            if figure in run.figures
            for name, text in numbers_on(read_table(claims.parent / f"{figure}.csv")).items()
        }
        findings = read_findings(claims)
        values_draft.write_text(values_tex(run, findings, numbers), encoding="utf-8")
        table_draft.write_text(claims_tex(run, findings), encoding="utf-8")
