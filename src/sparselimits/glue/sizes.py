"""The memory that a job declares, in megabytes. Each estimate lies above the peaks we measured."""

from collections.abc import Iterable
from math import prod
from pathlib import Path

from sparselimits.numerics.limits import MAX_SAMPLES
from sparselimits.numerics.montecarlo import MAX_BLOCKS

JOB_MEGABYTES = 1000  # what a job declares, unless its size calls for more

_BASE = 500  # for Python, its libraries, and the arrays of a batch
_PADDING = 24  # the most that a kernel adds to a row
_BYTES_PER_PIXEL = 25
_BYTES_PER_VALUE = 20  # a reader holds the values twice for a moment
_UNCOMPRESSED = (".csv", ".tsv", ".txt", ".dat", ".npy", ".wav")


def megabytes_holding(*numbers: int) -> int:
    """For a job that holds so many float64 numbers at once."""
    return max(JOB_MEGABYTES, _BASE + 8 * sum(numbers) // 10**6)


def numbers_in_shards(points: int, blocks: int = MAX_BLOCKS) -> int:
    """A point of a table has four numbers in each block, which are held twice for a moment."""
    return 2 * 4 * points * min(blocks, MAX_BLOCKS)


def numbers_in_search(N: int, M: int, K: int, signals: int = 1) -> int:
    """The atoms at each depth, a basis for the winners, and a few copies of frames and signals."""
    copies = 5
    return (N + 1) * ((K + copies) * (M + _PADDING) + (K + 2) * _PADDING + copies * signals)


def megabytes_for_images(shapes: Iterable[Iterable[int]]) -> int:
    """Images are decoded whole, one at a time."""
    return max(JOB_MEGABYTES, _BYTES_PER_PIXEL * max(map(prod, shapes)) // 10**6)


def megabytes_for_file(path: Path) -> int:
    """A value takes a byte of the file at least, unless the file may be compressed."""
    values = path.stat().st_size if path.suffix.lower() in _UNCOMPRESSED else MAX_SAMPLES
    return max(JOB_MEGABYTES, _BYTES_PER_VALUE * min(values, MAX_SAMPLES) // 10**6)
