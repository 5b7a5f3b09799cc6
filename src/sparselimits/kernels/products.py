"""Products of matrices and vectors, for kernels.

BLAS is no faster at the kernels' shapes, and would wake its threads for microseconds of work.
"""

from sparselimits.kernels.jit import inner
from sparselimits.kernels.vectors import WIDTH, doubles, load, store, total
from sparselimits.numerics.arrays import Floats

# A product works on this many rows at once, so that the processor has independent sums to do.
TILE = 4
_PANEL = 128  # This many columns of a product's right factor stay in the first-level cache.


@inner
def subtract_product(
    target: Floats, left: Floats, right: Floats, depth: int, height: int, width: int
) -> None:
    """`target[:height, :width] -= left[:depth, :height].T @ right[:depth, :width]`.

    `height` is rounded up to a multiple of TILE and `width` to whole vectors, so all three arrays
    must be padded that far.
    """
    for first in range(0, width, _PANEL):
        end = first + _PANEL if first + _PANEL < width else width
        for i in range(0, height, TILE):
            for c in range(first, end, WIDTH):
                t0, t1 = load(target, i, c), load(target, i + 1, c)
                t2, t3 = load(target, i + 2, c), load(target, i + 3, c)
                for k in range(depth):
                    part = load(right, k, c)
                    t0 -= left[k, i] * part
                    t1 -= left[k, i + 1] * part
                    t2 -= left[k, i + 2] * part
                    t3 -= left[k, i + 3] * part
                store(target, i, c, t0)
                store(target, i + 1, c, t1)
                store(target, i + 2, c, t2)
                store(target, i + 3, c, t3)


@inner
def dot(a: Floats, b: Floats, count: int) -> float:
    """Return the inner product of two padded vectors with `count` entries."""
    products = doubles(0)
    for c in range(0, count, WIDTH):
        products += load(a, c) * load(b, c)
    return total(products)


@inner
def add_rows(target: Floats, table: Floats, factors: Floats, height: int, width: int) -> None:
    """target += factors[:height] @ table[:height, :width], four rows at a time."""
    for i in range(0, height & -4, 4):
        f0, f1, f2, f3 = factors[i], factors[i + 1], factors[i + 2], factors[i + 3]
        for c in range(0, width, WIDTH):
            first = load(target, c) + f0 * load(table, i, c) + f1 * load(table, i + 1, c)
            store(target, c, first + f2 * load(table, i + 2, c) + f3 * load(table, i + 3, c))
    for i in range(height & -4, height):
        for c in range(0, width, WIDTH):
            store(target, c, load(target, c) + factors[i] * load(table, i, c))


@inner
def inner_product(a: Floats, b: Floats) -> float:
    """Like `dot`, for vectors without padding, in the precision of `a`."""
    total = a.dtype.type(0)
    for k in range(a.size):
        total += a[k] * b[k]
    return total


@inner
def add_multiple(target: Floats, factor: float, vector: Floats) -> None:
    """`target += factor * vector[: target.size]`, for vectors without padding."""
    for k in range(target.size):
        target[k] += factor * vector[k]
