"""A matrix whose rank-one updates are collected, and then applied together.

Applied alone, an update reads and writes the whole matrix for a single multiplication of each
entry. A batch of updates is a matrix product, which reads and writes it once for them all. In the
meantime a pivot needs only one row and one column, and those are corrected as they are read.

Only the leading `height` × `width` block is in use, and whatever pads it to whole vectors is 0.
"""

from typing import NamedTuple

import numpy as np

from sparselimits.kernels.jit import allocating, inline, inner
from sparselimits.kernels.products import TILE, subtract_product
from sparselimits.kernels.vectors import WIDTH, aligned_zeros, load, store
from sparselimits.numerics.arrays import Floats, Integers


class Delayed(NamedTuple):
    """The matrix `entries` − Σ left[k] ⊗ right[k], over the first `waiting[0]` updates."""

    entries: Floats  # height × width
    left: Floats  # batch × height
    right: Floats  # batch × width
    waiting: Integers  # an array of one entry, as a tuple cannot change


@allocating
def zeros(height: int, width: int) -> Delayed:
    # A longer queue saves passes over the matrix, but makes each row and column slower to read.
    size = height * width if height > 64 and width > 64 else 0
    batch = 8 if size < 200_000 else 16 if size < 1_000_000 else 32
    return Delayed(
        aligned_zeros(np.float64, height + TILE, width),
        aligned_zeros(np.float64, batch, height),
        aligned_zeros(np.float64, batch, width),
        aligned_zeros(np.int64, 1),
    )


@inline
def clear(matrix: Delayed, height: int, width: int) -> None:
    """Set the leading `height` × `width` block to zero, and drop the queued updates."""
    for i in range(height):
        clear_row(matrix, i, width)
    matrix.waiting[0] = 0


@inner
def read_row(matrix: Delayed, i: int, width: int, row: Floats) -> None:
    """Write row i, with the queued updates applied, into `row[:width]`."""
    entries, left, right, waiting = matrix
    for c in range(0, width, WIDTH):
        part = load(entries, i, c)
        for k in range(waiting[0]):
            part -= left[k, i] * load(right, k, c)
        store(row, c, part)


@inner
def clear_row(matrix: Delayed, i: int, width: int) -> None:
    """Set row i to zero, both in the stored entries and in the queued updates."""
    for c in range(0, width, WIDTH):
        store(matrix.entries, i, c, 0.0)
    for k in range(matrix.waiting[0]):
        matrix.left[k, i] = 0.0


@inner
def take_column(matrix: Delayed, j: int, height: int, column: Floats) -> None:
    """Write column j into `column[:height]`, and set that column of the matrix to zero."""
    entries, left, right, waiting = matrix
    if height % WIDTH:
        store(column, height & -WIDTH, 0.0)
    for i in range(height):
        column[i], entries[i, j] = entries[i, j], 0.0
    for c in range(0, height, WIDTH):
        part = load(column, c)
        for k in range(waiting[0]):
            part -= right[k, j] * load(left, k, c)
        store(column, c, part)
    for k in range(waiting[0]):
        right[k, j] = 0.0


@inner
def move_column(matrix: Delayed, source: int, target: int, height: int, column: Floats) -> None:
    """Move column `source` to `target`, and also copy it into `column[:height]`.

    Column `target` must already be zero, as `take_column` leaves it, or be `source` itself.
    """
    take_column(matrix, source, height, column)
    for i in range(height):
        matrix.entries[i, target] = column[i]


@inner
def subtract_outer(matrix: Delayed, column: Floats, row: Floats, height: int, width: int) -> None:
    """Queue the update `matrix -= column ⊗ row`, and apply the queue if it is full."""
    k = matrix.waiting[0]
    for c in range(0, height, WIDTH):
        store(matrix.left, k, c, load(column, c))
    for c in range(0, width, WIDTH):
        store(matrix.right, k, c, load(row, c))
    matrix.waiting[0] = k + 1
    if k + 1 == len(matrix.left):
        catch_up(matrix, height, width)


@inline
def catch_up(matrix: Delayed, height: int, width: int) -> None:
    """Apply the queued updates to the stored entries, and empty the queue."""
    subtract_product(matrix.entries, matrix.left, matrix.right, matrix.waiting[0], height, width)
    matrix.waiting[0] = 0
