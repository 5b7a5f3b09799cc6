"""The mean error of a Wiener filter under a Gaussian encoder, without a solve.

This is the known error of ridge regression with many random Gaussian rows (Hastie, Montanari,
Rosset and Tibshirani, "Surprises in high-dimensional ridgeless least squares interpolation", 2022).
Let the filter expect the variance cᵢ in coordinate i, with Σcᵢ = 1, and let ν be the noise ratio.
Then it keeps the share wᵢ = cᵢ/(cᵢ + τ) of that coordinate, where τ solves m = Σwᵢ + ν/τ. With
d = Σwᵢ², its error on a signal of unit norm is

    (Σ(1 − wᵢ)²xᵢ² + νd/m) / (1 − d/m).

This formula is exact at every m if the variances are equal. If instead a few variances dwarf the
rest, the exact error is the paper's (26), which has m − 1 in place of m. To cover both cases at
small m, the code subtracts from m a number between 0 and 1 that measures how uneven the wᵢ are.
"""

import numpy as np

from sparselimits.numerics.arrays import Floats, Integers

_BIN_WIDTH = 1 / 16  # Variances whose logarithms are this close are treated as equal.
_LOG_TAU_RANGE = (-60.0, 10.0)
_BISECTIONS = 40


class WienerFormula:
    """The module's formula, prepared for the variances cᵢ and for each m in `rows`."""

    def __init__(self, variances: Floats, rows: Integers, noise_ratio: float) -> None:
        _, self._bins, counts = np.unique(
            np.round(np.log(variances) / _BIN_WIDTH), return_inverse=True, return_counts=True
        )
        levels = np.bincount(self._bins, variances) / counts
        self._tau = _solve_for_tau(levels, counts, rows, noise_ratio)
        w = self.shrinkage(levels)
        d = w**2 @ counts
        # This is 0 if the wᵢ are equal, and 1 if each is either near 1 or near 0.
        unevenness = (w**3 @ counts / d - d / rows) / np.maximum(1 - d / rows, 1e-300)
        # The correction may at most double the error, as (26) is infinite at m = k + 1.
        crowding = np.minimum(d / (rows - unevenness.clip(0, 0.999)), (1 + d / rows) / 2)
        self._lost = (self._tau / (levels + self._tau)) ** 2
        self._noise = noise_ratio * crowding
        self._slack = np.maximum(1 - crowding, 1e-300)
        self._is_exact = (rows == variances.size) & (noise_ratio == 0)

    def shrinkage(self, variances: Floats) -> Floats:
        """The share w that the filter keeps of each coordinate, of shape (rows, variances)."""
        return variances / (variances + self._tau)

    def errors(self, coordinates: Floats) -> Floats:
        """The relative squared error on one signal, at each m.

        Where m is about the rank of C, the filter amplifies whatever it did not expect, and the
        error can be huge. It is capped at 1, which is the error of guessing zero.
        """
        energies = np.bincount(self._bins, coordinates**2)
        errors = (self._lost @ energies / energies.sum() + self._noise) / self._slack
        return np.where(self._is_exact, 0, np.minimum(errors, 1))


def _solve_for_tau(levels: Floats, counts: Integers, rows: Integers, noise_ratio: float) -> Floats:
    """Solve m = Σwᵢ + ν/τ for τ by bisection on ln τ, and return the shape (rows, 1).

    `levels` holds the distinct variances, and `counts` says how many coordinates have each.
    """
    low, high = (np.full((rows.size, 1), end) for end in _LOG_TAU_RANGE)
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        tau = np.exp(middle)
        m = levels / (levels + tau) @ counts[:, None] + noise_ratio / tau
        is_too_small = m > rows[:, None]
        low, high = np.where(is_too_small, middle, low), np.where(is_too_small, high, middle)
    return np.exp(high)
