"""The memory that a job declares. It stands apart, so that a new estimate reruns nothing."""

from math import prod

from sparselimits.pipeline.experiment import Source, Work
from sparselimits.pipeline.montecarlo import MAX_BLOCKS
from sparselimits.pipeline.settings.fields import Grid

_USUAL, _LIBRARIES, _MOST_FOR_A_FILE = 1000, 500, 4000  # megabytes
# Each block of trials keeps four numbers for each of about two outcomes, which are copied once.
_BYTES_PER_POINT = MAX_BLOCKS * 4 * 2 * 2 * 8
_BYTES_PER_BYTE_READ = 20  # A byte may hold a value, which a reader holds twice for a moment.


def megabytes(work: Work, attempt: int) -> int:
    """A gigabyte, or more for a large file or table, and four times as much at each new attempt.

    A table is taken to have a point for each combination of the values in its lists and grids.
    """
    values = (each.points if isinstance(each, Grid) else each for _, each in work)
    points = prod(len(each) for each in values if isinstance(each, list))
    files = work.files() if isinstance(work, Source) else []
    largest = max((path.stat().st_size for path in files), default=0)
    for_file = min(_BYTES_PER_BYTE_READ * largest // 10**6, _MOST_FOR_A_FILE)
    needed = _LIBRARIES + _BYTES_PER_POINT * points // 10**6 + for_file
    return max(_USUAL, needed) * 4 ** (attempt - 1)
