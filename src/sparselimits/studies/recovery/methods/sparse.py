"""The methods that rely on sparsity: ℓ¹, and an oracle that shows how much more is possible."""

from abc import abstractmethod
from dataclasses import replace
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from sparselimits.compressibility.encoders import best_oracle_error
from sparselimits.compressibility.finite_length import mean_l1_error, mean_oracle_error
from sparselimits.compressibility.l1 import basis_pursuit_sweep
from sparselimits.compressibility.l1_denoise import basis_pursuit_denoise_sweep
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.studies.recovery.encoders import Encoder, Measurement
from sparselimits.studies.recovery.methods.interface import (
    Decoder,
    Method,
    equivalent_views,
    relative_errors,
)

# Basis pursuit denoising allows a residual of some share of the noise's expected norm σ√m. The
# textbook's share of 1 shrinks recordings too much, and they do best with about ½. Exactly sparse
# signals do best with a larger share. So two shares are tried, and `L1._solve` picks one.
_RESIDUAL_SHARES = np.array([0.85, 0.5])
# An ill-conditioned matrix, such as a blur, can meet those bounds only by fitting the noise with a
# huge x. So a user's matrix is also solved with a bound that the noise hardly ever exceeds, and a
# fit is passed over if its ℓ¹ norm is more than this many times that of the safe one.
_MOST_GROWTH = 2
_THRESHOLDS_TRIED = 32
# The height of a constant atom. Without a transform the mean is unknown, and a high atom makes it
# cheap. Under a transform it is known to be 0, and a low atom serves only to fit rounding errors.
_CHEAP_CONSTANT, _DEAR_CONSTANT = 10.0, 1e-3


class L1(Decoder):
    """Basis pursuit, or basis pursuit denoising if there is noise.

    The problem is solved at each m up to the number of rows of Φ that were drawn. At larger m the
    error is predicted by state evolution. `stride` trades the accuracy of those predictions for
    speed, as in `mean_l1_error`.
    """

    def __init__(self, rows: Integers, encoder: Encoder, stride: int = 2) -> None:
        super().__init__(rows)
        self._stride, self._may_be_ill_conditioned = stride, encoder.is_fixed

    def errors(self, measurement: Measurement) -> Floats:
        solved = measurement.drawn(self.rows)
        return np.append(
            relative_errors(self._solve(measurement, solved), measurement.x),
            self._predict(measurement, self.rows[solved.size :]),
        )

    def estimates(self, measurement: Measurement) -> Floats:
        solved = measurement.drawn(self.rows)
        predicted = self.rows[solved.size :]
        views = equivalent_views(measurement, predicted, self._predict(measurement, predicted))
        shrunk = [_shrunk(view, m, measurement) for view, m in zip(views, predicted, strict=True)]
        return np.vstack([self._solve(measurement, solved), *shrunk])

    def _solve(self, measurement: Measurement, rows: Integers) -> Floats:
        if rows.size == 0:
            return np.empty((0, measurement.x.size))
        Phi = measurement.Phi[: rows[-1]]
        if not measurement.noise_ratio:
            return basis_pursuit_sweep(Phi, measurement.y(rows[-1]), rows)
        shares = np.tile(_RESIDUAL_SHARES, (rows.size, 1))
        if self._may_be_ill_conditioned:
            # The noise's squared norm is σ² times a χ² variable, and this is about three of its
            # standard deviations above the mean.
            shares = np.column_stack([shares, np.sqrt(1 + 3 * np.sqrt(2 / rows))])
        noise_norms = np.array([[measurement.sigma(m) * m**0.5] for m in rows])
        every_y = measurement.every_y(rows)
        fits = basis_pursuit_denoise_sweep(Phi, every_y, rows, shares * noise_norms)
        # Generalised cross-validation chooses between the fits without seeing the signal. It takes
        # the least residual over 1 − k/m, where k counts the fit's non-zero coefficients.
        merit = (1 - np.count_nonzero(fits, axis=-1) / rows[:, None]) / shares
        if self._may_be_ill_conditioned:
            merit[_fits_the_noise(fits, Phi, every_y, rows)] = -np.inf
        return fits[np.arange(rows.size), merit.argmax(axis=1)]

    def _predict(self, measurement: Measurement, rows: Integers) -> Floats:
        if rows.size == 0:
            return np.empty(0)
        return mean_l1_error(measurement.x, rows, measurement.noise_ratio, self._stride)


class L1OverAtoms(L1):
    """ℓ¹ over a dictionary D: it solves for z with the matrix ΦD, and estimates x̂ = Dz.

    State evolution does not hold for such a matrix, so every m in `rows` must be drawn.
    """

    cost: ClassVar[int]  # the time of a trial, roughly, as a multiple of plain ℓ¹'s

    @staticmethod
    @abstractmethod
    def atoms(N: int) -> Floats:
        """The atoms as rows of N values."""

    def __init__(self, rows: Integers, encoder: Encoder) -> None:
        super().__init__(rows, encoder)
        atoms = self.atoms(encoder.N)
        atoms -= atoms.mean(axis=1, keepdims=True)
        height = _CHEAP_CONSTANT if encoder.transform.name == "none" else _DEAR_CONSTANT
        self._atoms = encoder.transform.coefficients(np.vstack([atoms, np.full(encoder.N, height)]))

    def _solve(self, measurement: Measurement, rows: Integers) -> Floats:
        on_atoms = replace(measurement, Phi=measurement.Phi[: rows[-1]] @ self._atoms.T)
        return super()._solve(on_atoms, rows) @ self._atoms


def _fits_the_noise(
    fits: Floats, Phi: Floats, every_y: Floats, rows: Integers
) -> NDArray[np.bool_]:
    """Mark the fits whose ℓ¹ norm is implausibly large.

    `fits` has the shape (rows, bounds, N), and the last bound is the safe one.
    """
    norms = np.abs(fits).sum(axis=-1)
    # In loud noise the safe fit shrinks to nothing. But any x that gives y has a norm of at least
    # ‖y‖ over the length of Φ's longest column, so that much is always plausible.
    longest = np.sqrt(np.cumsum(Phi**2, axis=0)[rows - 1].max(axis=1))
    least = np.linalg.norm(every_y, axis=1) / np.where(longest > 0, longest, 1)
    return norms > _MOST_GROWTH * np.maximum(norms[:, -1], least)[:, None]


def _shrunk(view: Floats, m: int, measurement: Measurement) -> Floats:
    """Soft-threshold one of the `equivalent_views`, to simulate the estimate of ℓ¹ at this m.

    Without noise the threshold keeps m coefficients. With noise it keeps the number, up to m, that
    gives the least error.
    """
    falling = np.append(np.sort(np.abs(view))[::-1], 0)
    counts = np.linspace(0, m, _THRESHOLDS_TRIED).astype(int) if measurement.noise_ratio else [m]
    estimates = (np.sign(view) * np.maximum(np.abs(view) - falling[kept], 0) for kept in counts)
    return min(estimates, key=lambda estimate: float(relative_errors(estimate, measurement.x)))


class Oracle(Method):
    """Least squares on the k largest coefficients, given their positions and the best k."""

    def __init__(self, rows: Integers, encoder: Encoder) -> None:
        super().__init__(rows)
        self._has_formula = encoder.is_gaussian

    def errors(self, measurement: Measurement) -> Floats:
        Phi, x = measurement.Phi, measurement.x
        if self._has_formula:
            return mean_oracle_error(x, self.rows, measurement.noise_ratio)
        return np.array([best_oracle_error(Phi[:m], measurement.y(m), x) for m in self.rows])
