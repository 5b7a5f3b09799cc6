"""The kernel behind `normals.standard_normal`.

NumPy reaches its bit generator through a pointer, and branches on each draw's random sign. Here the
state of SFC64 (Doty-Humphrey) stays in registers, and the sign is part of a table. The method is
NumPy's ziggurat (Marsaglia and Tsang), on numba's copy of its tables.
"""

import math

import numpy as np
from numba.np.random import _constants as tables
from numpy.typing import NDArray

from sparselimits.kernels.jit import inner, kernel
from sparselimits.numerics.arrays import Floats

_State = tuple[np.uint64, np.uint64, np.uint64, np.uint64]

# The density is covered by 256 layers of equal area, each looked up with either sign.
_WIDTHS = np.concatenate([tables.wi_double, -tables.wi_double])  # over 2⁵²
_CORES = np.tile(tables.ki_double.astype(np.int64), 2)  # how much of each is all under the curve
_HEIGHTS = tables.fi_double
_TAIL, _INVERSE_TAIL = tables.ziggurat_nor_r, tables.ziggurat_nor_inv_r  # where it starts


@kernel
def fill(words: NDArray[np.uint64], draws: Floats) -> None:
    """Fill `draws`, and advance the four words of the generator's state."""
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
            index += height < math.exp(-0.5 * x * x)
    words[0], words[1], words[2], words[3] = state


@inner
def _fill_from_cores(state: _State, draws: Floats, start: int) -> tuple[np.int64, np.int64, _State]:
    """Draw until a point falls outside its layer's core, as 1.5% do: give its index and bits."""
    for index in range(np.uint64(start), np.uint64(draws.size)):
        bits, state = _next(state)
        layer, place = bits & 511, (bits >> 9) & (2**52 - 1)
        draws[index] = place * _WIDTHS[layer]
        if place >= _CORES[layer]:
            return np.int64(index), bits, state
    return np.int64(draws.size), np.int64(0), state


@inner
def _next(state: _State) -> tuple[np.int64, _State]:
    a, b, c, counter = state
    bits, rotated = a + b + counter, (c << 24) | (c >> 40)
    return np.int64(bits), (b ^ (b >> 11), c + (c << 3), rotated + bits, counter + np.uint64(1))


@inner
def _uniform(state: _State) -> tuple[float, _State]:
    bits, state = _next(state)
    return ((bits >> 11) & (2**53 - 1)) * 2.0**-53, state


@inner
def _from_tail(state: _State) -> tuple[float, _State]:
    while True:
        first, state = _uniform(state)
        second, state = _uniform(state)
        excess = -_INVERSE_TAIL * math.log1p(-first)
        if -2 * math.log1p(-second) > excess * excess:
            return _TAIL + excess, state
