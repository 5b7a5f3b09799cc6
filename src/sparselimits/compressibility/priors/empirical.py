"""The distribution of a finite sample, as a prior."""

import numpy as np
from numpy.typing import ArrayLike

from sparselimits.compressibility.priors.families import Prior, draw_signs
from sparselimits.numerics.arrays import Floats, finite_array, with_mask

_COARSEST = 0.01  # `resolution` is at most this, however small the sample is.
# `magnitude_rule` groups the samples into bins of this width in ln |x|. The bins reach down to
# e^-300 of the largest sample, below which squares would underflow.
_BIN_WIDTH = 1 / 64
_BINNED_RANGE = 300


class Empirical(Prior):
    """The prior that gives each of n samples the probability 1/n.

    All of its moments are finite, even if those of the samples' source are not. Use
    `tail_exponent_of` to judge the source.

    Parameters
    ----------
    samples : array_like, of any shape
        Real numbers. Exact zeros and ties are fine, and masked values are left out.

    Attributes
    ----------
    magnitudes : ndarray, shape (n,)
        The absolute values of the samples, in increasing order.

    Raises
    ------
    ValueError
        If a sample is not a finite real number, or all are zero.

    Examples
    --------
    >>> from sparselimits.compressibility import best_k_term_error
    >>> print(best_k_term_error(Empirical([1, -1, 2, 4]), kappa=0.25, q=1))
    0.5
    """

    def __init__(self, samples: ArrayLike) -> None:
        present = np.ma.compressed(with_mask("samples", samples))
        self.magnitudes = np.abs(finite_array("samples", present))
        if not self.magnitudes.any():
            raise ValueError("samples must include a value other than zero")
        if (self.magnitudes[1:] < self.magnitudes[:-1]).any():
            self.magnitudes.sort()
        self._sums: dict[float, Floats] = {}

    @property
    def resolution(self) -> float:
        return min(1 / self.magnitudes.size, _COARSEST)

    def norm(self, q: float) -> float:
        return self.magnitudes[-1] * (self._running_sums(q)[-1] / self.magnitudes.size) ** (1 / q)

    def share_below(self, t: Floats, q: float) -> Floats:
        count = np.searchsorted(self.magnitudes, t, side="right")
        if q == 0:
            return count / self.magnitudes.size
        return self._running_sums(q)[count] / self._running_sums(q)[-1]

    def share_above(self, t: Floats, q: float) -> Floats:
        return 1 - self.share_below(t, q)

    def threshold(self, kappa: Floats) -> Floats:
        n = self.magnitudes.size
        return self.magnitudes[np.maximum(np.ceil((1 - kappa) * n).astype(int) - 1, 0)]

    def share_discarded(self, kappa: Floats, q: float) -> Floats:
        """Return the share of E|X|^q that lies outside the largest fraction κ of the samples.

        The largest κn of the n samples are picked by rank. The base class picks them by a threshold
        on the magnitude, which would keep all of several equal samples or none of them.
        """
        sums, n = self._running_sums(q), self.magnitudes.size
        position = (1 - kappa) * n
        whole = np.minimum(position.astype(int), n - 1)
        return (sums[whole] + (position - whole) * (sums[whole + 1] - sums[whole])) / sums[-1]

    def sample(self, rng: np.random.Generator, size: int | tuple[int, ...]) -> Floats:
        return rng.choice(self.magnitudes, size) * draw_signs(rng, size)

    def magnitude_rule(self) -> tuple[Floats, Floats]:
        """Return the root mean square and the share of the samples in each occupied bin."""
        largest, n = self.magnitudes[-1], self.magnitudes.size
        edges = largest * np.exp(-np.arange(0, _BINNED_RANGE, _BIN_WIDTH))
        ends = np.unique(np.append(0, np.searchsorted(self.magnitudes, edges, side="right")))
        counts = np.diff(ends)
        return largest * np.sqrt(np.diff(self._running_sums(2)[ends]) / counts), counts / n

    def _running_sums(self, q: float) -> Floats:
        """Return the sums of the 0, 1, …, n smallest |x|^q, in units of the largest |x|^q."""
        if q not in self._sums:
            sums = np.append(0.0, self.magnitudes)
            sums /= sums[-1]
            sums **= q
            self._sums[q] = np.cumsum(sums, out=sums)
        return self._sums[q]
