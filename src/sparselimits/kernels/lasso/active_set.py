"""An active-set method, after Osborne, Presnell and Turlach (IMA J. Numer. Anal. 20, 2000).

With the support of x and its signs held fixed, the problem has a solution in closed form. The
method alternates between two steps, and each lowers the objective, so ties cannot make it cycle.

1. Move x towards that solution, and drop every column whose weight reaches 0 on the way.
2. Correlate the residual with all the columns. If none exceeds the penalty, x is optimal.
   Otherwise the columns that exceed it most join the support.

The penalty starts high and is lowered in stages, as in a homotopy, so that few columns enter only
to leave again. A homotopy would stop at every change of the support and read all of A. Here one
reading of A lets several columns enter, and any earlier answer can serve as the start.
"""

import math

from sparselimits.kernels.jit import inline, inner
from sparselimits.kernels.lasso.factors import (
    Factors,
    append_column,
    fit_weights,
    orthogonalise,
    remove_column,
)
from sparselimits.kernels.products import add_rows, dot
from sparselimits.kernels.vectors import WIDTH, argmax, load, store
from sparselimits.numerics.arrays import Floats

_MOST_ENTERING = 32  # columns that may enter after one reading of A
_STAGE = 0.6  # the factor by which the penalty falls when few columns want to enter
_MARGIN = 1 + 1e-11  # a correlation must exceed the penalty by more than rounding does
_LEAST_PENALTY = 1e-40  # A and y peak at 1, so a bound σ that is not met by now cannot be met


@inner
def minimise(
    A: Floats,
    m: int,
    N: int,
    factors: Factors,
    k: int,
    stage: float,
    penalty: float,
    sigma: float,
    residual: Floats,
    room: Floats,
) -> tuple[int, float]:
    """Solve the problem for A (m × N, padded), starting from the k columns in `factors`.

    `stage` is the penalty to start at, `residual` (m) receives y − Ax, and `room` (2 × N) is
    scratch space. The result is the new k and the penalty at which x solves the LASSO. The caller
    must certify x, because the method also stops when rounding keeps it from making progress.
    """
    correlations, scores = room[0], room[1]
    level, is_same_stage = stage, False
    for _ in range(1000 + 50 * min(m, N)):
        stage = max(stage, penalty)
        k, level, moved = _descend(factors, k, m, stage, sigma)
        _correlate(A, m, N, factors, k, level, residual, correlations, scores)
        best = argmax(scores, N)
        highest = scores[best] if best >= 0 else 0.0
        if k == 0 and stage > max(highest, penalty):  # x = 0 until the first column enters
            stage = highest * _STAGE
            continue
        is_last_stage = level > stage or stage <= max(penalty, _LEAST_PENALTY)
        # At an unchanged penalty, only rounding can keep all the new columns from gaining weight.
        is_stalled = is_same_stage and not moved
        if highest <= level * _MARGIN or is_stalled:
            if is_last_stage:
                break
            stage, is_same_stage = stage * _STAGE**4, False
            continue
        # The fewer dimensions are left to fit, the likelier it is that a new column leaves again.
        wanted = max(1, min(_MOST_ENTERING, (m - k) // 3))
        entered = _admit(A, m, N, factors, k, wanted, level, correlations, scores)
        k += entered
        is_same_stage = is_last_stage or entered == wanted
        if not is_same_stage:
            stage *= _STAGE
    return k, level


@inline
def _descend(
    factors: Factors, k: int, m: int, stage: float, sigma: float
) -> tuple[int, float, bool]:
    """Step 1. Return the new k, the penalty in force, and whether a new column gained weight.

    The residual of the closed-form solution has the energy ‖outside‖² + penalty²‖tilt‖². The
    penalty in force is `stage`, or the larger one at which that energy equals σ².
    """
    signs, weights, fitted = factors.signs, factors.weights, factors.work
    orthogonalise(factors.Q, k, m, factors.outside, factors.inside)
    moved = False
    while True:
        spare = sigma * sigma - dot(factors.outside, factors.outside, m)
        level = stage
        if spare > 0:
            level = max(stage, math.sqrt(spare / dot(factors.tilt, factors.tilt, k)))
        fit_weights(factors, k, level)
        step, leaving = 1.0, -1
        for i in range(k):
            if fitted[i] * signs[i] <= 0:
                reach = weights[i] / (weights[i] - fitted[i]) if weights[i] * signs[i] > 0 else 0.0
                if reach <= step:
                    step, leaving = reach, i
        for i in range(k):
            moved |= step > 0 and weights[i] == 0
            weights[i] = (1 - step) * weights[i] + step * fitted[i]
        if leaving < 0:
            return k, level, moved
        remove_column(factors, k, m, leaving)
        k -= 1


@inner
def _correlate(
    A: Floats,
    m: int,
    N: int,
    factors: Factors,
    k: int,
    level: float,
    residual: Floats,
    correlations: Floats,
    scores: Floats,
) -> None:
    """Fill in the residual r, the correlations Aᵀr, and as scores their sizes off the support.

    r is assembled from the factors, because y − Ax would lose its digits when σ is small.
    """
    for c in range(0, m, WIDTH):
        store(residual, c, load(factors.outside, c))
    for c in range(0, k, WIDTH):
        store(factors.work, c, level * load(factors.tilt, c))
    add_rows(residual, factors.Q, factors.work, k, m)
    for c in range(0, N, WIDTH):
        store(correlations, c, 0.0)
    add_rows(correlations, A, residual, m, N)
    for c in range(0, N, WIDTH):
        store(scores, c, abs(load(correlations, c)))
    for i in range(k):
        scores[factors.columns[i]] = 0.0


@inner
def _admit(
    A: Floats,
    m: int,
    N: int,
    factors: Factors,
    k: int,
    wanted: int,
    level: float,
    correlations: Floats,
    scores: Floats,
) -> int:
    """Step 2. Append up to `wanted` columns with weight 0, and return how many entered."""
    for entered in range(wanted):
        best, place = argmax(scores, N), k + entered
        if best < 0 or scores[best] <= level * _MARGIN or place > min(m, N):
            return entered
        scores[best] = 0.0
        factors.columns[place], factors.weights[place] = best, 0.0
        factors.signs[place] = 1.0 if correlations[best] > 0 else -1.0
        if not append_column(A, m, factors, place):
            # A dependent column may only enter alone, so that the null space is one line.
            if entered > 0:
                factors.tilt[place] = 0.0
            return max(entered, 1)
    return wanted
