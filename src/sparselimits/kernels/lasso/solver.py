"""The entry to the solver: scale each problem, minimise, and certify the answer."""

import math

import numpy as np

from sparselimits.kernels.jit import kernel
from sparselimits.kernels.lasso.active_set import minimise
from sparselimits.kernels.lasso.certificate import is_optimal
from sparselimits.kernels.lasso.factors import empty_factors
from sparselimits.kernels.products import dot
from sparselimits.kernels.vectors import WIDTH, aligned_zeros, load_unpadded, peak, store
from sparselimits.numerics.arrays import Floats

LEAST_SIGMA = 1e-13  # A bound this small beside the largest entry of y is lost in rounding.


@kernel
def solve(
    Phi: Floats,
    signals: Floats,
    penalties: Floats,
    sigmas: Floats,
    solutions: Floats,
    magnifications: Floats,
) -> None:
    """Solve T problems that share Φ (m × N). Each starts from the answer before it.

    Problem t has y = `signals[t]` (T × m, or 1 × m if all share one y), λ = `penalties[t]` and
    σ = `sigmas[t]`. Its answer goes to `solutions[t]` (T × N, all zeros on entry).

    `magnifications[t]` receives max|Φ|·‖y − Φx‖ over the penalty in force. It is large when the
    answer hangs on differences between nearly dependent rows. The solver stops at a problem whose
    answer it cannot certify, as when no x meets σ, or when λ = 0 and σ is at most `LEAST_SIGMA`.
    The magnifications of that problem and of all later ones are then infinite.

    The work is done on copies A of Φ and y of each signal, which are scaled to peak at 1.
    """
    m, N = Phi.shape
    A, factors = aligned_zeros(np.float64, m, N), empty_factors(m, N)
    by_row, by_column = aligned_zeros(np.float64, 2, m), aligned_zeros(np.float64, 3, N)
    y, residual, x = by_row[0], by_row[1], by_column[2]
    for i in range(m):
        y[i] = peak(Phi[i], N)
    Phi_unit = peak(y, m) or 1.0
    for i in range(m):
        for c in range(0, N, WIDTH):
            store(A, i, c, load_unpadded(Phi, i, c) * (1 / Phi_unit))
    for t in range(sigmas.size):
        magnifications[t] = math.inf
    k, level, last_unit = 0, math.inf, 1.0
    for t in range(sigmas.size):
        signal = signals[t % len(signals)]
        y_unit = peak(signal, m) or 1.0
        if not (Phi_unit < math.inf and y_unit < math.inf):
            raise ValueError("Phi and y must be finite, but hold NaN or infinity")
        for i in range(m):
            y[i] = factors.outside[i] = signal[i] / y_unit
        penalty, sigma = penalties[t] / Phi_unit / y_unit, sigmas[t] / y_unit
        if dot(y, y, m) <= sigma * sigma * (1 + 1e-14):  # x = 0 meets the bound, up to rounding.
            magnifications[t] = 0.0
            continue
        if penalty == 0 and sigma <= LEAST_SIGMA:
            return
        for i in range(k):
            factors.inside[i] = 0.0
            factors.weights[i] *= last_unit / y_unit
        stage, last_unit = level * (last_unit / y_unit), y_unit
        k, level = minimise(A, m, N, factors, k, stage, penalty, sigma, residual, by_column)
        for c in range(0, N, WIDTH):
            store(x, c, 0.0)
        for i in range(k):
            x[factors.columns[i]] = factors.weights[i]
            solutions[t, factors.columns[i]] = factors.weights[i] * y_unit / Phi_unit
        length = math.sqrt(dot(residual, residual, m))
        is_right_level = abs(length - sigma) <= 1e-9 * sigma or level == penalty > 0
        if not (is_right_level and is_optimal(A, y, m, N, x, residual, level, by_column)):
            return
        magnifications[t] = length / level
