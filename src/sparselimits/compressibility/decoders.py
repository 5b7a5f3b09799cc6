"""The decoders that the paper compares with Δ₁, and the error by which all are judged."""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.compressibility.systems import (
    DOUBLE,
    System,
    linear_system,
    with_small_parts_judged,
)
from sparselimits.numerics.arrays import Floats, Integers, finite_array


def least_squares_decoder(Phi: ArrayLike, y: ArrayLike) -> Floats:
    """The decoder Δ_LS(y) = Φ⁺y of the paper's equation (9), where Φ⁺ is the pseudoinverse.

    Parameters
    ----------
    Phi : array_like or sparse matrix, shape (m, N)
        The encoder, as for `basis_pursuit`.
    y : array_like, shape (m,) or (m, 1)
        The measurements.

    Returns
    -------
    x : ndarray, shape (N,)
        The x of least ‖x‖₂ among those that minimise ‖Φx − y‖₂. Rounding noise in Φ, as
        `basis_pursuit` defines it, is taken to be 0.

    Raises
    ------
    ValueError
        If the shapes do not match, or an entry is complex, masked or not finite.

    Examples
    --------
    >>> print(least_squares_decoder([[1, 2]], [5]).round(6))
    [1. 2.]
    """
    return _least_squares(linear_system(Phi, y), slice(None))


def oracle_decoder(Phi: ArrayLike, y: ArrayLike, support: ArrayLike) -> Floats:
    """The decoder Δ_oracle of the paper's equation (10): least squares on a given support.

    The paper's oracle is told where the k largest entries of x are. No real decoder knows that, so
    its error is a yardstick for those that look for a sparse x.

    Parameters
    ----------
    Phi : array_like or sparse matrix, shape (m, N)
        The encoder, as for `basis_pursuit`.
    y : array_like, shape (m,) or (m, 1)
        The measurements.
    support : array_like or set
        The entries of x that may be non-zero: either indices, which may repeat or be negative, or a
        boolean mask of length N.

    Returns
    -------
    x : ndarray, shape (N,)
        `least_squares_decoder` for the columns in `support`, and 0 elsewhere.

    Raises
    ------
    ValueError
        If the shapes do not match, or an entry is complex, masked or not finite, or if `support`
        is neither valid indices nor such a mask.

    Examples
    --------
    >>> print(oracle_decoder([[1, 2, 0], [0, 1, 1]], [4, 2], support=[1]).round(6))
    [0. 2. 0.]
    """
    system = linear_system(Phi, y)
    x = np.zeros(system.Phi.shape[1])
    columns = _distinct_indices(support, x.size)
    x[columns] = _least_squares(system, columns)
    return x


def trivial_decoder(Phi: ArrayLike, y: ArrayLike) -> Floats:
    """The decoder Δ_trivial(y) = 0 of the paper's equation (11), whose relative error is 1.

    Parameters
    ----------
    Phi : array_like or sparse matrix, shape (m, N)
        The encoder, as for `basis_pursuit`.
    y : array_like, shape (m,) or (m, 1)
        The measurements.

    Returns
    -------
    x : ndarray, shape (N,)
        Zeros.

    Raises
    ------
    ValueError
        If the shapes do not match, or an entry is complex, masked or not finite.

    Examples
    --------
    >>> print(trivial_decoder([[1, 2]], [5]))
    [0. 0.]
    """
    system = linear_system(Phi, y)
    finite_array("y", system.y)
    return np.zeros(finite_array("Phi", system.Phi).shape[1])


def relative_error(estimates: Floats, x: Floats) -> Floats:
    """‖estimate − x‖² / ‖x‖² for each estimate of x along the last axis of `estimates`.

    If x = 0, every decoder finds it, and the error is 0.
    """
    unit = np.abs(x).max() or 1.0  # In this unit, the squares can neither overflow nor vanish.
    errors = (estimates - x) / unit
    return np.vecdot(errors, errors) / max(((x / unit) ** 2).sum(), 1.0)


def _least_squares(system: System, columns: Integers | slice) -> Floats:
    """Φ⁺y on these columns, with Φ's rounding noise taken as 0."""
    from sparselimits.kernels.simplex.scaling import equilibrate  # numba is slow to import

    Phi, y, (spacing, noise, negligible, slack, _) = with_small_parts_judged(system)
    scaling = equilibrate(Phi, y, negligible, slack)
    A = (Phi * scaling.rows[:, None] * scaling.columns)[:, columns]
    Phi, cutoff = np.where(A == 0, 0, Phi[:, columns]), noise
    if spacing > DOUBLE and A.any():
        # In single or half precision, a row that is merely small would look like noise. So the rank
        # is judged on the scaled matrix A, and that many singular values of Φ are kept.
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
