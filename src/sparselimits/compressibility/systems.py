"""The equations Φx = y that every decoder takes, and the precision that they came in."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.numerics.arrays import Floats, real_array

DOUBLE, _SINGLE, _HALF = 2.0**-52, 2.0**-23, 2.0**-10  # the spacing of floats near 1
_SPACINGS = {"f": _SINGLE, "e": _HALF}  # by NumPy's code for the type
MAX_SPARSE_ENTRIES = 250_000_000  # counting the zeros, as the decoders fill them in


class System(NamedTuple):
    Phi: Floats
    y: Floats
    Phi_spacing: float  # of the floats that Φ came in
    spacing: float  # the coarser of Φ's and y's

    @property
    def noise(self) -> float:
        """How large an entry of Φ that should be 0 can be, beside the largest."""
        return _rounding_error(min(self.Phi_spacing, _SINGLE), max(self.Phi.shape))

    @property
    def slack(self) -> float:
        """How far rounding can take y from the range of Φ, beside its largest entry."""
        return max(_rounding_error(self.spacing, max(self.Phi.shape)), 1e-9)


def linear_system(Phi: ArrayLike, y: ArrayLike) -> System:
    """Check the shapes and types. Φ may be sparse, and y a column."""
    Phi, y = _dense("Phi", Phi), _dense("y", y)
    if Phi.ndim != 2 or Phi.shape[1] == 0 or y.shape not in ((len(Phi),), (len(Phi), 1)):
        raise ValueError(
            f"Phi must be m × N and y of length m, but their shapes are {Phi.shape} and {y.shape}"
        )
    Phi_spacing = _SPACINGS.get(Phi.dtype.char, DOUBLE)
    spacing = max(Phi_spacing, _SPACINGS.get(y.dtype.char, DOUBLE))
    return System(real_array("Phi", Phi), real_array("y", y).ravel(), Phi_spacing, spacing)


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


def _rounding_error(spacing: float, side: int) -> float:
    """It grows with the side: sin(πk) comes out as about πk spacings. Half the digits survive."""
    return min(4 * max(side, 64) * spacing, spacing**0.5)
