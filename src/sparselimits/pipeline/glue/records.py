"""A file that changes whenever Snakemake's records of earlier jobs cannot be trusted.

Snakemake sees a change of `params` only by comparing them with its record of the job that made the
output. Where it has no record, it calls the output up to date, whatever the settings were. So the
rules take this marker file as an input, and run again when it is rewritten. Rules whose outputs
have a digest in their path do not need it, because other settings give them another path.
"""

from functools import cache
from pathlib import Path
from uuid import uuid4

from sparselimits.pipeline.storage.digests import digest

# The file lies among the records, so that it is deleted with them.
_MARKER = Path(".snakemake/metadata/kept-since")


@cache
def records_marker(backend: str, database: str | None, is_recording: bool) -> Path:
    """Return the marker's path, after rewriting the file if the records may be out of date.

    They are up to date only if this run and the last one both keep records, in the same store.
    The arguments stand for Snakemake's --persistence-backend, --persistence-backend-db-url and the
    absence of --drop-metadata.
    """
    # The address of a database may hold a password, so only its digest is written.
    store = digest(backend, database) if is_recording else "none"
    last_store = _MARKER.read_text().partition(" ")[0] if _MARKER.exists() else None
    if store != last_store or not is_recording:
        _MARKER.parent.mkdir(parents=True, exist_ok=True)
        # Snakemake takes records that lack this folder beside them for those of an old version.
        _MARKER.parent.with_name("incomplete").mkdir(exist_ok=True)
        # Snakemake ignores a newer input whose content it has seen before, so this must be unique.
        _MARKER.write_text(f"{store} {uuid4()}\n")
    return _MARKER
