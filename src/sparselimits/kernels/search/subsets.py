"""The exhaustive search over all subsets of K atoms.

A subset is built one atom at a time, in increasing order, and its depth is the number of atoms
chosen so far. Subsets that begin alike share the work on their first atoms.

Whenever an atom is chosen, its direction is removed from every later atom, as in the modified
Gram-Schmidt method. What remains of a later atom is its residual r. Adding that atom to the subset
would capture (rᵀy)² / ‖r‖² more of the energy of a signal y. The search keeps the correlations rᵀy
and the inverses 1 / ‖r‖² up to date. Trying an atom as the last of a subset then costs three
multiplications for each signal, whatever N and K are.

The loops work on vectors of WIDTH numbers, whose positions are called lanes; see `kernels.vectors`.
The lanes are used in one of two ways. For a batch of signals, each lane holds a signal. A lone
signal would leave the other lanes idle, so each lane then holds an atom. The lone signal's
correlations are stored as an extra coordinate of the residuals, since the same formula updates
both.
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

DEPENDENT = 1e-16  # An atom whose residual has a smaller squared length than this adds nothing.


class Search(NamedTuple):
    """The state of a search for up to `width` signals. The last axis of each array is padded.

    atoms          K × (N + 1) × M. `atoms[depth, :N, j]` is the residual of atom j at that depth,
                   so depth 0 holds the dictionary. For a lone signal, row N holds the correlations.
    inverses       K × M. 1 / ‖r‖² for each of those residuals, or 0 if the atom cannot be added.
    overlaps       M. The multiple of the newest chosen residual that was removed from each atom.
    correlations   max(K − 1, 1) × M × width. rᵀy for each depth, atom and signal of a batch. The
                   correlations for a subset's last atom are needed only once, so for K > 1 they
                   are computed on the spot and not stored. For a lone signal, this is empty.
    energies       (K + 1) × width. Row `depth` is the energy that the atoms chosen so far capture,
                   and row K is the most that any complete subset has captured.
    chosen         K. The atoms of the current subset.
    winners        K × width. The best subset so far for each signal, as floats so that it fits in
                   vectors.
    """

    atoms: Floats
    inverses: Floats
    overlaps: Floats
    correlations: Floats
    energies: Floats
    chosen: Integers
    winners: Floats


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
    """Copy an N × M dictionary into depth 0."""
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
    """Fill `state.winners` for the signals in the first `used` columns of `batch[:N]`."""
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
        elif i + last - depth >= M:  # Too few atoms are left to complete a subset.
            depth -= 1
        else:
            _orthogonalise(state, depth, i, M)
            if not alone:
                _update_batch(state, depth, i, M, used)
            depth += 1
            chosen[depth] = i


@inline
def _correlate(state: Search, M: int, batch: Floats, used: int, alone: bool) -> None:
    """Start a search: forget the best energies, and correlate every atom with every signal."""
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
    """Choose atom i, and write the later atoms' residuals and inverses at the next depth."""
    atoms, residuals, inverse = state.atoms[depth], state.atoms[depth + 1], state.inverses[depth, i]
    N = len(atoms) - 1
    for c in range((i + 1) & -WIDTH, M, WIDTH):
        overlaps, squares = doubles(0), doubles(0)
        for n in range(N):
            overlaps += atoms[n, i] * load(atoms, n, c)
        overlaps = overlaps * inverse
        for n in range(N):
            entries = load(atoms, n, c) - atoms[n, i] * overlaps
            store(residuals, n, c, entries)
            squares += entries * entries
        store(residuals, N, c, load(atoms, N, c) - atoms[N, i] * overlaps)
        store(state.overlaps, c, overlaps)
        eligible = (squares > DEPENDENT) & (lanes() > i - c)
        store(state.inverses, depth + 1, c, where(eligible, 1 / squares, 0))
    state.energies[depth + 1, 0] = state.energies[depth, 0] + atoms[N, i] * atoms[N, i] * inverse


@inline
def _update_batch(state: Search, depth: int, i: int, M: int, used: int) -> None:
    """After the choice of atom i, write a batch's energies and correlations at the next depth."""
    correlations, energies = state.correlations, state.energies
    for t in range(0, used, WIDTH):
        of_chosen = load(correlations, depth, i, t)
        gain = of_chosen * of_chosen * state.inverses[depth, i]
        store(energies, depth + 1, t, load(energies, depth, t) + gain)
        if depth + 1 < len(correlations):
            for j in range(i + 1, M):
                remaining = load(correlations, depth, j, t) - state.overlaps[j] * of_chosen
                store(correlations, depth + 1, j, t, remaining)


@inline
def _finish_batch(state: Search, start: int, M: int, used: int) -> None:
    """Try each atom from `start` on as the last of the subset, and update a batch's winners."""
    last = len(state.atoms) - 1
    correlations, inverses = state.correlations[max(last - 1, 0)], state.inverses[last]
    for t in range(0, used, WIDTH):
        of_chosen = load(correlations, start - 1, t) if last else doubles(0)
        gain, atom = doubles(0), doubles(start)
        for j in range(np.uint64(start), np.uint64(M)):
            remaining = load(correlations, j, t) - state.overlaps[j] * of_chosen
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
    """Try each atom from `start` on as the last, and update the winners of a lone signal."""
    last, energies = len(state.atoms) - 1, state.energies
    correlations, inverses = state.atoms[last, -1], state.inverses[last]
    gain, atom = doubles(0), doubles(start)
    for c in range(start & -WIDTH, M, WIDTH):
        added = load(correlations, c) * load(correlations, c) * load(inverses, c)
        atom, gain = where(added > gain, lanes() + c, atom), maximum(added, gain)
    if flags(energies[last, 0] + gain > energies[last + 1, 0]):
        most = largest(gain)
        energies[last + 1, 0] = energies[last, 0] + most
        # Of the atoms that tie, take the first, as a batch does.
        state.winners[last, 0] = -largest(where(gain >= most, 0 - atom, -np.inf))
        for k in range(last):
            state.winners[k, 0] = state.chosen[k]
