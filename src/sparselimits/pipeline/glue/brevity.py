"""A plain log of one line a job, where Snakemake's has seven."""

from logging import LogRecord

_DROPPED_EVENTS = ("job_started", "job_finished", "progress", "resources_info", "run_info")


def one_line_a_job(record: LogRecord) -> bool:
    """A logging filter. It keeps each job's message, and every warning and error whole."""
    event = getattr(record, "event", None)
    if event == "job_info":
        record.event, record.msg, record.args = None, getattr(record, "rule_msg", None), ()
        return bool(record.msg)
    return event not in _DROPPED_EVENTS and record.msg != "Select jobs to execute..."
