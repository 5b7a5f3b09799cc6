"""Orthogonal matching pursuit and the LASSO: practical stand-ins for the optimal search.

Each function treats T signals in one frame at once. The frame is N × M, with atoms of unit length
as its columns, and the signals are the rows of a T × N array. The arguments are not checked.
"""

import numpy as np

from sparselimits.numerics.arrays import Floats, Integers


def project(frame: Floats, signals: Floats, supports: Integers) -> Floats:
    """Return each signal's least-squares fit by the atoms in its row of `supports` (T × K)."""
    atoms = frame.T[supports]
    weights = np.linalg.solve(atoms @ atoms.mT, atoms @ signals[..., None])
    return (weights * atoms).sum(axis=-2)


def matching_pursuit(frame: Floats, signals: Floats, K: int) -> Integers:
    """Return the K atoms that orthogonal matching pursuit picks (T × K), in the order picked."""
    supports, residuals = np.empty((len(signals), K), np.int64), signals
    for k in range(K):
        scores = np.abs(residuals @ frame)
        np.put_along_axis(scores, supports[:, :k], -1, axis=1)
        supports[:, k] = scores.argmax(axis=1)
        residuals = signals - project(frame, signals, supports[:, : k + 1])
    return supports


def lasso(frame: Floats, signals: Floats, penalties: Floats) -> Floats:
    """Return the weights a (T × M) that minimise ½‖y − Φa‖² + λ‖a‖₁ for each y and its λ > 0.

    Each solve starts from the answer before it, so it is quickest if similar signals are adjacent.
    """
    from sparselimits.kernels.lasso.solver import solve  # numba is slow to import

    M, T = frame.shape[1], len(signals)
    weights, magnifications = np.zeros((T, M)), np.empty(T)
    frame, signals = np.ascontiguousarray(frame), np.ascontiguousarray(signals)
    solve(frame, signals, penalties, np.zeros(T), weights, magnifications)
    if np.isinf(magnifications).any():
        raise ArithmeticError("the frame is too ill-conditioned to certify the LASSO in float64")
    return weights


def largest_atoms(frame: Floats, signals: Floats, weights: Floats, K: int) -> Integers:
    """Return the K atoms with the LASSO's largest weights (T × K).

    If fewer than K weights are non-zero, the atoms most correlated with the residual fill the rest.
    """
    # An atom in use has the correlation λ with the residual, and no other atom has a larger one.
    scores = np.abs(weights) + np.abs((signals - weights @ frame.T) @ frame)
    return np.argpartition(-scores, K - 1, axis=1)[:, :K]
