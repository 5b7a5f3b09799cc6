"""A density on the positive numbers, tabulated on cells that are split until each is smooth."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sparselimits.numerics.arrays import Floats, Mask
from sparselimits.numerics.quadrature import PANEL_POINTS, panel_interpolation, panel_rule

_PROBES = np.array([1e-6, 1 - 1e-6])  # just inside a cell's ends, where its polynomial is worst
_SMOOTH = 1e-6  # the polynomial's relative error at the probes; its integrals are far better
_NEARLY_SMOOTH = 1e-3
_MOST_POLISHES = 2  # splits of a nearly smooth cell; what they leave is noise
_NEGLIGIBLE = 1e-15  # an error this small a share of every moment that matters
_NARROWEST = 2.0**-36  # beside a cell's position: any narrower, and rounding moves its nodes
_NEAREST_ZERO = 1e-290
_OCTAVES_AT_ONCE = 2.0 ** np.arange(-32, 1)  # a pole at zero spreads over hundreds of them
_MOST_ROUGH = 200  # cells at once: in a density that is all noise they would double for ever
_WORST_ERROR = 1e-4  # the share of a moment that may then still be in doubt


class Mesh(NamedTuple):
    edges: Floats
    points: Floats  # cells × nodes
    log_masses: Floats  # likewise; logarithms, since x^q may make up for a mass that underflows


class _Cells(NamedTuple):
    """In no particular order."""

    low: Floats
    high: Floats
    log_masses: Floats
    roughness: Floats  # the error of the polynomial through the nodes, over the cell's peak
    log_errors: Floats  # the mass that this error puts in doubt
    polishes: Floats


def tabulate(
    log_density: Callable[[Floats], Floats],
    mass_between: Callable[[Floats, Floats], Floats],
    edges: Floats,
    powers: list[float],
) -> Mesh:
    """Refine `edges` until the moments of these powers are accurate.

    No cell that holds a pole becomes smooth, so the narrowest take their mass from `mass_between`.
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
    """About the largest share of any of the moments that each rough cell puts in doubt."""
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
