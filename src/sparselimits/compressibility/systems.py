"""The equations Φx = y that every decoder takes, and the precision that they came in."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats, real_array, with_mask

DOUBLE, _SINGLE, _HALF = 2.0**-52, 2.0**-23, 2.0**-10  # the spacing of floats near 1
_FLOAT64 = np.dtype(np.float64)
_SPACINGS = {"f": _SINGLE, "e": _HALF}  # by NumPy's codes for float32 and float16
MAX_SPARSE_ENTRIES = 250_000_000  # counting the zeros, since the decoders fill them in
_MEASURED = 1e-6  # A row's entry of y is 0 if, for the row's size, it is this far below the others.
_DISPROPORTION = 100
_FEW_ROWS = 7  # A Fourier matrix in three dimensions has up to this many rows of noise.


class Precision(NamedTuple):
    """What rounding can have done to a system, given its size and the types that it came in.

    spacing       the distance between neighbouring floats near 1, in the type of Φ
    noise         how large an entry of Φ that should be 0 can be, relative to the largest entry
    negligible    how large a row or column can be and count as 0: `noise`, unless y shows otherwise
    slack         how far y can lie from the range of Φ, relative to the largest entry of y
    sensitivity   how many times an answer may magnify those errors, and still keep half its digits
    """

    spacing: float
    noise: float
    negligible: float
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


def with_small_parts_judged(system: System) -> System:
    """Let the small rows and columns of a float32 or float16 Φ count, if y shows them to be real.

    In those types rounding noise can be 1e-4 of the rest of Φ, as large as a row in other units, so
    size cannot tell them apart. But a real row has a measurement in proportion to its size, where a
    row of noise has 0. And real columns explain a part of y that the others leave.
    """
    Phi, y, precision = system
    if precision.spacing == DOUBLE or y.size == 0:
        return system
    from sparselimits.kernels.simplex.scaling import equilibrate  # numba is slow to import

    least = _rounding_error(DOUBLE, max(Phi.shape))
    coarse = equilibrate(Phi, y, precision.noise, precision.slack)
    fine = equilibrate(Phi, y, least, precision.slack)
    small_rows = np.flatnonzero((coarse.rows == 0) & (fine.rows != 0))
    is_measured = np.abs(fine.b[small_rows]) > _MEASURED
    # Noise in y gives a row of noise a measurement too. But such rows are few, and that measurement
    # is out of proportion, or else they are sines of multiples of π: only the first is exactly 0.
    zeros = Phi[small_rows] == 0
    are_sines = zeros[:, 0].all() and 4 * zeros.sum() <= zeros.size
    if small_rows.size <= _FEW_ROWS and (are_sines or fine.unit > _DISPROPORTION * coarse.unit):
        is_measured[:] = False
    are_real = is_measured.any()
    if not are_real and ((coarse.columns == 0) & (fine.columns != 0)).any():
        A = Phi * coarse.rows[:, None]
        without, within = (_miss(A * each.columns, coarse.b) for each in (coarse, fine))
        are_real = without > 10 * max(within, precision.spacing)
    if are_real and not is_measured.all():
        raise ValueError(
            f"rows {small_rows[~is_measured].tolist()} of Phi may be rounding noise, though other "
            "parts as small are not; set them to 0 if so, or else scale them up together with y"
        )
    return system._replace(precision=precision._replace(negligible=least)) if are_real else system


def _miss(A: Floats, b: Floats) -> float:
    """The largest entry of the residual of least squares."""
    return float(np.abs(A @ np.linalg.lstsq(A, b)[0] - b).max())


def _dense(name: str, values: ArrayLike) -> np.ndarray:
    if type(values) is np.ndarray:
        return values
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked entries; leave out their equations")
    if not hasattr(values, "toarray"):  # This spots scipy.sparse, which is slow to import.
        return np.asarray(with_mask(name, values))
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
    # A float16 matrix was computed in a higher precision and only then stored, so the entries that
    # should be 0 are no larger than in float32.
    noise = _rounding_error(min(spacing, _SINGLE), side)
    return Precision(
        spacing,
        noise,
        negligible=noise,
        slack=max(_rounding_error(coarsest, side), 1e-9),
        sensitivity=min(coarsest**-0.5, 1e6),
    )


def _rounding_error(spacing: float, side: int) -> float:
    """The relative error to expect in a computed matrix whose longer side is `side`.

    It grows with the side: in a Fourier matrix, sin(πk) comes out as about πk spacings and not 0.
    The result is capped, so that at least half of the digits count.
    """
    return min(4 * max(side, 64) * spacing, spacing**0.5)
