"""figures/index.html: the conclusion, what fails, and then each figure with its claims."""

from pathlib import Path

from sparselimits.pipeline.ledger.judging import judgement
from sparselimits.pipeline.ledger.verdicts import FEWEST_TRIALS, STANDARD_ERRORS
from sparselimits.pipeline.page.captions import caption_of
from sparselimits.pipeline.page.findings import conclusion, read_findings
from sparselimits.pipeline.page.html import figures_among, fill
from sparselimits.pipeline.page.run import RunDescription
from sparselimits.pipeline.storage.locations import PACKAGE, folder_of


def render_page(run: RunDescription, folder: Path, files: list[Path]) -> str:
    """The main page, as HTML. An index.html in the project's package may extend the general one.

    Parameters
    ----------
    run
        The run, which describes every figure among the files.
    folder
        The folder `figures`, which holds claims.csv.
    files
        All that the page embeds. Those directly in `folder` are offered beside the verdicts.
    """
    findings = read_findings(folder / "claims.csv")
    of_documents = [finding for finding in findings if not finding.is_users]
    captions = {name: caption_of(run.package, name, built) for name, built in run.figures.items()}
    own = folder_of(run.package) / "index.html"
    return fill(
        own.relative_to(PACKAGE).as_posix() if own.exists() else "index.html",
        run=run,
        claims=of_documents,
        users_claims=[finding for finding in findings if finding.is_users],
        by_id={finding.id: finding for finding in of_documents},
        conclusion=conclusion(run, of_documents),
        judgement=judgement(map(dict, of_documents)),
        standard_errors=STANDARD_ERRORS,
        fewest_trials=FEWEST_TRIALS,
        figures=figures_among(files, folder, run, captions),
        ledgers=[path for path in files if path.parent == folder],
    )
