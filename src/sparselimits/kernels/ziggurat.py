"""The kernel behind `normals.standard_normal`, which repeats NumPy's draws bit for bit.

The method is the ziggurat of Marsaglia and Tsang (2000). The half of the Gaussian density right of
0 is covered by 256 horizontal layers of equal area. A draw picks a layer, and a point x along it.
Most of a layer, its core, lies wholly under the density, and an x there is accepted at once. Other
points need a second random number, and the lowest layer stands for the tail.

NumPy calls its bit generator through a pointer, and branches on each draw's random sign. Here the
generator, Doty-Humphrey's SFC64, keeps its state in registers, and the sign is part of a table.
"""

import math

import numpy as np
from numpy.typing import NDArray

from sparselimits.kernels import internals
from sparselimits.kernels.jit import inner, kernel
from sparselimits.numerics.arrays import Floats

_State = tuple[np.uint64, np.uint64, np.uint64, np.uint64]

# A position along a layer is a whole number below 2⁵². The first two tables have 512 entries:
# the layers for a positive draw, and then for a negative one.
_WIDTHS = np.concatenate([internals.ZIGGURAT_WIDTHS, -internals.ZIGGURAT_WIDTHS])  # x / position
_CORES = np.tile(internals.ZIGGURAT_CORES.astype(np.int64), 2)  # the position where the core ends
_HEIGHTS = internals.ZIGGURAT_HEIGHTS  # exp(−x²/2) at the outer end of each layer
_TAIL = internals.ZIGGURAT_TAIL  # the x at which the tail starts
_INVERSE_TAIL = internals.ZIGGURAT_INVERSE_TAIL


@kernel
def fill(words: NDArray[np.uint64], draws: Floats) -> None:
    """Fill the 1-D array `draws`, and advance `words`, the four words of the generator's state."""
    state = words[0], words[1], words[2], words[3]
    index = 0
    while index < draws.size:
        index, bits, state = _fill_from_cores(state, draws, index)
        if index == draws.size:
            break
        layer, x = bits & 255, draws[index]
        if layer == 0:
            x, state = _from_tail(state)
            draws[index] = -x if (bits >> 17) & 1 else x
            index += 1
        else:
            uniform, state = _uniform(state)
            height = (_HEIGHTS[layer - 1] - _HEIGHTS[layer]) * uniform + _HEIGHTS[layer]
            index += height < math.exp(-0.5 * x * x)  # A rejected draw is overwritten.
    words[0], words[1], words[2], words[3] = state


@inner
def _fill_from_cores(state: _State, draws: Floats, start: int) -> tuple[np.int64, np.int64, _State]:
    """Draw from index `start` on, until a point falls outside its layer's core, as 1.5% do.

    Returns that point's index and random bits, with the generator's new state.
    """
    for index in range(np.uint64(start), np.uint64(draws.size)):
        bits, state = _next(state)
        layer, position = bits & 511, (bits >> 9) & (2**52 - 1)
        draws[index] = position * _WIDTHS[layer]
        if position >= _CORES[layer]:
            return np.int64(index), bits, state
    return np.int64(draws.size), np.int64(0), state


@inner
def _next(state: _State) -> tuple[np.int64, _State]:
    """One step of SFC64: 64 random bits, and the new state."""
    a, b, c, counter = state
    bits, rotated = a + b + counter, (c << 24) | (c >> 40)
    return np.int64(bits), (b ^ (b >> 11), c + (c << 3), rotated + bits, counter + np.uint64(1))


@inner
def _uniform(state: _State) -> tuple[float, _State]:
    bits, state = _next(state)
    return ((bits >> 11) & (2**53 - 1)) * 2.0**-53, state


@inner
def _from_tail(state: _State) -> tuple[float, _State]:
    """A magnitude beyond `_TAIL`, by rejection from an exponential distribution."""
    while True:
        first, state = _uniform(state)
        second, state = _uniform(state)
        excess = -_INVERSE_TAIL * math.log1p(-first)
        if -2 * math.log1p(-second) > excess * excess:
            return _TAIL + excess, state
