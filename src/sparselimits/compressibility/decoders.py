"""The decoders that the paper compares with Δ₁, and the error by which all are judged."""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.compressibility.systems import DOUBLE, System, linear_system
from sparselimits.numerics.arrays import Floats, Integers, finite_array


def least_squares_decoder(Phi: ArrayLike, y: ArrayLike) -> Floats:
    """Δ_LS = Φ⁺y, equation (9)."""
    return _least_squares(linear_system(Phi, y), slice(None))


def oracle_decoder(Phi: ArrayLike, y: ArrayLike, support: ArrayLike) -> Floats:
    """Δ_oracle, equation (10): least squares on `support`, and zero elsewhere.

    The support is a set, given as NumPy takes it: by indices, or by a mask of length N.
    """
    system = linear_system(Phi, y)
    x = np.zeros(system.Phi.shape[1])
    columns = _distinct_indices(support, x.size)
    x[columns] = _least_squares(system, columns)
    return x


def trivial_decoder(Phi: ArrayLike, y: ArrayLike) -> Floats:
    """Δ_trivial = 0, equation (11)."""
    system = linear_system(Phi, y)
    finite_array("y", system.y)
    return np.zeros(finite_array("Phi", system.Phi).shape[1])


def relative_error(estimates: Floats, x: Floats) -> Floats:
    """‖estimate − x‖² / ‖x‖² along the last axis, and 0 where x = 0, which all decoders find."""
    unit = np.abs(x).max() or 1.0
    return (((estimates - x) / unit) ** 2).sum(axis=-1) / max(((x / unit) ** 2).sum(), 1.0)


def _least_squares(system: System, columns: Integers | slice) -> Floats:
    """Φ⁺y on these columns, with Φ's rounding noise taken as 0."""
    from sparselimits.kernels.simplex.scaling import equilibrate  # numba is slow to import

    Phi, y, (spacing, noise, slack, _) = system
    scaling = equilibrate(Phi, y, noise, slack)
    A = (Phi * scaling.rows[:, None] * scaling.columns)[:, columns]
    Phi, cutoff = np.where(A == 0, 0, Phi[:, columns]), noise
    if spacing > DOUBLE and A.any():
        # With so few digits a small row looks like noise, so the rank is that of the scaled A.
        singular = np.linalg.svdvals(Phi)
        last = singular[np.linalg.matrix_rank(A, rtol=noise) - 1]
        just_below_last = 0.999 * last / singular[0]
        cutoff = max(just_below_last, max(A.shape) * DOUBLE)
    return np.linalg.lstsq(Phi, y, rcond=cutoff)[0].astype(float)


def _distinct_indices(support: ArrayLike, N: int) -> Integers:
    chosen = np.ravel(sorted(support) if isinstance(support, set | frozenset) else support)
    if chosen.dtype == bool and chosen.size == N:
        return np.flatnonzero(chosen)
    if chosen.size and not (chosen.dtype.kind in "iu" and -N <= chosen.min() <= chosen.max() < N):
        raise ValueError(f"support must be indices of the {N} columns, or a mask of that length")
    return np.unique(chosen.astype(np.int64) % N)
