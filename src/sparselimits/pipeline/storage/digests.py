"""Short names for content. Dates and permissions play no part, so a copy has the same digest."""

import hashlib
from pathlib import Path

_LENGTH = 12  # hexadecimal digits


def digest(*parts: object) -> str:
    """A digest of values whose `repr` is the same in every process."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:_LENGTH]


def file_digest(path: Path) -> str:
    """A digest of the file's bytes. A file that has gone has the digest "missing"."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:_LENGTH]
    except FileNotFoundError:
        return "missing"
