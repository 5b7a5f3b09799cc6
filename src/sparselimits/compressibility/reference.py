"""Basis pursuit by an independent solver, against which our own is checked."""

import numpy as np
import scipy

from sparselimits.numerics.arrays import Floats

# A larger Φ is thinned out first, as cvxpy and Clarabel take 250 bytes for each non-zero entry.
_MOST_REFERENCE_ENTRIES = 1_000_000


def reference_basis_pursuit(Phi: Floats, y: Floats) -> Floats:
    """Solve basis pursuit with cvxpy and Clarabel, an interior-point method.

    The rows of Φ (m × N) must be independent.
    """
    import cvxpy  # slow to import, and most runs need it once

    if Phi.size > _MOST_REFERENCE_ENTRIES:
        Phi, y = _echelon_form(Phi, y)
    unit = np.abs(y).max() or 1.0
    x = cvxpy.Variable(Phi.shape[1])
    problem = cvxpy.Problem(cvxpy.Minimize(cvxpy.norm1(x)), [Phi @ x == y / unit])
    problem.solve(solver=cvxpy.CLARABEL)
    if problem.status not in (cvxpy.OPTIMAL, cvxpy.OPTIMAL_INACCURATE):
        raise ArithmeticError(f"cvxpy ended with the status {problem.status}")
    return x.value * unit


def _echelon_form(Phi: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Return equivalent equations in which m columns of Φ form the identity.

    At most N²/4 + m entries are then non-zero.
    """
    solved = np.argsort(scipy.linalg.lu(Phi.T, p_indices=True)[0])[: y.size]
    reduced = np.linalg.solve(Phi[:, solved], np.column_stack([Phi, y])).astype(float, copy=False)
    reduced[:, solved] = np.eye(y.size)
    return reduced[:, :-1], reduced[:, -1]
