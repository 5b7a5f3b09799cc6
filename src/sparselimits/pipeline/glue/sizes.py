"""The parts from which memory estimates are made. Each estimate lies above the measured peaks."""

from collections.abc import Iterable
from math import prod
from pathlib import Path

from sparselimits.numerics.limits import MAX_SAMPLES
from sparselimits.pipeline.montecarlo import MAX_BLOCKS

JOB_MEGABYTES = 1000  # what a job declares, unless its size calls for more

_BASE = 500  # for Python, its libraries, and the arrays of a batch
_PADDING = 24  # the most that a kernel adds to a row
_BYTES_PER_PIXEL = 25
_BYTES_PER_VALUE = 20  # a reader holds the values twice for a moment
_UNCOMPRESSED = (".csv", ".tsv", ".txt", ".dat", ".npy", ".wav", ".aiff", ".edf", ".bdf")


def megabytes_holding(*numbers: int) -> int:
    """The memory of a job that holds so many float64 numbers at once."""
    return max(JOB_MEGABYTES, _BASE + 8 * sum(numbers) // 10**6)


def numbers_in_shards(points: int, blocks: int = MAX_BLOCKS) -> int:
    """The numbers held while a table of so many points is simulated or merged.

    Each block of trials keeps four numbers for each point, and all are copied once to be stacked.
    """
    return 2 * 4 * points * min(blocks, MAX_BLOCKS)


def numbers_in_search(N: int, M: int, K: int, signals: int = 1) -> int:
    """The numbers held by a search for the best K of M atoms in N dimensions.

    The search keeps the atoms once for each of its K depths, a basis for the best subset, and a few
    copies of the frame and of the signals.
    """
    copies = 5
    return (N + 1) * ((K + copies) * (M + _PADDING) + (K + 2) * _PADDING + copies * signals)


def megabytes_for_images(shapes: Iterable[Iterable[int]]) -> int:
    """The memory for reading images of these shapes, which are decoded whole and one at a time."""
    return max(JOB_MEGABYTES, _BYTES_PER_PIXEL * max(map(prod, shapes)) // 10**6)


def megabytes_for_file(path: Path) -> int:
    """The memory for reading a file of samples.

    An uncompressed file holds at most one value in each byte. Any other may hold up to the limit.
    """
    values = path.stat().st_size if path.suffix.lower() in _UNCOMPRESSED else MAX_SAMPLES
    return max(JOB_MEGABYTES, _BYTES_PER_VALUE * min(values, MAX_SAMPLES) // 10**6)
