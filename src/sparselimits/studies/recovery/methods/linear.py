"""The linear methods, which ℓ¹ has to beat."""

import numpy as np
import scipy

from sparselimits.compressibility.encoders import least_squares_errors, orthonormal_rows
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.studies.recovery.encoders import Encoder, Measurement
from sparselimits.studies.recovery.methods.basis import Basis, BasisPair
from sparselimits.studies.recovery.methods.interface import Decoder, equivalent_views
from sparselimits.studies.recovery.methods.wiener_formula import WienerFormula
from sparselimits.studies.recovery.signals import Signals

# From this N on, the Wiener filter's error comes from a formula that holds for long signals.
# Shorter signals are cheap to solve.
_SHORTEST_BY_FORMULA = 128
_RIDGE = 1e-11  # This share is added to a Gram matrix's diagonal, as its rows may be dependent.


class Projection(Decoder):
    """Measures the m coordinates that have the largest variances, and sets the rest to 0.

    With the DCT's low frequencies this is `low_pass`, and with a learned basis it is `trained`. It
    does not use the study's encoder, but its measurements have the study's signal-to-noise ratio.
    """

    def __init__(self, rows: Integers, encoder: Encoder, bases: BasisPair) -> None:
        super().__init__(rows)
        self._transform, self._noise_ratio = encoder.transform, encoder.noise_ratio
        self._bases = bases

    def errors(self, measurement: Measurement) -> Floats:
        signal = measurement.signal
        return self.errors_from_shares(self.energy_shares(signal), signal.half)

    def energy_shares(self, signals: Signals) -> Floats:
        """The share of each signal's energy that lies along each vector of the basis."""
        shares = signals.coefficients(self._bases[signals.half].transform) ** 2
        shares /= shares.sum(axis=-1, keepdims=True)
        return shares

    def errors_from_shares(self, shares: Floats, half: int) -> Floats:
        """The error νe + d, where e and d are the shares kept and dropped, and ν the noise ratio.

        This is linear in the `energy_shares`, so their mean over many signals gives the mean error.
        """
        order = self._bases[half].order
        # Summing what is dropped, and not what is kept, keeps the digits of a small error.
        tails = np.zeros((*shares.shape[:-1], order.size + 1))
        np.cumsum(shares.take(order[::-1], axis=-1), axis=-1, out=tails[..., 1:])
        dropped = tails.take(order.size - self.rows, axis=-1)
        return dropped + self._noise_ratio * (tails[..., -1:] - dropped)

    def estimates(self, measurement: Measurement) -> Floats:
        basis = self._bases[measurement.signal.half]
        coordinates = measurement.signal.coefficients(basis.transform)
        noise = np.random.default_rng(measurement.seed).standard_normal(coordinates.size)
        estimates = np.zeros((self.rows.size, coordinates.size))
        for estimate, m in zip(estimates, self.rows, strict=True):
            kept = basis.order[:m]
            sigma = np.sqrt(measurement.noise_ratio * np.mean(coordinates[kept] ** 2))
            estimate[kept] = coordinates[kept] + sigma * noise[:m]
        return self._transform.coefficients(basis.transform.inverse(estimates))


def low_pass(rows: Integers, encoder: Encoder) -> Projection:
    """The method that keeps the m lowest frequencies, like a filter before a slower converter."""
    cosines = Basis.low_frequencies(encoder.transform)
    return Projection(rows, encoder, (cosines, cosines))


class Wiener(Decoder):
    """x̂ = CΦᵀ(ΦCΦᵀ + σ²I)⁻¹y, the best linear decoder for signals with the covariance C.

    It takes the same measurements as ℓ¹. σ² is the noise ratio times the mean power that C
    predicts for a measurement. Under a Gaussian encoder, the error on a long signal comes from
    `WienerFormula`, and no system is solved.
    """

    def __init__(self, rows: Integers, encoder: Encoder, bases: BasisPair) -> None:
        super().__init__(rows)
        self._encoder, self._bases = encoder, bases
        self._has_formula = encoder.is_gaussian and encoder.N >= _SHORTEST_BY_FORMULA
        # Caches, by the half of the data.
        self._formulas: dict[int, WienerFormula] = {}
        self._covariances: dict[int, Floats] = {}
        self._factors: dict[int, tuple[Floats, Floats]] = {}

    def errors(self, measurement: Measurement) -> Floats:
        if not self._has_formula:
            return super().errors(measurement)
        signal = measurement.signal
        coordinates = signal.coefficients(self._bases[signal.half].transform)
        return self._formula(signal.half).errors(coordinates)

    def estimates(self, measurement: Measurement) -> Floats:
        if measurement.drawn(self.rows).size < self.rows.size:
            return self._typical_estimates(measurement)
        gain, factor = self._factorise(measurement)
        # The leading m × m block of a Cholesky factor is the factor for the first m measurements.
        y = measurement.every_y(self.rows).T
        whitened = scipy.linalg.solve_triangular(factor, y, lower=True, check_finite=False)
        whitened[np.arange(len(y))[:, None] >= self.rows] = 0
        weights = scipy.linalg.solve_triangular(factor.T, whitened, check_finite=False)
        return weights.T @ gain

    def _factorise(self, measurement: Measurement) -> tuple[Floats, Floats]:
        """ΦC, and the lower Cholesky factor of ΦCΦᵀ + σ²I."""
        half = measurement.signal.half
        if half in self._factors:
            return self._factors[half]
        Phi = measurement.Phi[: self.rows[-1]]
        gain = self._times_covariance(Phi, half)
        gram = gain @ Phi.T
        powers = gram.diagonal()
        ridge = _RIDGE * np.where(powers > 0, powers, 1)
        gram[np.diag_indices(len(gram))] += measurement.noise_ratio * powers.mean() + ridge
        found = gain, scipy.linalg.cholesky(gram, lower=True, check_finite=False)
        if self._encoder.is_fixed:
            self._factors[half] = found
        return found

    def _times_covariance(self, Phi: Floats, half: int) -> Floats:
        """ΦC, with Φ and C both in terms of the coefficients under the study's transform."""
        basis, transform = self._bases[half], self._encoder.transform
        if half not in self._covariances:
            root = transform.coefficients(basis.transform.inverse(np.diag(basis.variances**0.5)))
            self._covariances[half] = root.T @ root
        return Phi @ self._covariances[half]

    def _formula(self, half: int) -> WienerFormula:
        if half not in self._formulas:
            variances, noise_ratio = self._bases[half].variances, self._encoder.noise_ratio
            self._formulas[half] = WienerFormula(variances, self.rows, noise_ratio)
        return self._formulas[half]

    def _typical_estimates(self, measurement: Measurement) -> Floats:
        """Simulate the estimates, for a Gaussian encoder that is too large to draw."""
        basis, transform = self._bases[measurement.signal.half], self._encoder.transform
        views = transform.inverse(
            equivalent_views(measurement, self.rows, self.errors(measurement))
        )
        seen = basis.transform.coefficients(views)
        shrinkage = self._formula(measurement.signal.half).shrinkage(basis.variances)
        return transform.coefficients(basis.transform.inverse(seen * shrinkage))


class LeastSquares(Wiener):
    """The solution of least norm, Φ⁺y, which is the Wiener filter for equal variances.

    With noise it is regularised as that filter is. Otherwise its error would grow without bound as
    m nears N.
    """

    def __init__(self, rows: Integers, encoder: Encoder) -> None:
        flat = Basis.flat(encoder.transform)
        super().__init__(rows, encoder, (flat, flat))
        self._fixed_rows: Floats | None = None  # a fixed encoder's, orthonormalised

    def errors(self, measurement: Measurement) -> Floats:
        if measurement.noise_ratio:
            return super().errors(measurement)
        if self._encoder.has_uniform_rows:
            return 1 - self.rows / self._encoder.N  # the paper's (24)
        # Orthonormal rows stay accurate for an ill-conditioned Φ, where a Gram matrix does not.
        basis = orthonormal_rows(measurement.Phi) if self._fixed_rows is None else self._fixed_rows
        if self._encoder.is_fixed:
            self._fixed_rows = basis
        return least_squares_errors(basis, measurement.x, self.rows)

    def _times_covariance(self, Phi: Floats, half: int) -> Floats:
        return Phi / self._encoder.N
