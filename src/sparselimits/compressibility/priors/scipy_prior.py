"""Any continuous distribution of scipy.stats, as a prior.

The density of |X| is integrated numerically on a *mesh*, which divides the positive axis into
intervals called *cells*. Each cell holds several quadrature *nodes*; see mesh.py.
"""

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

# The first mesh has this many cells for each doubling of the distance from the median.
_CELLS_PER_OCTAVE = 4
# The curves need relative accuracy near zero, so cells halve on the way there. These edges are in
# units of the distribution's spread.
_EDGES_NEAR_ZERO = 2.0 ** np.arange(-16, 0)
_MASS_TOLERANCE = 1e-4  # A density may miss 1 by this much, as a few of SciPy's are approximate.
# At most this share of a moment may lie beyond the point to which a light tail can be computed.
_UNSEEN_SHARE = 1e-9
# A node with less probability than this adds nothing to the mean of a bounded function.
_LEAST_MASS = 1e-18
# For sampling, each cell is cut at these places, and draws are uniform within each piece.
_SAMPLING_STEPS = np.linspace(0, 1, 32, endpoint=False)


class _Moment(NamedTuple):
    """E|X|^q, and how it is shared out over the mesh."""

    log_total: float
    at_nodes: Floats  # cells × nodes: the share of each node
    below: Floats  # the share below each edge
    above: Floats  # the share above each edge


class ScipyPrior(Prior):
    """A continuous distribution of `scipy.stats`, as a prior. It may be skewed, shifted or bounded.

    Parameters
    ----------
    distribution : object
        A frozen distribution such as `scipy.stats.t(6)`, an `rv_histogram`, or one of SciPy's newer
        objects, such as `Normal()` or a `Mixture`.

    Raises
    ------
    ValueError
        If the distribution cannot be judged: its tail neither settles to a power nor keeps
        steepening (`studentized_range`), its variance lies beyond the range of floats
        (`lognorm(30)`), or its density is noisy or does not integrate to 1 (`levy_stable(1, 0.5)`,
        the periodic `vonmises`).

    Notes
    -----
    Each tail is followed outward until SciPy's density underflows or turns to noise. It counts as a
    power if its exponent s has settled by then to 0.1% of s − 1, and as light if it is still
    steepening. A power with s above about 1,000 may underflow first, and then counts as light.
    Moments are sums over a mesh of |x|.

    Examples
    --------
    >>> import scipy.stats
    >>> prior = ScipyPrior(scipy.stats.t(3))
    >>> print(prior.tail_exponent, prior.regime)
    4.0 infinite fourth moment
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
            # Every curve needs E X², so a distribution for which it cannot be computed is refused
            # now.
            self._moment(2)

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
        """Return draws of |X| with random signs, which a Gaussian encoder does not notice.

        They come from the tabulated distribution, because SciPy takes milliseconds a draw for some.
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
        """Return the logarithm of the density of |X| at t, which sums that of X at t and at −t."""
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
        """Return the logarithm of the part of E|X|^q that lies beyond the mesh.

        Only the heaviest power tail is left there, so the integral has a closed form.
        """
        if self.tail_exponent == np.inf:
            return -np.inf
        end = self._edges[-1:]
        decay = self.tail_exponent - q - 1
        return float((self._log_density(end) + (q + 1) * np.log(end))[0] - np.log(decay))

    def _locate(self, t: Floats) -> tuple[Integers, Floats]:
        """Return the cell of each magnitude, and its place within that cell, from 0 to 1."""
        t = np.minimum(t, self._edges[-1])
        cell = np.searchsorted(self._edges[:-1], t, side="right") - 1
        return cell, (t - self._edges[cell]) / (self._edges[cell + 1] - self._edges[cell])

    def _share_of_cell(self, cell: Integers, place: Floats, q: float) -> Floats:
        """Return the share of E|X|^q between a cell's lower edge and a place within it."""
        shares = self._moment(q).at_nodes[cell]
        whole = shares.sum(axis=-1)
        part = (shares * panel_portions(np.asarray(place))).sum(axis=-1).clip(0, whole)
        return np.select([place <= 0, place >= 1], [0.0, whole], part)


def _first_edges(part: ScipyDensity) -> Floats:
    """Return the first mesh's edges: the landmarks, and steps that widen away from the median."""
    has_power_tail = any(tail.exponent < np.inf for tail in part.tails)
    end = FARTHEST if has_power_tail else np.abs(part.landmarks).max()
    steps = 2 ** np.arange(np.log2(part.spread / 4), np.log2(end), 1 / _CELLS_PER_OCTAVE)
    centre = abs(part.median)
    around_centre = np.append(centre - steps, centre + steps)
    near_zero = part.spread * _EDGES_NEAR_ZERO
    return np.concatenate([[0, end], np.abs(part.landmarks), around_centre, near_zero]).clip(0, end)


def _log_unseen(tail: FarTail, q: float) -> float:
    """Estimate the logarithm of the part of E|X|^q that lies past the end of a light tail."""
    if tail.exponent < np.inf or tail.log_height == -np.inf:
        return -np.inf
    return tail.log_height + (q + 1) * np.log(abs(tail.start))
