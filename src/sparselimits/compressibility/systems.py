"""The equations Φx = y that every decoder takes, and the precision that they came in."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats, real_array

DOUBLE, _SINGLE, _HALF = 2.0**-52, 2.0**-23, 2.0**-10  # the spacing of floats near 1
_FLOAT64 = np.dtype(np.float64)
_SPACINGS = {"f": _SINGLE, "e": _HALF}  # by NumPy's code for the type
MAX_SPARSE_ENTRIES = 250_000_000  # counting the zeros, as the decoders fill them in


class Precision(NamedTuple):
    """What rounding can do to a system of a given type and size."""

    spacing: float  # of the floats that Φ came in
    noise: float  # how large an entry of Φ that should be 0 can be, beside the largest
    slack: float  # how far y can be from the range of Φ, beside its largest entry
    sensitivity: float  # how much an answer may magnify the rounding, and keep half its digits


class System(NamedTuple):
    Phi: Floats
    y: Floats
    precision: Precision


def linear_system(Phi: ArrayLike, y: ArrayLike) -> System:
    """Check the shapes and types. Φ may be sparse, and y a column."""
    Phi, y = _dense("Phi", Phi), _dense("y", y)
    precision = _checked_precision(Phi.shape, y.shape, Phi.dtype, y.dtype)
    return System(_doubles("Phi", Phi), _doubles("y", y).ravel(), precision)


def _dense(name: str, values: ArrayLike) -> np.ndarray:
    if type(values) is np.ndarray:
        return values
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked entries; leave out their equations")
    if not hasattr(values, "toarray"):  # as in scipy.sparse, which is slow to import
        return np.asarray(values)
    if np.prod(np.shape(values), dtype=float) > MAX_SPARSE_ENTRIES:
        raise ValueError(
            f"a sparse {name} is made dense, so it may have at most {MAX_SPARSE_ENTRIES:,} "
            f"entries, counting the zeros, but its shape is {np.shape(values)}"
        )
    return values.toarray()


def _doubles(name: str, array: np.ndarray) -> Floats:
    ready = array.dtype is _FLOAT64 and array.flags.carray  # quick, for the sake of small solves
    return array if ready else real_array(name, array)


@lru_cache(maxsize=256)  # this takes as long as a small solve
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
        noise=_rounding_error(min(spacing, _SINGLE), side),  # float16 is only ever rounded to
        slack=max(_rounding_error(coarsest, side), 1e-9),
        sensitivity=min(coarsest**-0.5, 1e6),
    )


def _rounding_error(spacing: float, side: int) -> float:
    """It grows with the side: sin(πk) comes out as about πk spacings. Half the digits survive."""
    return min(4 * max(side, 64) * spacing, spacing**0.5)
