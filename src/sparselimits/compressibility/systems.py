"""The equations Φx = y that every decoder takes, and the precision that they came in."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats, real_array

DOUBLE, _SINGLE, _HALF = 2.0**-52, 2.0**-23, 2.0**-10  # the spacing of floats near 1
_FLOAT64 = np.dtype(np.float64)
_SPACINGS = {"f": _SINGLE, "e": _HALF}  # The keys are NumPy's codes for float32 and float16.
MAX_SPARSE_ENTRIES = 250_000_000  # This counts the zeros, since the decoders fill them in.


class Precision(NamedTuple):
    """What rounding can have done to a system, given its size and the types that it came in.

    spacing       the distance between neighbouring floats near 1, in the type of Φ
    noise         how large an entry of Φ that should be 0 can be, relative to the largest entry
    slack         how far y can lie from the range of Φ, relative to the largest entry of y
    sensitivity   how many times an answer may magnify those errors, and still keep half its digits
    """

    spacing: float
    noise: float
    slack: float
    sensitivity: float


class System(NamedTuple):
    """A checked system, in the C-ordered float64 arrays that the kernels are compiled for."""

    Phi: Floats  # m × N
    y: Floats  # m
    precision: Precision


def linear_system(Phi: ArrayLike, y: ArrayLike) -> System:
    """Check the shapes and types, where Φ may be sparse and y a column.

    The entries are not checked to be finite, since `equilibrate` does that as it reads them.
    """
    Phi, y = _dense("Phi", Phi), _dense("y", y)
    precision = _checked_precision(Phi.shape, y.shape, Phi.dtype, y.dtype)
    return System(_doubles("Phi", Phi), _doubles("y", y).ravel(), precision)


def _dense(name: str, values: ArrayLike) -> np.ndarray:
    if type(values) is np.ndarray:
        return values
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked entries; leave out their equations")
    if not hasattr(values, "toarray"):  # This spots scipy.sparse, which is slow to import.
        return np.asarray(values)
    if np.prod(np.shape(values), dtype=float) > MAX_SPARSE_ENTRIES:
        raise ValueError(
            f"a sparse {name} is made dense, so it may have at most {MAX_SPARSE_ENTRIES:,} "
            f"entries, counting the zeros, but its shape is {np.shape(values)}"
        )
    return values.toarray()


def _doubles(name: str, array: np.ndarray) -> Floats:
    # `real_array` would leave such an array as it is, but its checks would slow a small solve.
    ready = array.dtype is _FLOAT64 and array.flags.carray
    return array if ready else real_array(name, array)


@lru_cache(maxsize=256)  # Uncached, this would take as long as a small solve.
def _checked_precision(
    shape: tuple[int, ...], y_shape: tuple[int, ...], Phi_type: np.dtype, y_type: np.dtype
) -> Precision:
    if len(shape) != 2 or shape[1] == 0 or y_shape not in ((shape[0],), (shape[0], 1)):
        raise ValueError(
            f"Phi must be m × N and y of length m, but their shapes are {shape} and {y_shape}"
        )
    side = max(shape)
    spacing = _SPACINGS.get(Phi_type.char, DOUBLE)
    coarsest = max(spacing, _SPACINGS.get(y_type.char, DOUBLE))
    return Precision(
        spacing,
        # A float16 matrix was computed in a higher precision and only then stored, so the entries
        # that should be 0 are no larger than in float32.
        noise=_rounding_error(min(spacing, _SINGLE), side),
        slack=max(_rounding_error(coarsest, side), 1e-9),
        sensitivity=min(coarsest**-0.5, 1e6),
    )


def _rounding_error(spacing: float, side: int) -> float:
    """The relative error to expect in a computed matrix whose longer side is `side`.

    It grows with the side: in a Fourier matrix, sin(πk) comes out as about πk spacings and not 0.
    The result is capped, so that at least half of the digits count.
    """
    return min(4 * max(side, 64) * spacing, spacing**0.5)
