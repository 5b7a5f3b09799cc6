"""A density on the positive numbers, tabulated for integration.

The axis is cut into intervals, called *cells*, which together form the *mesh*. Each cell holds the
nodes of a Gauss–Legendre rule. A cell's *roughness* is the error of the polynomial that
interpolates the density at those nodes, relative to the cell's largest density. Cells are split
until they are smooth, or hold too little probability to matter.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sparselimits.numerics.arrays import Floats, Mask
from sparselimits.numerics.quadrature import PANEL_POINTS, panel_interpolation, panel_rule

# Roughness is measured just inside a cell's ends, where its polynomial is least accurate.
_PROBES = np.array([1e-6, 1 - 1e-6])
_SMOOTH = 1e-6  # This much roughness is accepted. The cell's integrals are far more accurate.
_NEARLY_SMOOTH = 1e-3
# A nearly smooth cell is split at most this often. Any roughness that remains is noise.
_MOST_POLISHES = 2
_NEGLIGIBLE = 1e-15  # A cell is not split if its error is below this share of every moment.
# In a cell narrower than this share of its position, rounding would move the nodes.
_NARROWEST = 2.0**-36
_NEAREST_ZERO = 1e-290
# The cell at zero is split into many octaves at once, since a pole there spans hundreds of them.
_OCTAVES_AT_ONCE = 2.0 ** np.arange(-32, 1)
# Splitting stops if this many cells are rough at once, since in a noisy density their number would
# double for ever. The density is then refused if they put too large a share of a moment in doubt.
_MOST_ROUGH = 200
_WORST_ERROR = 1e-4


class Mesh(NamedTuple):
    """The cells in increasing order, and the probability that each node stands for.

    Probabilities are kept as logarithms, since one that underflows may still matter once it is
    multiplied by x^q.
    """

    edges: Floats  # cells + 1
    points: Floats  # cells × nodes
    log_masses: Floats  # cells × nodes


class _Cells(NamedTuple):
    """The cells while they are being split: one in each row of each array, in any order."""

    low: Floats
    high: Floats
    log_masses: Floats
    roughness: Floats
    log_errors: Floats  # the logarithm of the probability that the roughness puts in doubt
    polishes: Floats  # how often the cell's ancestors were split when already nearly smooth


def tabulate(
    log_density: Callable[[Floats], Floats],
    mass_between: Callable[[Floats, Floats], Floats],
    edges: Floats,
    powers: list[float],
) -> Mesh:
    """Split the cells between `edges` until E X^q is accurate for each q in `powers`.

    A cell that holds a pole never becomes smooth. Once it is too narrow to split, its probability
    is taken from `mass_between(low, high)`.
    """
    cells = _measure(log_density, edges[:-1], edges[1:], np.zeros(edges.size - 1))
    while True:
        doubts = _doubts(cells, powers)
        doubtful = (doubts > _NEGLIGIBLE) & (cells.polishes < _MOST_POLISHES)
        narrowest = (cells.low > (1 - _NARROWEST) * cells.high) | (cells.high < _NEAREST_ZERO)
        chosen = doubtful & ~narrowest
        if not chosen.any() or (cells.roughness[chosen] > _NEARLY_SMOOTH).sum() > _MOST_ROUGH:
            break
        cells = _split(log_density, cells, chosen)
    if doubts[chosen].sum() > _WORST_ERROR:
        raise ValueError("scipy's density for this distribution is too rough to integrate")

    poles = doubtful & narrowest
    masses = np.fmax(mass_between(cells.low[poles], cells.high[poles]), 0)
    with np.errstate(divide="ignore"):
        cells.log_masses[poles] = np.log(np.outer(masses, panel_rule(np.array([0.0, 1.0]))[1]))
    order = np.argsort(cells.low)
    edges = np.append(cells.low[order], edges[-1])
    return Mesh(edges, panel_rule(edges)[0], cells.log_masses[order])


def _measure(
    log_density: Callable[[Floats], Floats], low: Floats, high: Floats, polishes: Floats
) -> _Cells:
    """Evaluate the density in the cells from `low` to `high`, and find how rough each is."""
    points, weights = (each[:, 0] for each in panel_rule(np.column_stack([low, high])))
    heights = log_density(np.hstack([points, low[:, None] + np.outer(high - low, _PROBES)]))
    peaks = np.nan_to_num(heights.max(axis=1), neginf=0)
    at_nodes, at_probes = np.hsplit(np.exp(heights - peaks[:, None]), [PANEL_POINTS])
    roughness = np.abs(at_nodes @ panel_interpolation(_PROBES).T - at_probes).max(axis=1)
    with np.errstate(divide="ignore"):
        log_masses = heights[:, :PANEL_POINTS] + np.log(weights)
        log_errors = peaks + np.log(roughness * (high - low))
    return _Cells(low, high, log_masses, roughness, log_errors, polishes)


def _doubts(cells: _Cells, powers: list[float]) -> Floats:
    """Estimate, for each cell, the largest share of any moment that its roughness puts in doubt."""
    log_weights = np.outer(powers, np.log(cells.high))
    log_moments = (log_weights + cells.log_masses.max(axis=1)).max(axis=1, initial=-1e300)
    log_shares = (log_weights + cells.log_errors - log_moments[:, None]).max(axis=0)
    return np.where(cells.roughness > _SMOOTH, np.exp(log_shares.clip(max=0)), 0)


def _split(log_density: Callable[[Floats], Floats], cells: _Cells, chosen: Mask) -> _Cells:
    polishes = cells.polishes + (cells.roughness < _NEARLY_SMOOTH)
    pieces = []
    for cell in np.flatnonzero(chosen):
        low, high = cells.low[cell], cells.high[cell]
        edges = [low, (low + high) / 2, high] if low else [0, *(high * _OCTAVES_AT_ONCE)]
        pieces += [(*ends, polishes[cell]) for ends in pairwise(edges)]
    fresh = _measure(log_density, *np.transpose(pieces))
    columns = zip(cells, fresh, strict=True)
    return _Cells(*(np.concatenate([old[~chosen], new]) for old, new in columns))
