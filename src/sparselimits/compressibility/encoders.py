"""Encoders other than the paper's Gaussian, and two decoders for which they have no formula.

Each rate takes the leading rows of one Φ. The errors are relative squared ones, for x ≠ 0.
"""

import numpy as np
import scipy

from sparselimits.numerics.arrays import Floats, Integers

_DEPENDENT = 1e-10  # a row with no more of its length outside the span of the others adds nothing
_RIDGE = 1e-11  # of the largest squared column: enough for dependent columns to be factorised


def random_signs(rng: np.random.Generator, m: int, N: int) -> Floats:
    """Independent entries of ±1."""
    return 2.0 * rng.integers(2, size=(m, N), dtype=np.int8) - 1


def random_subsampling(rng: np.random.Generator, m: int, N: int) -> Floats:
    """Each row takes one sample, and no two the same."""
    Phi = np.zeros((m, N))
    Phi[np.arange(m), rng.permutation(N)[:m]] = 1
    return Phi


def orthonormal_rows(Phi: Floats) -> Floats:
    """Gram–Schmidt, so that for every m the first m rows span what those of Φ do.

    A row that depends on the earlier ones becomes zero, which a QR factorisation would not do.
    """
    basis = np.zeros_like(Phi)
    for m, row in enumerate(Phi):
        rest = row / (np.abs(row).max() or 1.0)
        for _ in range(2):  # the second pass removes the rounding error of the first
            rest = rest - basis[:m] @ rest @ basis[:m]
        if (length := np.linalg.norm(rest)) > _DEPENDENT:
            basis[m] = rest / length
    return basis


def least_squares_errors(basis: Floats, x: Floats, rows: Integers) -> Floats:
    """The errors of Δ_LS, which projects x on the encoder's rows, from its `orthonormal_rows`."""
    x = x / np.abs(x).max()
    return np.maximum(1 - np.cumsum((basis @ x) ** 2)[rows - 1] / (x @ x), 0)


def oracle_errors(Phi: Floats, x: Floats, rows: Integers) -> Floats:
    """The errors of Δ_oracle on the k largest entries, with the k ≤ m that does best on this Φ.

    One Cholesky factor of the Gram matrix holds the least squares solution for every k.
    """
    order = np.argsort(-np.abs(x))[: np.count_nonzero(x)]
    x = x[order] / abs(x[order[0]])
    Phi = Phi[:, order] / np.abs(Phi).max()
    y, lost = Phi @ x, np.append(np.cumsum(x[::-1] ** 2)[::-1], 0)
    errors = np.empty(rows.size)
    for index, m in enumerate(rows):
        columns = Phi[:m, :m]
        gram = columns.T @ columns
        k = len(gram)
        gram[np.diag_indices(k)] += _RIDGE * (gram.max() or 1.0)
        inverse, _ = scipy.linalg.lapack.dtrtri(np.linalg.cholesky(gram), lower=True)
        estimates = np.cumsum((inverse @ (y[:m] @ columns))[:, None] * inverse, axis=0)
        misses = ((estimates - x[:k]) ** 2).sum(axis=1) + lost[k]
        errors[index] = min(misses.min() / lost[0], 1.0)
    return errors
