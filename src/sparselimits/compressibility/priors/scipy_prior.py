"""Any continuous distribution of scipy.stats, as a prior."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy

from sparselimits.compressibility.priors.families import Prior, draw_signs
from sparselimits.compressibility.priors.far_tail import FARTHEST, FarTail
from sparselimits.compressibility.priors.mesh import tabulate
from sparselimits.compressibility.priors.scipy_density import ScipyDensity, densities_of
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.numerics.quadrature import panel_portions
from sparselimits.numerics.roots import bracketed_root

_CELLS_PER_OCTAVE = 4  # of the distance from the median, before any cell is split
# In spreads. The curves need relative accuracy near zero, so cells halve on the way there.
_EDGES_NEAR_ZERO = 2.0 ** np.arange(-16, 0)
_MASS_TOLERANCE = 1e-4  # a few of scipy's densities are themselves approximate
_UNSEEN_SHARE = 1e-9  # of a moment, that may lie where a light tail can no longer be computed
_LEAST_MASS = 1e-18  # a lighter node adds nothing to the mean of a bounded function
_SAMPLING_STEPS = np.linspace(0, 1, 32, endpoint=False)  # in a cell; draws are uniform between them


class _Moment(NamedTuple):
    """E|X|^q, and how it is shared out over the mesh."""

    log_total: float
    at_nodes: Floats
    below: Floats  # each edge
    above: Floats


class ScipyPrior(Prior):
    """A distribution such as `scipy.stats.t(6)`, `Normal()`, a `Mixture` or an `rv_histogram`.

    It may be skewed, shifted or bounded. Its partial moments are sums over a mesh of |x|. One
    whose tail cannot be judged, or whose density cannot be integrated, raises ValueError.
    """

    def __init__(self, distribution: object) -> None:
        self.distribution = distribution
        self._parts = densities_of(distribution)
        self._tails = [tail for part in self._parts for tail in part.tails]
        self._edges, self._points, self._log_masses = tabulate(
            self._log_density,
            self._mass_between,
            np.unique(np.concatenate([_first_edges(part) for part in self._parts])),
            powers=[q for q in (0, 1, 2, 4) if self.has_moment(q)],
        )
        self._moments: dict[float, _Moment] = {}
        log_mass = scipy.special.logsumexp(np.append(self._log_masses, self._log_past_mesh(0)))
        if not abs(log_mass) < _MASS_TOLERANCE:
            raise ValueError(f"scipy's density integrates to {np.exp(log_mass):.5g}, not to 1")
        if self.has_moment(2):
            self._moment(2)  # every curve needs it, so refuse now if it is out of reach

    @property
    def tail_exponent(self) -> float:
        return min((tail.exponent for tail in self._tails), default=np.inf)

    def norm(self, q: float) -> float:
        return np.exp((self._moment(q).log_total - self._moment(0).log_total) / q)

    def share_below(self, t: Floats, q: float) -> Floats:
        cell, place = self._locate(t)
        return self._moment(q).below[cell] + self._share_of_cell(cell, place, q)

    def share_above(self, t: Floats, q: float) -> Floats:
        cell, place = self._locate(t)
        above = self._moment(q).above
        return np.maximum(above[cell] - self._share_of_cell(cell, place, q), above[cell + 1])

    def threshold(self, kappa: Floats) -> Floats:
        moment = self._moment(0)
        occupied = np.flatnonzero(moment.at_nodes.any(axis=1))
        cell = np.searchsorted(-moment.above, -kappa).clip(occupied[0] + 1, occupied[-1] + 1) - 1
        whole = moment.at_nodes[cell].sum(axis=-1)
        wanted = (moment.above[cell] - kappa).clip(0, whole)
        place = bracketed_root(
            lambda place, cell, wanted: self._share_of_cell(cell.astype(int), place, 0) - wanted,
            0.0,
            1.0,
            cell,
            wanted,
        )
        return self._edges[cell] + place * np.diff(self._edges)[cell]

    def sample(self, rng: np.random.Generator, size: int | tuple[int, ...]) -> Floats:
        """Inverts the tabulated distribution, as scipy takes milliseconds a draw for some.

        Signs are random; a Gaussian encoder does not see them.
        """
        magnitudes = np.interp(rng.random(size), *self._quantile_table)
        return magnitudes * draw_signs(rng, size)

    def magnitude_rule(self) -> tuple[Floats, Floats]:
        masses = self._moment(0).at_nodes
        counted = masses > _LEAST_MASS
        return self._points[counted], masses[counted] / masses[counted].sum()

    @cached_property
    def _quantile_table(self) -> tuple[Floats, Floats]:
        t = (self._edges[:-1, None] + np.outer(np.diff(self._edges), _SAMPLING_STEPS)).ravel()
        return np.maximum.accumulate(self.share_below(t, 0)), t

    def _log_density(self, t: Floats) -> Floats:
        """Of |X|."""
        heights = [part.log_density(x) for part in self._parts for x in (t, -t)]
        return np.logaddexp.reduce(heights)

    def _mass_between(self, low: Floats, high: Floats) -> Floats:
        sides = ((low, high), (-high, -low))
        return np.sum([part.mass_between(*side) for part in self._parts for side in sides], axis=0)

    def _moment(self, q: float) -> _Moment:
        if q not in self._moments:
            logs = self._log_masses + q * np.log(self._points)
            log_rest = self._log_past_mesh(q)
            log_total = float(np.logaddexp(scipy.special.logsumexp(logs), log_rest))
            most_unseen = log_total + np.log(_UNSEEN_SHARE)
            if any(_log_unseen(tail, q) > most_unseen for tail in self._tails):
                raise ValueError(f"E|X|^{q:g} lies further out than scipy can compute this density")
            at_nodes = np.exp(logs - log_total)
            cells = np.append(at_nodes.sum(axis=1), np.exp(log_rest - log_total))
            below, above = np.append(0, np.cumsum(cells[:-1])), np.cumsum(cells[::-1])[::-1]
            self._moments[q] = _Moment(log_total, at_nodes, below, above)
        return self._moments[q]

    def _log_past_mesh(self, q: float) -> float:
        """ln E[|X|^q] out there, in closed form, as only the heaviest power tail is left."""
        if self.tail_exponent == np.inf:
            return -np.inf
        end = self._edges[-1:]
        decay = self.tail_exponent - q - 1
        return float((self._log_density(end) + (q + 1) * np.log(end))[0] - np.log(decay))

    def _locate(self, t: Floats) -> tuple[Integers, Floats]:
        """The cell of each magnitude, and its place there from 0 to 1."""
        t = np.minimum(t, self._edges[-1])
        cell = np.searchsorted(self._edges[:-1], t, side="right") - 1
        return cell, (t - self._edges[cell]) / (self._edges[cell + 1] - self._edges[cell])

    def _share_of_cell(self, cell: Integers, place: Floats, q: float) -> Floats:
        """Of E|X|^q, from the cell's lower edge to the place."""
        shares = self._moment(q).at_nodes[cell]
        whole = shares.sum(axis=-1)
        part = (shares * panel_portions(np.asarray(place))).sum(axis=-1).clip(0, whole)
        return np.select([place <= 0, place >= 1], [0.0, whole], part)


def _first_edges(part: ScipyDensity) -> Floats:
    """The landmarks, and cells that widen steadily from the median to the end of the tails."""
    has_power_tail = any(tail.exponent < np.inf for tail in part.tails)
    end = FARTHEST if has_power_tail else np.abs(part.landmarks).max()
    steps = 2 ** np.arange(np.log2(part.spread / 4), np.log2(end), 1 / _CELLS_PER_OCTAVE)
    centre = abs(part.median)
    around_centre = np.append(centre - steps, centre + steps)
    near_zero = part.spread * _EDGES_NEAR_ZERO
    return np.concatenate([[0, end], np.abs(part.landmarks), around_centre, near_zero]).clip(0, end)


def _log_unseen(tail: FarTail, q: float) -> float:
    """The logarithm of about how much of E|X|^q lies past the last value of a light tail."""
    if tail.exponent < np.inf or tail.log_height == -np.inf:
        return -np.inf
    return tail.log_height + (q + 1) * np.log(abs(tail.start))
