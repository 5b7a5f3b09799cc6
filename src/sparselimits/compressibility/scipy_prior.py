"""Any continuous distribution of scipy.stats, as a prior."""

import warnings
from typing import Any

import numpy as np

from sparselimits.compressibility.priors import Prior
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.roots import bracketed_root

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(8)
_NODES, _WEIGHTS = (_NODES + 1) / 2, _WEIGHTS / 2


class ScipyPrior(Prior):
    """A frozen distribution such as `scipy.stats.t(6)`. It may be skewed, shifted or bounded.

    Partial moments are sums over a mesh of |x| that is refined towards every point where the
    density may be singular. Which moments exist is read from the slope of the far tail, and a
    power tail is integrated in closed form past the mesh.
    """

    def __init__(self, distribution: Any) -> None:
        self.distribution = distribution
        support = np.array(distribution.support(), dtype=float)
        if np.isnan(support).any() or not hasattr(distribution, "pdf"):
            raise ValueError("the distribution must be continuous, with valid parameters")
        quartiles = self._quietly("ppf", np.array([0.25, 0.5, 0.75]))
        # Magnitudes are kept in this unit, so that their powers stay in range.
        self._unit = float(np.abs(quartiles).max())
        spread = (quartiles[2] - quartiles[0]) / self._unit
        self._exponent, end = self._far_tail(support, quartiles[1], spread * self._unit)
        location = distribution.kwds.get("loc", 0.0)
        landmarks = np.abs([0, location, quartiles[1], *support[np.isfinite(support)]]) / self._unit
        self._edges = _graded_mesh(landmarks, spread, end / self._unit)
        self._points = self._edges[:-1, None] + np.diff(self._edges)[:, None] * _NODES
        self._masses = self._density(self._points) * np.diff(self._edges)[:, None] * _WEIGHTS
        self._correct_singular_cells(landmarks)
        self._cumulative: dict[float, tuple[Floats, Floats]] = {}
        if not abs((mass := self._sums(0)[1][0]) - 1) < 1e-3:
            raise ValueError(f"scipy's density for this distribution integrates to {mass:.4g}")

    @property
    def tail_exponent(self) -> float:
        return self._exponent

    def norm(self, q: float) -> float:
        return self._unit * (self._sums(q)[1][0] / self._sums(0)[1][0]) ** (1 / q)

    def share_below(self, t: Floats, q: float) -> Floats:
        below, above = self._sums(q)
        u, cell = self._locate(t)
        inside = below[cell] + self._part_of_cell(cell, u, q)
        return np.where(u < self._edges[-1], inside, above[0] - self._beyond(t, q)) / above[0]

    def share_above(self, t: Floats, q: float) -> Floats:
        above = self._sums(q)[1]
        u, cell = self._locate(t)
        inside = np.maximum(above[cell] - self._part_of_cell(cell, u, q), above[cell + 1])
        return np.where(u < self._edges[-1], inside, self._beyond(t, q)) / above[0]

    def threshold(self, kappa: Floats) -> Floats:
        above = self._sums(0)[1] / self._sums(0)[1][0]
        target = np.clip(kappa, max(above[-1] * 2, 1e-250), 1 - 1e-15)
        cell = np.searchsorted(-above, -target, side="right") - 1
        return self._unit * bracketed_root(
            lambda u, share: self.share_above(u * self._unit, 0) / share - 1,
            self._edges[np.maximum(cell - 1, 0)],
            self._edges[np.minimum(cell + 2, above.size - 1)],
            target,
        )

    def sample(self, rng: np.random.Generator, size: int | tuple[int, ...]) -> Floats:
        """Inverts the tabulated distribution, as scipy takes milliseconds a draw for some.

        Signs are random; a Gaussian encoder does not see them.
        """
        above = self._sums(0)[1]
        targets = above[0] * (1 - rng.random(size))
        cell = np.minimum(np.searchsorted(-above, -targets, side="right") - 1, above.size - 2)
        within = (above[cell] - targets) / (above[cell] - above[cell + 1])
        magnitudes = self._edges[cell] + within * (self._edges[cell + 1] - self._edges[cell])
        return self._unit * magnitudes * rng.choice([-1.0, 1.0], size)

    def _quietly(self, method: str, x: Floats) -> Floats:
        """scipy warns of overflow far out in a tail, where the answer 0 is right."""
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            return getattr(self.distribution, method)(x)

    def _density(self, u: Floats) -> Floats:
        """The density of |X| / unit."""
        both = self._quietly("pdf", np.stack([u, -u]) * self._unit)
        return np.nan_to_num(both, nan=0, posinf=0).sum(axis=0) * self._unit

    def _far_tail(self, support: Floats, median: float, spread: float) -> tuple[float, float]:
        """The tail exponent, and a magnitude past which nothing but a power tail is left."""
        exponent, end = np.inf, 0.0
        distances = spread * 2.0 ** np.arange(0, 180, 0.5)
        for bound, side in zip(support, (-1, 1), strict=True):
            if np.isfinite(bound):
                end = max(end, abs(bound))
                continue
            heights = self._quietly("logpdf", median + side * distances) + np.log(spread)
            slopes = -np.diff(np.fmax(heights, -1e9).clip(max=1e9)) / np.log(2) * 2
            # The density is trusted until it nears underflow or, from rounding, stops falling.
            sound = (heights[1:] > -600) & ((slopes > 0.5) | (heights[1:] > -20))
            count = int(np.argmin(np.append(sound, False)))
            # A power tail shows as a stretch of constant slope; a lighter one keeps steepening.
            drift = np.abs(slopes[8:count] - slopes[: max(count - 8, 0)])
            if drift.size and drift.min() < 1e-3:
                steadiest = int(np.argmin(drift)) + 8
                if (
                    count - steadiest < 8
                    or slopes[(steadiest + count) // 2] < slopes[steadiest] + 1
                ):
                    exponent = min(exponent, round(float(slopes[steadiest]), 6))
                    count = min(count, max(steadiest, 60))
            end = max(end, abs(median) + distances[min(count + 1, distances.size - 1)])
        return exponent, end

    def _correct_singular_cells(self, landmarks: Floats) -> None:
        """Quadrature fails beside a pole of the density, so take those masses from the cdf."""
        cells = np.flatnonzero(
            np.isin(self._edges[:-1], landmarks) | np.isin(self._edges[1:], landmarks)
        )
        cells = cells[self._masses[cells].sum(axis=1) > 1e-10]
        low, high = self._edges[cells] * self._unit, self._edges[cells + 1] * self._unit
        cdf = self._quietly("cdf", np.stack([high, low, -low, -high]))
        exact = np.maximum(cdf[0] - cdf[1] + cdf[2] - cdf[3], 0)
        self._masses[cells] *= (exact / self._masses[cells].sum(axis=1))[:, None]

    def _sums(self, q: float) -> tuple[Floats, Floats]:
        """E[|X|^q] below and above each edge of the mesh."""
        if q not in self._cumulative:
            cells = (self._masses * self._points**q).sum(axis=1)
            rest = self._beyond(np.zeros(()), q)
            self._cumulative[q] = (
                np.append(0, np.cumsum(cells)),
                np.cumsum(np.append(rest, cells[::-1]))[::-1],
            )
        return self._cumulative[q]

    def _beyond(self, t: Floats, q: float) -> Floats:
        """E[|X|^q; |X| > t], for t past the mesh."""
        if self._exponent == np.inf:
            return np.zeros_like(t)
        end, decay = self._edges[-1], self._exponent - q - 1
        at_end = self._density(np.array(end)) * end ** (q + 1) / decay
        return at_end * np.maximum(t / self._unit / end, 1) ** -decay

    def _locate(self, t: Floats) -> tuple[Floats, Any]:
        u = np.minimum(t / self._unit, self._edges[-1])
        return u, np.searchsorted(self._edges[:-1], u, side="right") - 1

    def _part_of_cell(self, cell: Any, u: Floats, q: float) -> Floats:
        """E[|X|^q] from the cell's lower edge to u, by the polynomial through its nodes."""
        low, high = self._edges[cell], self._edges[cell + 1]
        powers = np.asarray(2 * (u - low) / (high - low) - 1)[..., None] ** np.arange(9)
        parts = self._masses[cell] * self._points[cell] ** q
        return np.clip((parts * (powers @ _PARTIAL_WEIGHTS)).sum(axis=-1), 0, parts.sum(axis=-1))


def _graded_mesh(landmarks: Floats, spread: float, end: float) -> Floats:
    steps = spread * 2.0 ** np.concatenate([np.arange(-40, -6), np.arange(-6, 12, 0.125)])
    steps = np.append(steps, spread * 2.0 ** np.arange(12, np.log2(end / spread) + 1, 0.25))
    graded = landmarks[:, None] + np.concatenate([-steps, [0], steps])
    bulk = landmarks[2] + spread * np.linspace(-4, 4, 801)  # for kinks that we cannot know of
    return np.unique(np.clip(np.concatenate([graded.ravel(), bulk, [end]]), 0, end))


def _partial_weights() -> Floats:
    """Column k: the integral from −1 of node k's Lagrange polynomial, over its full integral."""
    lagrange = np.linalg.inv(np.vander(2 * _NODES - 1, increasing=True))
    return np.polynomial.polynomial.polyint(lagrange, lbnd=-1) / (2 * _WEIGHTS)


_PARTIAL_WEIGHTS = _partial_weights()
