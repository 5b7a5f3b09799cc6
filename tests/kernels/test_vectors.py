"""Each operation of the vector type, against NumPy."""

import math
import mmap
import sys

import numpy as np
import pytest
from numba import TypingError

from sparselimits.kernels.jit import allocating, kernel
from sparselimits.kernels.products import TILE, subtract_product
from sparselimits.kernels.vectors import (
    WIDTH,
    aligned_zeros,
    argmax,
    doubles,
    first_lane,
    flags,
    lanes,
    largest,
    load,
    load_unpadded,
    maximum,
    padded,
    peak,
    singles,
    store,
    total,
    where,
)

PRECISIONS = pytest.mark.parametrize("dtype", [np.float64, np.float32])


@kernel
def lane_by_lane(first, second, results):
    a, b = load(first, 0), load(second, 0)
    store(results, 0, 0, a + b)
    store(results, 1, 0, a - b)
    store(results, 2, 0, a * b)
    store(results, 3, 0, a / b)
    store(results, 4, 0, 3 - a)
    store(results, 5, 0, a / 4.0)
    store(results, 6, 0, math.sqrt(abs(a)))
    store(results, 7, 0, maximum(a, b))
    store(results, 8, 0, where(a > b, a, 7))
    store(results, 9, 0, doubles(singles(a)))
    store(results, 10, 0, lanes())
    store(results, 11, 0, 5)
    a += b
    a -= 1
    store(results, 12, 0, a)
    a = load(first, 0)
    return flags(a > b), flags(a >= b), flags(a <= b), flags((a > 0) & (b > 0))


@PRECISIONS
def test_arithmetic_and_comparisons(dtype):
    a, b = np.random.default_rng(0).normal(size=(2, WIDTH)).astype(dtype)
    a[:5], b[:5] = [np.nan, 1, np.inf, 2, -3], [1, np.nan, 1, 2, 0]
    results = np.empty((13, WIDTH), dtype)
    found = lane_by_lane(a, b, results)
    with np.errstate(divide="ignore"):
        expected = [a + b, a - b, a * b, a / b, 3 - a, a / 4, np.sqrt(np.abs(a))]
    expected += [np.where(a > b, a, b), np.where(a > b, a, 7), np.float32(a), np.arange(WIDTH)]
    expected += [np.full(WIDTH, 5), a + b - 1]
    np.testing.assert_allclose(results, expected, atol=4 * np.finfo(dtype).eps, rtol=0)
    conditions = np.array([a > b, a >= b, a <= b, (a > 0) & (b > 0)])
    assert list(found) == list(conditions @ 2 ** np.arange(WIDTH))


@kernel
def across_lanes(values):
    vector = load(values, 0)
    return total(vector), largest(vector), first_lane(flags(vector > 0))


@PRECISIONS
def test_every_lane_counts_in_a_reduction(dtype):
    for lane in range(WIDTH):
        values = -np.arange(1, WIDTH + 1, dtype=dtype)
        values[lane] = 100
        assert across_lanes(values) == (values.sum(), 100, lane)


@kernel
def copy_unpadded(source, row, column, target):
    store(target, 1, 2, 1, load_unpadded(source, row, column))


def test_a_load_stops_at_the_end_of_the_row_and_a_store_touches_one_vector():
    source = np.arange(1.0, 3 * (WIDTH + 3) + 1).reshape(3, -1)
    for column in range(WIDTH + 3):
        target, expected = np.full((2, 2, 3, WIDTH + 2), -1.0)
        copy_unpadded(source, 1, column, target)
        expected[1, 2, 1:-1] = np.pad(source[1, column:], (0, WIDTH))[:WIDTH]
        assert np.array_equal(target, expected)


@pytest.mark.skipif(sys.platform != "linux", reason="protects a page through the C library")
def test_a_load_reads_no_memory_past_the_array():
    """The array ends where a page begins that may not be read, so a whole load would crash."""
    import ctypes

    memory = np.frombuffer(mmap.mmap(-1, 2 * mmap.PAGESIZE), np.float64)
    readable = mmap.PAGESIZE // 8
    second_page = ctypes.c_void_p(memory[readable:].ctypes.data)
    assert ctypes.CDLL(None).mprotect(second_page, mmap.PAGESIZE, 0) == 0
    source, target = memory[readable - 3 : readable].reshape(1, 3), np.zeros((2, 3, WIDTH + 2))
    source[:] = 1
    copy_unpadded(source, 0, 0, target)
    assert target.sum() == 3


@kernel
def allocate(n):
    arrays = aligned_zeros(np.float64, n), aligned_zeros(np.float32, 3, n)
    return padded(n), arrays, aligned_zeros(np.int64, 2, 3, n)


@pytest.mark.parametrize("n", [0, 1, WIDTH, WIDTH + 1, 1000])
def test_aligned_zeros(n):
    for _ in range(2):  # The second round is likely to get the memory that the first spoiled.
        size, (vector, matrix), cube = allocate(n)
        assert size == math.ceil(n / WIDTH) * WIDTH
        for array, sides in ((vector, ()), (matrix, (3,)), (cube, (2, 3))):
            assert array.shape[:-1] == sides and array.shape[-1] > size
            assert array.flags.c_contiguous and array.ctypes.data % 64 == 0
            assert not array.any()
            array.fill(1)
        del vector, matrix, cube, array


@kernel
def extremes(values, count):
    return peak(values, count), argmax(values, count)


def test_peak_and_argmax():
    rng = np.random.default_rng(0)
    for count in range(1, 3 * WIDTH):
        values = np.pad(rng.normal(size=count), (0, WIDTH))
        place = values.argmax() if values.max() > 0 else -1
        assert extremes(values, count) == (np.abs(values).max(), place)
        values[count] = np.nan  # `peak` must not look past the count.
        assert extremes(values, count)[0] == np.abs(values[:count]).max()
        values[rng.integers(count)] = rng.choice([np.nan, np.inf, -np.inf])
        assert np.isnan(extremes(values, count)[0])
    assert extremes(-np.ones(WIDTH), WIDTH) == (1, -1)


@kernel
def product(target, left, right, depth):
    subtract_product(target, left, right, depth, *target.shape)


def test_the_matrix_product():
    rng, height, width = np.random.default_rng(0), 3 * TILE, 19 * WIDTH
    target, left, right = (rng.normal(size=s) for s in [(height, width), (9, height), (9, width)])
    expected = target - left[:7].T @ right[:7]
    product(target, left, right, 7)
    assert target == pytest.approx(expected, abs=1e-13)


def test_precisions_do_not_mix_unasked():
    with pytest.raises(TypingError):
        allocating(lambda: total(singles(1) + doubles(1))).compile(())
