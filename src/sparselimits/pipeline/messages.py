"""What a run says: a line for each job, and at the end where to look, or what failed."""

from logging import LogRecord
from pathlib import Path

_DROPPED_EVENTS = ("job_started", "job_finished", "progress", "resources_info", "run_info")
_LOGS = "results/logs/**/*.log"
_REPORTS = "results/logs/reports/**/*.log"  # A rule whose log is here has something to say.
_PAGES = ("figures/*.html", "figures/*/*/index.html")
_FIGURES = "figures/*/*.*"
_CRASH = "Fatal Python error"  # how Python's faulthandler begins its report
_LINES_OF_A_CRASH = 8  # enough to show the function that crashed and its nearest callers


def one_line_a_job(record: LogRecord) -> bool:
    """A logging filter. It keeps each job's message, and every warning and error whole."""
    event = getattr(record, "event", None)
    if event == "job_info":
        record.event, record.msg, record.args = None, getattr(record, "rule_msg", None), ()
        return bool(record.msg)
    return event not in _DROPPED_EVENTS and record.msg != "Select jobs to execute..."


class Epilogue:
    """Reports on the files that were written after `begin` was called.

    It compares each file's date with that file's own earlier date, and never with this machine's
    clock, because a file server has a clock of its own.
    """

    def __init__(self) -> None:
        self._before: dict[Path, int] = {}

    def begin(self) -> None:
        self._before = _dates(_LOGS, *_PAGES, _FIGURES)

    def what_was_found(self) -> str:
        """What this run's jobs have to say, and where to look for the rest."""
        lines = [log.read_text(encoding="utf-8") for log in self._written(_REPORTS)]
        folders = dict.fromkeys(path.parent for path in self._written(_FIGURES))
        places = [*self._written(*_PAGES), *folders]
        ending = "\n  ".join(["Done. Look in:", *map(str, places)]) if places else "Done."
        return "\n".join(["", *lines, ending, ""])

    def what_failed(self) -> str:
        """The cause of each failure, which Snakemake's long report leaves in the job's log."""
        causes: dict[str, Path] = {}
        for log in self._written(_LOGS):
            text = log.read_text(errors="replace").strip()
            if _CRASH in text:
                report = text[text.index(_CRASH) :].splitlines()[:_LINES_OF_A_CRASH]
                text = "\n".join(["Error: the job crashed in compiled code.", *report])
            if "Error" in text:
                # The shards of one simulation tend to fail alike, and one of them is enough.
                causes.setdefault(text, log)
        return "".join(f"\nFrom {log}:\n{text}\n" for text, log in causes.items())

    def _written(self, *patterns: str) -> list[Path]:
        return [path for path, date in _dates(*patterns).items() if date != self._before.get(path)]


def _dates(*patterns: str) -> dict[Path, int]:
    paths = (path for pattern in patterns for path in sorted(Path().glob(pattern)))
    return {path: path.stat().st_mtime_ns for path in paths}
