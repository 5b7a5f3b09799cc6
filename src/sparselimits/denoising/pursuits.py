"""Two practical stand-ins for the optimal search, for many signals in one frame at once.

Atoms have unit length, signals are rows, and nothing is checked. scikit-learn has both methods,
but on problems this small its overhead for each signal is many times the work.
"""

import numpy as np

from sparselimits.kernels.jit import inner, kernel
from sparselimits.numerics.arrays import Floats, Integers

_TOLERANCE = 1e-8  # of the last sweep's largest step, beside the penalty
_STAGE = 2.0  # the most that the penalty falls at once; descent from further off is slow
_MOST_SWEEPS = 50_000


def project(frame: Floats, signals: Floats, supports: Integers) -> Floats:
    """Each signal's least-squares fit by its own row of `supports`."""
    atoms = frame.T[supports]
    weights = np.linalg.solve(atoms @ atoms.mT, atoms @ signals[..., None])
    return (weights * atoms).sum(axis=-2)


def matching_pursuit(frame: Floats, signals: Floats, K: int) -> Integers:
    """The K atoms of orthogonal matching pursuit, in the order that it picks them."""
    supports, residuals = np.empty((len(signals), K), np.int64), signals
    for k in range(K):
        scores = np.abs(residuals @ frame)
        np.put_along_axis(scores, supports[:, :k], -1, axis=1)
        supports[:, k] = scores.argmax(axis=1)
        residuals = signals - project(frame, signals, supports[:, : k + 1])
    return supports


def lasso(frame: Floats, signals: Floats, penalties: Floats) -> Floats:
    """For each signal y and its penalty λ, the a that minimises ½‖y − Φa‖² + λ‖a‖₁.

    Each search starts from the answer before it, so like signals should stand together.
    """
    weights = np.zeros((len(signals), frame.shape[1]))
    done = _descend(np.ascontiguousarray(frame.T), signals.copy(), penalties.copy(), weights)
    for t in range(done, len(signals)):
        weights[t] = penalties[t] * _lasso_by_path(frame, signals[t] / penalties[t])
    return weights


def largest_atoms(frame: Floats, signals: Floats, weights: Floats, K: int) -> Integers:
    """The K atoms of the LASSO's largest weights; if it has too few, those closest to entering."""
    # Every active atom's correlation with the residual is λ, and no other's is larger.
    scores = np.abs(weights) + np.abs((signals - weights @ frame.T) @ frame)
    return np.argpartition(-scores, K - 1, axis=1)[:, :K]


def warm_up() -> None:
    lasso(np.eye(2), np.ones((1, 2)), np.ones(1))


def _lasso_by_path(frame: Floats, y: Floats) -> Floats:
    """At λ = 1, by following the path. Nearly parallel atoms stall descent, but not this."""
    from sklearn.linear_model import lars_path  # slow to import, and rarely needed

    limits = {"alpha_min": 1 / y.size, "max_iter": 100 * y.size}
    return lars_path(frame, y, method="lasso", return_path=False, **limits)[2].ravel()


@kernel
def _descend(atoms: Floats, residuals: Floats, penalties: Floats, weights: Floats) -> int:
    """Fill `weights`, and give the number of signals before the first that does not settle."""
    penalty = np.sqrt((residuals[0] * residuals[0]).sum())  # at which the answer is still 0
    for t in range(len(residuals)):
        if t > 0:
            for j in range(len(atoms)):
                _set_weight(atoms, residuals, weights, t, j, weights[t - 1, j])
        while (penalty := penalty / _STAGE) > penalties[t]:
            _settle(atoms, residuals, weights, t, penalty)
        penalty = penalties[t]
        if not _settle(atoms, residuals, weights, t, penalty):
            return t
    return len(residuals)


@inner
def _settle(atoms: Floats, residuals: Floats, weights: Floats, t: int, penalty: float) -> bool:
    """Coordinate descent, over the active atoms until they are still and then over all."""
    everyone = True
    for _ in range(_MOST_SWEEPS):
        settled = _sweep(atoms, residuals, weights, t, penalty, everyone)
        if settled and everyone:
            return True
        everyone = settled
    return False


@inner
def _sweep(
    atoms: Floats, residuals: Floats, weights: Floats, t: int, penalty: float, everyone: bool
) -> bool:
    settled = True
    for j in range(len(atoms)):
        if everyone or weights[t, j]:
            free = weights[t, j]
            for n in range(atoms.shape[1]):
                free += atoms[j, n] * residuals[t, n]
            # The soft threshold.
            best = free - penalty if free > penalty else free + penalty if free < -penalty else 0.0
            settled &= abs(best - weights[t, j]) <= _TOLERANCE * penalty
            _set_weight(atoms, residuals, weights, t, j, best)
    return settled


@inner
def _set_weight(
    atoms: Floats, residuals: Floats, weights: Floats, t: int, j: int, weight: float
) -> None:
    step, weights[t, j] = weight - weights[t, j], weight
    for n in range(atoms.shape[1]):
        residuals[t, n] -= step * atoms[j, n]
