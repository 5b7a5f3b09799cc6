"""The last lines of a run: the studies' answers and where to look, or what went wrong."""

import json
from collections.abc import Iterable
from pathlib import Path

_PLACES = (
    "figures/index.html",
    "figures/studies/*/index.html",
    "figures/paper",
    "figures/thesis",
    "figures/extensions",
    "results/packings/angles.csv",
)


def answers(started: float) -> str:
    """The headline of each study whose page this run wrote."""
    folders = [page.parent for page in _since(started, ["figures/studies/*/index.html"])]
    summaries = {each.name: json.loads((each / "summary.json").read_bytes()) for each in folders}
    return "".join(f"\n{name}: {summary['headline']}\n" for name, summary in summaries.items())


def where_to_look(started: float) -> str:
    places = _since(started, _PLACES)
    return "\n  ".join(["\nDone. Look in:", *map(str, places)]) if places else "\nDone."


def what_failed(started: float) -> str:
    """Snakemake's report of a failure is long, and leaves the cause in a log."""
    logs = _since(started, ["results/logs/**/*.log"])
    texts = (log.read_text(errors="replace").strip() for log in logs)
    return "".join(dict.fromkeys(f"\n{text}\n" for text in texts if "Error" in text))


def _since(started: float, patterns: Iterable[str]) -> list[Path]:
    paths = (path for pattern in patterns for path in sorted(Path().glob(pattern)))
    return [path for path in paths if path.stat().st_mtime >= started]
