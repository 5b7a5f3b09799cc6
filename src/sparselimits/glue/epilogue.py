"""The last lines of a run: the studies' answers and where to look, or what went wrong."""

import json
import threading
from collections.abc import Iterable
from pathlib import Path

_REPORTS = ("results/logs/verify*.log", "results/logs/packings.log")
_PLACES = (
    "figures/index.html",
    "figures/studies/*/index.html",
    "figures/paper",
    "figures/thesis",
    "figures/extensions",
    "results/packings/angles.csv",
)


def what_was_found(started: float) -> str:
    """What this run's checks and studies have to say, and where to look for the rest."""
    lines = [log.read_text(encoding="utf-8") for log in _since(started, _REPORTS)]
    for page in _since(started, ["figures/studies/*/index.html"]):
        summary = json.loads(page.with_name("summary.json").read_bytes())
        lines.append(f"{page.parent.name}: {summary['headline']}\n")
    places = _since(started, _PLACES)
    ending = "\n  ".join(["Done. Look in:", *map(str, places)]) if places else "Done."
    return "\n".join(["", *lines, ending, ""])


def what_failed(started: float) -> str:
    """Snakemake's report of a failure is long, and leaves the cause in a log."""
    logs = _since(started, ["results/logs/**/*.log"])
    texts = (log.read_text(errors="replace").strip() for log in logs)
    return "".join(dict.fromkeys(f"\n{text}\n" for text in texts if "Error" in text))


def cancel_idle_timers() -> None:
    """Snakemake sets a timer to look for more jobs, and would wait a second for it at exit."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer) and "JobScheduler" in repr(thread.function):
            thread.cancel()


def _since(started: float, patterns: Iterable[str]) -> list[Path]:
    paths = (path for pattern in patterns for path in sorted(Path().glob(pattern)))
    return [path for path in paths if path.stat().st_mtime >= started]
