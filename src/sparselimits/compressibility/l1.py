"""Basis pursuit, the ℓ¹ decoder Δ₁ of equation (8)."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
import scipy
from numpy.typing import ArrayLike

from sparselimits.compressibility.systems import (
    DOUBLE,
    Precision,
    System,
    linear_system,
    with_small_parts_judged,
)
from sparselimits.numerics.arrays import Floats, Integers

_FAINT = 1e-11  # Even in float64, a combination of rows this small is mostly rounding.
_WORST_FIT = 1e-3  # An answer that misses y by more than this share of its size is refused.
_FEWEST_ENTRIES_FOR_A_GUESS = 50_000
_NO_GUESS = np.empty(0)


class InfeasibleError(ValueError):
    """No x satisfies Φx = y."""


def basis_pursuit(Phi: ArrayLike, y: ArrayLike) -> Floats:
    """The x of least ‖x‖₁ with Φx = y: the decoder Δ₁ of the paper's equation (8).

    Parameters
    ----------
    Phi : array_like or sparse matrix, shape (m, N)
        The encoder: any real matrix, wide or tall, of any rank. For a complex Φ and a real x, stack
        the real and imaginary parts of Φ, and those of y. A `scipy.sparse` matrix is made dense,
        so it may have at most 250 million entries, counting the zeros.
    y : array_like, shape (m,) or (m, 1)
        The measurements.

    Returns
    -------
    x : ndarray, shape (N,)
        The solution, in float64. Where several tie, it is one of them.

    Raises
    ------
    InfeasibleError
        If no x satisfies Φx = y. This is a kind of ValueError.
    ValueError
        If the shapes do not match, an entry is complex, masked or not finite, or x would overflow,
        or if small rows may or may not be rounding noise.
    ArithmeticError
        If the system is too ill-conditioned for any answer to be certified.

    See Also
    --------
    basis_pursuit_denoise : For measurements with noise.
    basis_pursuit_sweep : For several numbers of rows of one Φ.

    Notes
    -----
    The solver is a dual simplex method. It certifies each answer with a solution of the dual
    problem, to a relative residual of 1e-10 and a relative duality gap of 1e-9. If that fails, it
    solves again with orthonormal rows, and then with HiGHS, for which it allows a gap of 1e-6. Past
    a condition number of about 1e12, the rounding of y decides which x are feasible. The answer
    then may not be the x that y was made from, and is refused if it misses y by more than 1e-3. All
    residuals are relative to the largest entry of y, once each row of Φ is scaled to peak at 1.

    Rounding noise in the input is not treated as a constraint. In a partial Fourier matrix, for
    example, the imaginary part of frequency N/2 is a row of such noise, and the frequencies k and
    N − k give rows that differ only by it. The level of noise is ν = 4 ε max(m, N, 64), but at most
    √ε, where ε is the precision of the array's type. For N = 256, ν is 2e-13 in float64 and 1e-4 in
    float32. Three things count as noise:

    - A row or column of Φ, if its largest entry is below ν times the largest of all, and also below
      ν^(2/3) times that of the smallest row or column that counts. So scales may span any range,
      provided that they leave no such gap.
    - A miss of y, if it is below max(ν, 1e-9) times the largest entry of y. Here the coarser of the
      types of Φ and y sets ν.
    - A combination of rows, if it is below max(ν, 1e-11) once every row and column is scaled to a
      largest entry of 1, and the same combination of y is no larger than such a miss.

    In float32 and float16, such small rows still count if their entries of y are in proportion to
    them, unless they are few and start with an exact 0, as the sines of a Fourier matrix do. Such
    columns count if they explain a part of y. If some small rows count and others have 0 in y, an
    error names those. Any other genuine row beyond such a gap cannot be told from noise, so scale
    it up together with its entry of y. Nor can a y that is all noise be told from a small one.

    Examples
    --------
    Forty measurements recover a signal of length 100 that has five non-zero entries.

    >>> rng = np.random.default_rng(0)
    >>> Phi, x = rng.standard_normal((40, 100)), np.zeros(100)
    >>> x[:5] = [3, -1, 4, -1, 5]
    >>> np.allclose(basis_pursuit(Phi, Phi @ x), x)
    True

    Four frequencies recover a spike, although some of the eight equations differ only by noise.

    >>> F = np.exp(-2j * np.pi * np.outer([1, 2, 4, 7], range(8)) / 8)
    >>> spike = np.eye(8)[1]
    >>> y = np.fft.fft(spike)[[1, 2, 4, 7]]
    >>> found = basis_pursuit(np.vstack([F.real, F.imag]), np.hstack([y.real, y.imag]))
    >>> np.allclose(found, spike)
    True
    """
    return least_l1_norm(linear_system(Phi, y))


def basis_pursuit_sweep(Phi: ArrayLike, y: ArrayLike, rows: ArrayLike) -> Floats:
    """Solve `basis_pursuit(Phi[:k], y[:k])` for each number of rows k in `rows`.

    Each solve starts from the solution for fewer rows, so this is much quicker than separate calls.

    Parameters
    ----------
    Phi : array_like or sparse matrix, shape (m, N)
        The encoder, as for `basis_pursuit`.
    y : array_like, shape (m,) or (m, 1)
        The measurements.
    rows : array_like of int, shape (R,)
        The numbers of leading rows to use, each from 0 to m, in any order.

    Returns
    -------
    solutions : ndarray, shape (R, N)
        Row r is the solution for `rows[r]` measurements.

    Raises
    ------
    ValueError
        If `rows` is not a list of whole numbers from 0 to m. The errors of `basis_pursuit` are
        also raised, if they apply to any of the systems.

    Notes
    -----
    What counts as rounding noise is judged once, among all the rows that are used.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> Phi, x = rng.standard_normal((40, 100)), np.zeros(100)
    >>> x[:5] = [3, -1, 4, -1, 5]
    >>> [np.allclose(found, x) for found in basis_pursuit_sweep(Phi, Phi @ x, rows=[5, 30, 40])]
    [False, True, True]
    """
    system, rows = linear_system(Phi, y), np.ma.filled(rows, -1)
    total, N = system.Phi.shape
    if rows.size == 0:
        return np.empty((0, N))
    if rows.ndim != 1 or rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() > total:
        raise ValueError(f"rows must be a list of whole numbers from 0 to {total}")
    increasing, places = np.unique(rows.astype(np.int64), return_inverse=True)
    used = system._replace(Phi=system.Phi[: increasing[-1]], y=system.y[: increasing[-1]])
    return _solve(used, increasing)[places]


def least_l1_norm(system: System) -> Floats:
    """`basis_pursuit` for a system that has been checked."""
    return _solve(system, _all_rows(system.y.size))[0]


def starting_guess(system: System, m: int) -> Floats:
    """Estimate the dual solution for the first m equations, to give the simplex a good start.

    The result is empty for a small system, where the estimate would not pay for itself.
    """
    Phi, y, precision = system
    if m * Phi.shape[1] < _FEWEST_ENTRIES_FOR_A_GUESS:
        return _NO_GUESS
    from sparselimits.kernels.simplex.guess import guess_multipliers  # numba is slow to import

    return guess_multipliers(Phi, y, precision.negligible, precision.slack, m)


@lru_cache(maxsize=256)  # Making even this array would show in the time of a small solve.
def _all_rows(m: int) -> Integers:
    return np.array([m])


@cache
def _simplex() -> Callable[..., bool]:
    """Return the compiled solver. It is imported on first use, because numba is slow to import."""
    from sparselimits.kernels.simplex.solver import solve

    return solve


def _solve(system: System, rows: Integers) -> Floats:
    """Solve the first m equations for each m in the increasing `rows`. The result is (R, N)."""
    Phi, y, (_, _, negligible, slack, sensitivity) = system = with_small_parts_judged(system)
    solutions = np.zeros((rows.size, Phi.shape[1]))
    guess = starting_guess(system, rows.item(0))
    if not _simplex()(Phi, y, negligible, slack, sensitivity, rows, guess, solutions):
        for rate in np.flatnonzero(np.isnan(solutions[:, 0])):
            with np.errstate(over="ignore", invalid="ignore"):
                solutions[rate] = _solve_carefully(system, rows[rate])
        if not np.isfinite(solutions).all():
            raise ValueError("y is so much larger than Phi that x overflows")
    return solutions


def _solve_carefully(system: System, m: int) -> Floats:
    """Solve the first m equations after the kernel could not certify its answer.

    They are replaced by equivalent equations with orthonormal rows, which are well conditioned.
    """
    from sparselimits.kernels.simplex.scaling import equilibrate

    Phi, y, precision = system
    rows, columns, weights, b, unit = equilibrate(Phi, y, precision.negligible, precision.slack)
    if not np.isfinite(unit):
        return np.full(weights.size, np.inf)
    scaled = Phi[:m] * rows[:m, None] * columns
    A, target, missed = _orthonormal_equations(scaled, b[:m], precision)
    if missed > precision.slack:
        raise InfeasibleError(
            f"Phi x = y is infeasible: the {m} equations have rank {len(A)}, and the closest x "
            f"misses y by {missed:.1e} of its size{_note_on_noise(scaled, Phi[:m])}"
        )
    x = np.zeros(weights.size)
    rates = _all_rows(target.size)
    if not _simplex()(A / weights, target, 0.0, 0.0, np.inf, rates, _NO_GUESS, x[None]):
        size = np.abs(target).max()
        x = _solve_with_highs(A, target / size, weights / weights.min()) * size * weights
    # The new equations are equivalent only up to rounding, which a huge x magnifies.
    if (missed := np.abs(scaled @ (x / weights) - b[:m]).max()) > precision.slack + _WORST_FIT:
        raise ArithmeticError(
            f"Phi x = y is too ill-conditioned to solve in float64: x is so large that rounding "
            f"makes it miss y by {missed:.1e} of its size"
        )
    return x * unit


def _orthonormal_equations(
    A: Floats, b: Floats, precision: Precision
) -> tuple[Floats, Floats, float]:
    """Rewrite Au = b with orthonormal rows, without the combinations that are rounding noise.

    Return the new A and b, and the largest amount by which a solution of the new equations misses
    an entry of the old b.
    """
    left, singular, right = np.linalg.svd(A, full_matrices=False)
    along = left.T @ b
    independent = singular > singular[0] * 4 * max(max(A.shape) * DOUBLE, precision.spacing)
    faint = singular <= singular[0] * max(precision.noise, _FAINT)
    # An equation that says only 0 ≈ 0 would, once rescaled, force x to fit rounding errors.
    kept = independent & ~(faint & (np.abs(along) <= precision.slack))
    missed = np.abs(b - left[:, kept] @ along[kept]).max()
    return right[kept] * A.any(axis=0), along[kept] / singular[kept], missed


def _note_on_noise(A: Floats, Phi: Floats) -> str:
    """Write the end of an error message, naming a row or column of Φ that was taken for noise.

    `A` is Φ after scaling, in which such entries are 0. If there are none, the result is empty.
    """
    rows, columns = np.nonzero((A == 0) & (Phi != 0))
    if rows.size == 0:
        return ""
    line = f"column {columns[0]}" if A[rows[0]].any() else f"row {rows[0]}"
    return f"; {line} counts as 0, as it is rounding noise beside the rest of Phi"


def _solve_with_highs(A: Floats, b: Floats, weights: Floats) -> Floats:
    """Minimise Σ weights · |u| subject to Au = b, as a last resort. A has orthonormal rows.

    Our kernel only ever updates its tableau, so the rounding errors that nearly parallel columns
    cause stay in it. HiGHS factorises its basis afresh as it goes.
    """
    tight = {"primal_feasibility_tolerance": 1e-9, "dual_feasibility_tolerance": 1e-9}
    for method in ("highs-ds", "highs-ipm"):
        found = scipy.optimize.linprog(
            np.tile(weights, 2), A_eq=np.hstack([A, -A]), b_eq=b, method=method, options=tight
        )
        if found.success:
            x = np.subtract(*np.split(found.x, 2))
            x += A.T @ (b - A @ x)
            multipliers = found.eqlin.marginals
            lower_bound = multipliers @ b / np.abs(multipliers @ A / weights).max()
            if weights @ np.abs(x) <= lower_bound * (1 + 1e-6):
                return x
    raise ArithmeticError("Phi x = y is too ill-conditioned to certify a solution in float64")
