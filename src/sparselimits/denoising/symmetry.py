"""Random sets of lines with the symmetry of a small group, as starts for the packing search.

Gradient descent keeps any symmetry that it starts with, and among symmetric packings it meets few
poor local optima. A group acts on R^N through orthogonal matrices, and the orbit of a line is the
set of its images under all of them.
"""

from functools import cache
from math import gcd

import numpy as np

from sparselimits.numerics.arrays import Floats

_Permutation = tuple[int, ...]
_LARGEST_ORDER = 120
_SAME_LINE = 1 - 1e-9  # Two lines count as the same if their |cosine| is above this.


def symmetric_lines(rng: np.random.Generator, N: int, count: int) -> Floats:
    """Return `count` vectors in R^N, as rows, that form whole orbits of a random group.

    If whole orbits cannot make up the count, random vectors of any length fill the rest.
    """
    group = _random_action(rng, N, count)
    lines = np.empty((0, N))
    short_orbits = rng.choice([0, 0, 1, 2, 4])
    for attempt in range(40 + count):
        vector, room = rng.standard_normal(N), count - len(lines)
        if room == 0:
            return lines
        if attempt < short_orbits or room < len(group):
            vector = _with_stabiliser(rng, group, vector)
        if (length := np.linalg.norm(vector)) < 1e-6:
            continue
        orbit = group @ (vector / length)
        orbit = orbit[~np.tril(np.abs(orbit @ orbit.T) > _SAME_LINE, -1).any(axis=1)]
        if len(orbit) <= room and not (np.abs(lines @ orbit.T) > _SAME_LINE).any():
            lines = np.vstack([lines, orbit])
        elif attempt > 12 + count // len(group):
            break
    return np.vstack([lines, rng.standard_normal((count - len(lines), N))])


def _with_stabiliser(rng: np.random.Generator, group: Floats, vector: Floats) -> Floats:
    """Project a vector so that up to two random elements of the group map its line to itself.

    The line's orbit then has fewer lines than the group has elements.
    """
    chosen = group[rng.integers(len(group), size=rng.choice([0, 1, 1, 1, 2]))]
    signs = rng.choice([-1, 1], (len(chosen), 1, 1))
    moved = (chosen - signs * np.eye(vector.size)).reshape(-1, vector.size)
    values, vectors = np.linalg.eigh(moved.T @ moved)
    fixed = vectors[:, values < 1e-9]
    return fixed @ (vector @ fixed)


def _random_action(rng: np.random.Generator, N: int, count: int) -> Floats:
    """Return the matrices (order × N × N) by which a random group acts on R^N.

    They are block diagonal, and each block is an irreducible representation of the group.
    """
    while True:
        if rng.random() < 0.45:
            order = int(rng.choice([2, 2, 3, 3, 4, 4, 5, 5, 6, 6, *range(7, 25)]))
            generators: tuple[_Permutation, ...] = (_cycle(order),)
        else:
            generators = _groups()[rng.integers(len(_groups()))]
        pieces = _representations(generators)
        if len(pieces[0]) <= 6 * count:
            break
    group, filled = np.zeros((len(pieces[0]), N, N)), 0
    # `pieces` lists a representation about as often as its dimension. A good packing is nearly a
    # tight frame, which holds the representations in those proportions too.
    while filled < N:
        for index in rng.permutation(len(pieces)):
            if filled + (size := pieces[index].shape[1]) <= N and rng.random() < 0.8:
                group[:, filled : filled + size, filled : filled + size] = pieces[index]
                filled += size
    return group


def _cycle(length: int, start: int = 0) -> _Permutation:
    """Return the permutation that rotates `length` points, which are numbered from `start`."""
    return tuple(start + (index + 1) % length for index in range(length))


@cache
def _groups() -> list[tuple[_Permutation, ...]]:
    """Return two permutations that generate each of a list of small groups.

    The list has semidirect products of two cyclic groups, Z_p ⋊ Z_q, and randomly generated groups
    of permutations of up to 9 points. Those are told apart by their order and by how many of their
    elements are their own inverse.
    """
    groups: list[tuple[_Permutation, ...]] = [
        (
            (*_cycle(p), *range(p, p + q)),
            (*(twist * x % p for x in range(p)), *_cycle(q, p)),
        )
        for p in range(2, 22)
        for q in (2, 3, 4, 5, 6, 8)
        for twist in range(1, p)
        if p * q <= 64 and pow(twist, q, p) == 1 and (twist > 1 or gcd(p, q) > 1)
    ]
    rng, seen = np.random.default_rng(0), set()
    for _ in range(3000):
        points, powers = int(rng.integers(4, 10)), rng.choice([1, 1, 2, 3], 2)
        pair = [np.linalg.matrix_power(rng.permutation(np.eye(points)), power) for power in powers]
        generators = tuple(tuple(matrix.argmax(axis=1).tolist()) for matrix in pair)
        elements = _elements(generators)
        if 8 <= len(elements) <= _LARGEST_ORDER:
            involutions = sum(all(g[x] == i for i, x in enumerate(g)) for g in elements)
            if (signature := (len(elements), involutions)) not in seen:
                seen.add(signature)
                groups.append(generators)
    return groups


def _elements(generators: tuple[_Permutation, ...]) -> dict[_Permutation, int]:
    """Number the elements of the group that these permutations generate.

    For a group of more than `_LARGEST_ORDER` elements, the list stops soon after that many.
    """
    found = [tuple(range(len(generators[0])))]
    numbers = {found[0]: 0}
    for element in found:
        for generator in generators:
            if (product := tuple(generator[x] for x in element)) not in numbers:
                numbers[product] = len(found)
                found.append(product)
        if len(found) > _LARGEST_ORDER:
            break
    return numbers


@cache
def _representations(generators: tuple[_Permutation, ...]) -> list[Floats]:
    """Return the group's real irreducible representations, each as order × d × d matrices.

    The group acts on vectors with one entry for each of its elements, by permuting the entries. The
    eigenspaces of a random symmetric matrix that commutes with this action are its irreducible
    parts.
    """
    elements = np.array(list(_elements(generators)))
    # To build the multiplication table, each permutation is hashed to a number, by which each
    # product is then looked up.
    codes = np.random.default_rng(0).integers(2**40, size=elements.shape[1])
    ranking = np.argsort(elements @ codes)
    table = ranking[np.searchsorted((elements @ codes)[ranking], elements[:, elements] @ codes)]
    commuting = np.random.default_rng(0).standard_normal(len(table))[np.argsort(table, axis=1)]
    values, vectors = np.linalg.eigh(commuting + commuting.T)
    spaces = np.split(vectors, np.flatnonzero(np.diff(values) > 1e-8) + 1, axis=1)
    return [space[table].transpose(0, 2, 1) @ space for space in spaces]
