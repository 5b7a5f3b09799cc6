"""The exhaustive search itself.

Subsets are visited depth first. Choosing an atom orthogonalises the later atoms against it, as in
modified Gram-Schmidt, and updates their correlations with the signals. The last atom of a subset
then costs three multiplications for each signal, whatever N and K are.

A batch has a signal in each lane of a vector. A lone signal would leave the other lanes idle, so it
has an atom in each, and its correlations go along as one more coordinate of the atoms.
"""

from typing import NamedTuple

import numpy as np

from sparselimits.kernels.jit import inline, inner
from sparselimits.kernels.products import TILE, subtract_product
from sparselimits.kernels.vectors import (
    WIDTH,
    aligned_zeros,
    doubles,
    flags,
    lanes,
    largest,
    load,
    load_unpadded,
    maximum,
    store,
    where,
)
from sparselimits.numerics.arrays import Floats, Integers

DEPENDENT = 1e-16  # an atom with less squared length than this outside a span adds nothing


class Search(NamedTuple):
    """The first axis is the depth: the number of atoms chosen so far."""

    atoms: Floats  # K × (N + 1) × M: what those leave of the others; a lone signal's correlations
    inverses: Floats  # K × M: 1 / squared length of that, or 0 for an atom that cannot be next
    overlaps: Floats  # M: how much each atom held of the one chosen last
    correlations: Floats  # (K − 1) × M × lanes, for a batch; the deepest are never stored
    energies: Floats  # (K + 1) × lanes: what the chosen atoms capture; last, the most so far
    chosen: Integers  # K
    winners: Floats  # K × lanes: the subset that captures that most


@inline
def empty_search(N: int, M: int, K: int, width: int) -> Search:
    lengths, stored = aligned_zeros(np.float64, K + 1, M), max(K - 1, 1) if width > 1 else 0
    return Search(
        aligned_zeros(np.float64, K, N + 1, M),
        inverses=lengths,
        overlaps=lengths[K],
        correlations=aligned_zeros(np.float64, stored, M + TILE, width),
        energies=aligned_zeros(np.float64, K + 1, width),
        chosen=aligned_zeros(np.int64, K),
        winners=aligned_zeros(np.float64, K, width),
    )


@inner
def set_atoms(state: Search, dictionary: Floats) -> None:
    N, M = dictionary.shape
    for c in range(0, M, WIDTH):
        squares = doubles(0)
        for n in range(N):
            entries = load_unpadded(dictionary, n, c)
            store(state.atoms, 0, n, c, entries)
            squares += entries * entries
        store(state.inverses, 0, c, where(squares > DEPENDENT, 1 / squares, 0))


@inner
def search(state: Search, M: int, batch: Floats, used: int) -> None:
    """Leave in `winners` the subset that captures the most energy of each column of `batch`."""
    chosen, last, alone = state.chosen, len(state.atoms) - 1, len(state.correlations) == 0
    _correlate(state, M, batch, used, alone)
    depth, chosen[0] = 0, -1
    while depth >= 0:
        i = chosen[depth] = chosen[depth] + 1
        if depth == last:
            if alone:
                _finish_alone(state, i, M)
            else:
                _finish_batch(state, i, M, used)
            depth -= 1
        elif i + last - depth >= M:  # too few atoms are left to complete a subset
            depth -= 1
        else:
            _orthogonalise(state, depth, i, M)
            if not alone:
                _update_batch(state, depth, i, M, used)
            depth += 1
            chosen[depth] = i


@inline
def _correlate(state: Search, M: int, batch: Floats, used: int, alone: bool) -> None:
    atoms, K, N = state.atoms[0], len(state.atoms), len(batch) - 1
    for t in range(0, used, WIDTH):
        store(state.energies, K, t, -1.0)
    if alone:
        for c in range(0, M, WIDTH):
            products = doubles(0)
            for n in range(N):
                products += batch[n, 0] * load(atoms, n, c)
            store(atoms, N, c, products)
    else:
        for j in range(M + TILE):
            for t in range(0, used, WIDTH):
                store(state.correlations, 0, j, t, 0.0)
        # This negates the correlations, but only their squares count.
        subtract_product(state.correlations[0], atoms, batch, N, M, used)


@inline
def _orthogonalise(state: Search, depth: int, i: int, M: int) -> None:
    """Choose atom i, and take it out of the later atoms."""
    atoms, left, inverse = state.atoms[depth], state.atoms[depth + 1], state.inverses[depth, i]
    N = len(atoms) - 1
    for c in range((i + 1) & -WIDTH, M, WIDTH):
        overlaps, squares = doubles(0), doubles(0)
        for n in range(N):
            overlaps += atoms[n, i] * load(atoms, n, c)
        overlaps = overlaps * inverse
        for n in range(N):
            entries = load(atoms, n, c) - atoms[n, i] * overlaps
            store(left, n, c, entries)
            squares += entries * entries
        store(left, N, c, load(atoms, N, c) - atoms[N, i] * overlaps)
        store(state.overlaps, c, overlaps)
        eligible = (squares > DEPENDENT) & (lanes() > i - c)
        store(state.inverses, depth + 1, c, where(eligible, 1 / squares, 0))
    state.energies[depth + 1, 0] = state.energies[depth, 0] + atoms[N, i] * atoms[N, i] * inverse


@inline
def _update_batch(state: Search, depth: int, i: int, M: int, used: int) -> None:
    """Follow the choice of atom i in the energies and correlations."""
    correlations, energies = state.correlations, state.energies
    for t in range(0, used, WIDTH):
        pulled = load(correlations, depth, i, t)
        gain = pulled * pulled * state.inverses[depth, i]
        store(energies, depth + 1, t, load(energies, depth, t) + gain)
        if depth + 1 < len(correlations):
            for j in range(i + 1, M):
                remaining = load(correlations, depth, j, t) - state.overlaps[j] * pulled
                store(correlations, depth + 1, j, t, remaining)


@inline
def _finish_batch(state: Search, start: int, M: int, used: int) -> None:
    """Try each atom from `start` on as the last. Its correlations are formed as they are used."""
    last = len(state.atoms) - 1
    correlations, inverses = state.correlations[max(last - 1, 0)], state.inverses[last]
    for t in range(0, used, WIDTH):
        pulled = load(correlations, start - 1, t) if last else doubles(0)
        gain, atom = doubles(0), doubles(start)
        for j in range(np.uint64(start), np.uint64(M)):
            remaining = load(correlations, j, t) - state.overlaps[j] * pulled
            added = remaining * remaining * inverses[j]
            atom, gain = where(added > gain, doubles(np.int64(j)), atom), maximum(added, gain)
        energy, most = load(state.energies, last, t) + gain, load(state.energies, last + 1, t)
        better = energy > most
        store(state.energies, last + 1, t, maximum(energy, most))
        store(state.winners, last, t, where(better, atom, load(state.winners, last, t)))
        for k in range(last):
            earlier = doubles(state.chosen[k])
            store(state.winners, k, t, where(better, earlier, load(state.winners, k, t)))


@inline
def _finish_alone(state: Search, start: int, M: int) -> None:
    last, energies = len(state.atoms) - 1, state.energies
    correlations, inverses = state.atoms[last, -1], state.inverses[last]
    gain, atom = doubles(0), doubles(start)
    for c in range(start & -WIDTH, M, WIDTH):
        added = load(correlations, c) * load(correlations, c) * load(inverses, c)
        atom, gain = where(added > gain, lanes() + c, atom), maximum(added, gain)
    if flags(energies[last, 0] + gain > energies[last + 1, 0]):
        most = largest(gain)
        energies[last + 1, 0] = energies[last, 0] + most
        state.winners[last, 0] = -largest(where(gain >= most, 0 - atom, -np.inf))  # the first
        for k in range(last):
            state.winners[k, 0] = state.chosen[k]
