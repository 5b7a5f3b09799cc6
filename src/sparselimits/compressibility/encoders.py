"""The errors of least squares and of the oracle under any one encoder Φ.

The paper's formulas for them hold only for a Gaussian Φ. An error is ‖x̂ − x‖² / ‖x‖², for x ≠ 0.
"""

import numpy as np
import scipy

from sparselimits.numerics.arrays import Floats, Integers

# A row with less than this share of its length outside the span of earlier rows adds nothing.
_DEPENDENT = 1e-10
# Adding this share of a Gram matrix's largest entry to its diagonal lets it be factorised even if
# the columns are dependent. Columns far smaller than the rest of Φ get a share of Φ's scale.
_RIDGE = 1e-11


def orthonormal_rows(Phi: Floats) -> Floats:
    """Orthonormalise the rows of Φ in order, so that the first m keep their span for every m.

    This is the Gram–Schmidt process. A row that depends on the earlier ones becomes zero, where a
    QR factorisation would put an arbitrary direction.
    """
    basis = np.zeros_like(Phi)
    for m, row in enumerate(Phi):
        rest = row / (np.abs(row).max() or 1.0)
        for _ in range(2):  # The second pass removes the rounding error of the first.
            rest = rest - basis[:m] @ rest @ basis[:m]
        if (length := np.linalg.norm(rest)) > _DEPENDENT:
            basis[m] = rest / length
    return basis


def least_squares_errors(basis: Floats, x: Floats, rows: Integers) -> Floats:
    """The error of Δ_LS without noise, at each m in `rows`. `basis` is `orthonormal_rows(Phi)`.

    Δ_LS projects x on the span of the first m rows of Φ.
    """
    x = x / np.abs(x).max()
    return np.maximum(1 - np.cumsum((basis @ x) ** 2)[rows - 1] / (x @ x), 0)


def best_oracle_error(Phi: Floats, y: Floats, x: Floats) -> float:
    """The error of fitting y with the columns of the k largest entries of x, for the best k ≤ m.

    One Cholesky factor of those columns' Gram matrix gives the least squares fit for every k.
    """
    order = np.argsort(-np.abs(x))[: np.count_nonzero(x)]
    peak, largest_entry = abs(x[order[0]]), np.abs(Phi).max() or 1.0
    x, y = x[order] / peak, y / peak / largest_entry
    columns = Phi[:, order[: len(Phi)]] / largest_entry
    gram = columns.T @ columns
    most = len(gram)
    gram[np.diag_indices(most)] += _RIDGE * max(gram.max(), 1.0)
    inverse, _ = scipy.linalg.lapack.dtrtri(np.linalg.cholesky(gram), lower=True)
    # Row k − 1 of `fits` is the fit with the first k columns, padded with zeros.
    fits = np.cumsum((inverse @ (y @ columns))[:, None] * inverse, axis=0)
    errors = ((fits - x[:most]) ** 2).sum(axis=1) + x[most:] @ x[most:]
    return min(errors.min() / (x @ x), 1.0)
