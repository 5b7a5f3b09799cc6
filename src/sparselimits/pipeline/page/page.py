"""figures/index.html: the conclusion, what fails, and then each figure with its claims."""

from pathlib import Path
from typing import NamedTuple

from sparselimits.pipeline.ledger.verdicts import FEWEST_TRIALS, STANDARD_ERRORS
from sparselimits.pipeline.page.findings import conclusion, read_findings
from sparselimits.pipeline.page.html import figures_among, fill
from sparselimits.pipeline.page.run import RunDescription


class TableColumn(NamedTuple):
    """A column of the paper's Table 1."""

    moments: str
    result: str
    verdict: str
    examples: list[str]


def render_page(run: RunDescription, folder: Path, files: list[Path]) -> str:
    """The main page, as HTML.

    Parameters
    ----------
    run
        The run, which describes every figure among the files.
    folder
        The folder `figures`, which holds claims.csv and paper/table1.md.
    files
        All that the page embeds. Those directly in `folder` are offered beside the verdicts.
    """
    findings = read_findings(folder / "claims.csv")
    of_documents = [finding for finding in findings if not finding.is_users]
    return fill(
        "index.html",
        run=run,
        claims=of_documents,
        users_claims=[finding for finding in findings if finding.is_users],
        by_id={finding.id: finding for finding in of_documents},
        conclusion=conclusion(run, of_documents),
        standard_errors=STANDARD_ERRORS,
        fewest_trials=FEWEST_TRIALS,
        figures=figures_among(files, folder, run),
        table1=_regimes(folder / "paper" / "table1.md"),
        ledgers=[path for path in files if path.parent == folder],
    )


def _regimes(table1: Path) -> list[TableColumn]:
    """Read Table 1 from its Markdown, so that the page can show it as text."""
    heading, _rule, *body = table1.read_text(encoding="utf-8").splitlines()
    # A line is "| heading | cell | cell | cell |", and only its cells are kept.
    rows = [line[2:-2].split(" | ")[1:] for line in (heading, *body)]
    return [
        TableColumn(moments, result, verdict, [example for example in examples if example])
        for moments, result, verdict, *examples in zip(*rows, strict=True)
    ]
