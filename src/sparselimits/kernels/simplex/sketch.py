"""Estimates of the lengths of the rows of the tableau T, which `leaving_row` needs at every pivot.

Reading all of T to get them would cost as much as the pivot. So we keep a *count sketch*: each row
is folded into BUCKETS sums, with entry j going into sum j mod BUCKETS with a random sign. Folding
keeps the squared length on average. It is also linear, so each update of T can be applied to the
sums instead. Errors in the estimates can cost extra pivots, but cannot change the optimum.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sparselimits.kernels.jit import inline, inner
from sparselimits.kernels.vectors import WIDTH, aligned_zeros, doubles, load, singles, store
from sparselimits.numerics.arrays import Floats

BUCKETS = 16  # Twice as many would cost more time than the pivots that they save.
_PERIOD = 1024  # The signs repeat after this many columns.
# The seed is fixed, so that a solve always gives the same result.
_SIGNS = np.random.default_rng(0).choice([-1.0, 1.0], _PERIOD)


class Sketch(NamedTuple):
    sums: NDArray[np.float32]  # BUCKETS × m: column i is row i of T, folded
    folded: NDArray[np.float32]  # BUCKETS: room to fold one more row
    lengths: Floats  # m: the estimates of the squared lengths


@inline
def zeros(m: int) -> Sketch:
    sums = aligned_zeros(np.float32, BUCKETS + 1, m)
    return Sketch(sums, sums[BUCKETS], aligned_zeros(np.float64, m))


@inner
def set_row(sketch: Sketch, i: int, row: Floats, width: int) -> None:
    """Make the sketch of row i of T from its `width` entries in `row`."""
    _fold(row, width, sketch.folded)
    length = 0.0
    for bucket in range(BUCKETS):
        sketch.sums[bucket, i] = sketch.folded[bucket]
        length += sketch.folded[bucket] * sketch.folded[bucket]
    sketch.lengths[i] = length


@inline
def clear_row(sketch: Sketch, i: int) -> None:
    for bucket in range(BUCKETS):
        sketch.sums[bucket, i] = 0.0


@inner
def add_column(sketch: Sketch, j: int, column: Floats, factor: float, height: int) -> None:
    """Apply `T[:, j] += factor * column` to the sums. Only `subtract_outer` renews the lengths."""
    sums, factor = sketch.sums[j % BUCKETS], factor * _SIGNS[j % _PERIOD]
    for c in range(0, height, WIDTH):
        store(sums, c, load(sums, c) + singles(factor * load(column, c)))


@inner
def subtract_outer(sketch: Sketch, column: Floats, row: Floats, height: int, width: int) -> None:
    """Apply `T -= column ⊗ row` to the sums, and renew the lengths."""
    sums, folded, lengths = sketch
    _fold(row, width, folded)
    for c in range(0, height, WIDTH):
        factors, squares = singles(load(column, c)), singles(0)
        for bucket in range(0, BUCKETS, 2):  # in pairs, to halve the chain of additions
            even = load(sums, bucket, c) - folded[bucket] * factors
            odd = load(sums, bucket + 1, c) - folded[bucket + 1] * factors
            store(sums, bucket, c, even)
            store(sums, bucket + 1, c, odd)
            squares += even * even + odd * odd
        store(lengths, c, squares)


@inner
def _fold(row: Floats, width: int, folded: NDArray[np.float32]) -> None:
    """Add each entry j of `row[:width]`, with its sign, into `folded[j % BUCKETS]`, from zero."""
    for bucket in range(0, BUCKETS, WIDTH):
        sums = doubles(0)
        for c in range(bucket, width, BUCKETS):
            sums += load(_SIGNS, c % _PERIOD) * load(row, c)
        store(folded, bucket, sums)
