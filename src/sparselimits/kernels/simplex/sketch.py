"""Estimates of the lengths of T's rows, for pricing, without reading T.

This is a count sketch: each row is folded into a few sums, entry j going with a random sign into
sum j mod BUCKETS. That keeps the squared length on average, and is linear, so it follows T's
updates. Its errors can lengthen the path to the answer, but cannot change the answer.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sparselimits.kernels.jit import inline, inner
from sparselimits.kernels.vectors import WIDTH, aligned_zeros, doubles, load, singles, store
from sparselimits.numerics.arrays import Floats

BUCKETS = 16  # twice as many save fewer pivots than they cost
_PERIOD = 1024
_SIGNS = np.random.default_rng(0).choice([-1.0, 1.0], _PERIOD)  # fixed, so that a solve repeats


class Sketch(NamedTuple):
    sums: NDArray[np.float32]  # BUCKETS × m: the folded rows, side by side
    folded: NDArray[np.float32]  # room for one more
    lengths: Floats  # squared


@inline
def zeros(m: int) -> Sketch:
    sums = aligned_zeros(np.float32, BUCKETS + 1, m)
    return Sketch(sums, sums[BUCKETS], aligned_zeros(np.float64, m))


@inner
def set_row(sketch: Sketch, i: int, row: Floats, width: int) -> None:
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
    """Follow T[:, j] += factor · column. The lengths wait for `subtract_outer`."""
    sums, factor = sketch.sums[j % BUCKETS], factor * _SIGNS[j % _PERIOD]
    for c in range(0, height, WIDTH):
        store(sums, c, load(sums, c) + singles(factor * load(column, c)))


@inner
def subtract_outer(sketch: Sketch, column: Floats, row: Floats, height: int, width: int) -> None:
    """Follow T −= column ⊗ row."""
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
    for bucket in range(0, BUCKETS, WIDTH):
        sums = doubles(0)
        for c in range(bucket, width, BUCKETS):
            sums += load(_SIGNS, c % _PERIOD) * load(row, c)
        store(folded, bucket, sums)
