"""Cutting a recording into windows, or images into tiles. The code calls both "windows".

The data is a sequence of two-dimensional arrays. Images are one array each, and a tile is a square
block. A recording is one array with a column for each channel, and a window is a block of N × 1.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from copy import copy

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sparselimits.numerics.arrays import Floats, Integers

CHUNK = 2**17  # About this many values are handled at a time, so that they stay in the cache.

# An array of shape (count, 4) that locates windows. Its columns give the index of the array that
# holds the window, the window's top row and left column, and its half of the data (0 or 1).
Corners = Integers
ARRAY, TOP, LEFT, HALF = range(4)


class Windows:
    """The windows of the data, which `halved` splits into two halves that share no value.

    Parameters
    ----------
    block
        The height and width of a window.
    sizes
        The height and width of each array, with the shape (arrays, 2).
    arrays
        Gives the arrays in order, each time that it is called. Only one is held at a time.
    """

    def __init__(
        self, block: tuple[int, int], sizes: Integers, arrays: Callable[[], Iterable[Floats]]
    ) -> None:
        self._block, self._sizes, self._arrays = np.array(block), sizes, arrays
        self.per_array = (sizes // block).prod(axis=1)
        self.total = int(self.per_array.sum())
        used = np.flatnonzero(self.per_array)
        corners = np.zeros((used.size, 4), np.int64)
        corners[:, ARRAY] = used
        # The corner and the size of each rectangle that lies wholly in one half.
        self._regions: tuple[Corners, Integers] = corners, sizes[used]

    def halved(self, usable: Corners, parts: int = 2) -> tuple["Windows", Corners]:
        """Split the data so that each half has about as many of the `usable` windows.

        A method that learns from one half is scored on the other. If the windows lie in several
        arrays, each array goes whole into one half. A single array is cut between its rows, or
        between its columns if the windows lie in one row. It is cut into `parts`, which go to the
        two halves in turn.

        Returns the split data, and `usable` with the half of each window filled in.
        """
        used, part_of, counts = np.unique(usable[:, ARRAY], return_inverse=True, return_counts=True)
        corners, sizes = np.zeros((used.size, 4), np.int64), self._sizes[used]
        corners[:, ARRAY] = used
        if used.size > 1:
            corners[:, HALF] = np.cumsum(counts) - counts / 2 > len(usable) / 2
        else:
            axis = 0 if np.ptp(usable[:, TOP]) else 1
            places = usable[:, TOP + axis]
            cuts = np.sort(places)[np.arange(1, parts) * places.size // parts]
            starts = np.unique([0, *cuts])
            corners, sizes = corners.repeat(starts.size, axis=0), sizes.repeat(starts.size, axis=0)
            corners[:, TOP + axis], corners[:, HALF] = starts, np.arange(starts.size) % 2
            sizes[:, axis] = np.diff(starts, append=sizes[0, axis])
            part_of = starts.searchsorted(places, side="right") - 1
        split, labelled = copy(self), usable.copy()
        split._regions, labelled[:, HALF] = (corners, sizes), corners[part_of, HALF]
        return split, labelled

    def consecutive(self, numbers: Integers) -> Corners:
        """Locate the windows with these `numbers`, of the `total` that tile the data."""
        return self._corners(self._regions, self._block, numbers)

    def overlapping(self, rng: np.random.Generator, half: int, most: int) -> Corners:
        """Locate up to `most` distinct windows at random positions in one half.

        They may overlap.
        """
        corners, sizes = self._regions
        regions = corners[corners[:, HALF] == half], sizes[corners[:, HALF] == half]
        places = int((regions[1] - self._block + 1).prod(axis=1).sum())
        numbers = np.sort(rng.choice(places, min(places, most), replace=False))
        return self._corners(regions, np.ones(2, np.int64), numbers)

    def take(self, corners: Corners) -> Iterator[tuple[Integers, Floats]]:
        """Yield the windows at these corners a chunk at a time, in one pass over the arrays.

        A chunk is a pair: the indices of its windows in `corners`, and their values, of shape
        (count, N).
        """
        step = max(CHUNK // math.prod(self._block), 1)
        order = np.argsort(corners[:, ARRAY], kind="stable")
        ends = np.cumsum(np.bincount(corners[:, ARRAY]))
        waiting: list[Floats] = []
        given = taken = 0
        arrays = iter(self._arrays())
        for end in ends:
            array = next(arrays)
            while taken < end:
                tops, lefts = corners[order[taken : min(given + step, end)]][:, [TOP, LEFT]].T
                blocks = sliding_window_view(array, tuple(self._block))[tops, lefts]
                waiting.append(blocks.reshape(len(blocks), -1))
                taken += len(blocks)
                if taken in (given + step, len(corners)):
                    yield order[given:taken], np.concatenate(waiting)
                    waiting, given = [], taken
            del array  # It would otherwise be held while the next image is decoded.

    def _corners(
        self, regions: tuple[Corners, Integers], step: Integers, numbers: Integers
    ) -> Corners:
        """Locate the windows with these `numbers`, in a grid of spacing `step` over the regions.

        The grid's windows are numbered region by region, and row by row within a region.
        """
        corners, sizes = regions
        grids = (sizes - self._block) // step + 1
        starts = np.append(0, np.cumsum(grids.prod(axis=1)))
        region = starts.searchsorted(numbers, side="right") - 1
        found = corners[region]
        rows_and_columns = np.divmod(numbers - starts[region], grids[region, 1])
        found[:, [TOP, LEFT]] += np.column_stack(rows_and_columns) * step
        return found
