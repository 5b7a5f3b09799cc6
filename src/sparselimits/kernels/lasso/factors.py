"""The QR factorisation of the active columns of A, updated as columns enter and leave.

The active columns A_S are those on which x may be non-zero. Below, k is their number, and A is
m × N. Working with A_S = QR, and not with A_SᵀA_S, avoids squaring the condition number.
"""

import math
from typing import NamedTuple

import numpy as np

from sparselimits.kernels.jit import inline, inner
from sparselimits.kernels.products import dot
from sparselimits.kernels.vectors import WIDTH, aligned_zeros, doubles, load, padded, store, total
from sparselimits.numerics.arrays import Floats, Integers

# A column depends on the active ones if less than this share of its length lies outside their span.
_DEPENDENT = 1e-14
# Such a column gets this share of its length as its diagonal entry in R. The next step then runs
# along the null space of A_S until another column leaves, as a pivot of the simplex method does.
_TOKEN_PIVOT = 1e-50
# Gram–Schmidt is repeated if it leaves less than this share of a vector's energy.
_CANCELLATION = 0.01
# `tilt` is solved for afresh if the removal of a column leaves less than this share of its energy.
_LOST_DIGITS = 1e-3


class Factors(NamedTuple):
    """The state of the solver. Arrays of length k list the active columns in the order of R."""

    columns: Integers  # k: the index in A of each active column
    signs: Floats  # k: s, the sign that each weight must keep
    weights: Floats  # k: the non-zero entries of x
    Q: Floats  # k × m: an orthonormal basis of the active columns, as rows
    R: Floats  # k × k, upper triangular: A_S = QᵀR
    inside: Floats  # k: Qy, the coordinates of y within the span of the active columns
    outside: Floats  # m: y − QᵀQy, the part of y that they cannot fit
    tilt: Floats  # k: the solution of Rᵀ·tilt = s. A penalty λ shifts the fit by −λ·tilt.
    work: Floats  # k: scratch space


@inline
def empty_factors(m: int, N: int) -> Factors:
    """Make room for as many independent columns as there can be, and one dependent column.

    R has spare rows and columns, because it is read in blocks of four rows and of whole vectors.
    """
    most = min(m, N) + 1
    short, Q = aligned_zeros(np.float64, 5, most), aligned_zeros(np.float64, most + 1, m)
    R, columns = aligned_zeros(np.float64, most + 3, most + WIDTH), aligned_zeros(np.int64, most)
    return Factors(columns, short[0], short[1], Q, R, short[2], Q[most], short[3], short[4])


@inline
def _four_products(
    table: Floats, i: int, vector: Floats, start: int, stop: int
) -> tuple[float, float, float, float]:
    """Return table[i : i + 4, start:stop] @ vector[start:stop]."""
    s0 = s1 = s2 = s3 = doubles(0)
    for c in range(start, stop, WIDTH):
        part = load(vector, c)
        s0, s1 = s0 + part * load(table, i, c), s1 + part * load(table, i + 1, c)
        s2, s3 = s2 + part * load(table, i + 2, c), s3 + part * load(table, i + 3, c)
    return total(s0), total(s1), total(s2), total(s3)


@inner
def orthogonalise(Q: Floats, k: int, m: int, vector: Floats, coordinates: Floats) -> float:
    """Remove from `vector` its part in the span of Q[:k], and return the length that remains.

    The coordinates of the removed part are added to `coordinates`.
    """
    energy = dot(vector, vector, m)
    for _ in range(2):
        for i in range(0, k & -4, 4):
            h0, h1, h2, h3 = _four_products(Q, i, vector, 0, m)
            for c in range(0, m, WIDTH):
                rest = load(vector, c) - h0 * load(Q, i, c) - h1 * load(Q, i + 1, c)
                store(vector, c, rest - h2 * load(Q, i + 2, c) - h3 * load(Q, i + 3, c))
            coordinates[i] += h0
            coordinates[i + 1] += h1
            coordinates[i + 2] += h2
            coordinates[i + 3] += h3
        for i in range(k & -4, k):
            along = dot(Q[i], vector, m)
            for c in range(0, m, WIDTH):
                store(vector, c, load(vector, c) - along * load(Q, i, c))
            coordinates[i] += along
        before, energy = energy, dot(vector, vector, m)
        if energy >= _CANCELLATION * before:
            break
    return math.sqrt(energy)


@inner
def append_column(A: Floats, m: int, factors: Factors, k: int) -> bool:
    """Extend the factors of k columns by `columns[k]`, and say whether that is independent.

    The caller must then orthogonalise `outside` against the new row of Q.
    """
    columns, signs, _, Q, R, inside, _, tilt, coordinates = factors
    new, column = Q[k], columns[k]
    store(new, padded(m) - WIDTH, 0.0)
    for i in range(m):
        new[i] = A[i, column]
    for c in range(0, k, WIDTH):
        store(coordinates, c, 0.0)
    length = math.sqrt(dot(new, new, m))
    pivot = orthogonalise(Q, k, m, new, coordinates)
    is_independent = pivot > _DEPENDENT * length
    normaliser = 1 / pivot if is_independent else 0.0
    for c in range(0, m, WIDTH):
        store(new, c, load(new, c) * normaliser)
    for i in range(k):
        R[i, k] = coordinates[i]
    R[k, k] = pivot if is_independent else _TOKEN_PIVOT * length
    tilt[k], inside[k] = (signs[k] - dot(coordinates, tilt, k)) / R[k, k], 0.0
    return is_independent


@inner
def remove_column(factors: Factors, k: int, m: int, place: int) -> None:
    """Remove the active column at this place, and make R triangular again by Givens rotations."""
    columns, signs, weights, Q, R, inside, outside, tilt, _ = factors
    last = k - 1
    for i in range(k):
        for c in range(max(place, i - 1), last, WIDTH):
            store(R, i, c, load(R, i, c + 1))
    for i in range(place, last):
        columns[i], signs[i], weights[i] = columns[i + 1], signs[i + 1], weights[i + 1]
        radius = math.sqrt(R[i, i] * R[i, i] + R[i + 1, i] * R[i + 1, i])
        cos, sin = R[i, i] / radius, R[i + 1, i] / radius
        _rotate(R, i, i, last, cos, sin)
        _rotate(Q, i, 0, m, cos, sin)
        upper, lower = inside[i], inside[i + 1]
        inside[i], inside[i + 1] = cos * upper + sin * lower, cos * lower - sin * upper
        upper, lower = tilt[i], tilt[i + 1]
        tilt[i], tilt[i + 1] = cos * upper + sin * lower, cos * lower - sin * upper
    for c in range(0, m, WIDTH):
        store(outside, c, load(outside, c) + inside[last] * load(Q, last, c))
    removed, tilt[last] = tilt[last], 0.0  # `dot` reads whole vectors, so the padding must be 0.
    if removed * removed * _LOST_DIGITS > dot(tilt, tilt, last):
        for i in range(last):
            known = 0.0
            for j in range(i):
                known += R[j, i] * tilt[j]
            tilt[i] = (signs[i] - known) / R[i, i]


@inner
def _rotate(table: Floats, i: int, start: int, stop: int, cos: float, sin: float) -> None:
    """Rotate rows i and i + 1 of a table, between these columns."""
    for c in range(start, stop, WIDTH):
        upper, lower = load(table, i, c), load(table, i + 1, c)
        store(table, i, c, cos * upper + sin * lower)
        store(table, i + 1, c, cos * lower - sin * upper)


@inner
def fit_weights(factors: Factors, k: int, penalty: float) -> None:
    """Fill `work` with the minimiser of ½‖A_S a − y‖² + penalty·sᵀa, by back-substitution."""
    R, inside, tilt, fitted = factors.R, factors.inside, factors.tilt, factors.work
    for i in range(0, k, WIDTH):
        store(fitted, i, 0.0)
    # Rows are taken four at a time, so that their long products need not wait for one another.
    # In the last block, the entries from k on are 0.
    for i in range((k - 1) & -4, -1, -4):
        a, b, c, d = _four_products(R, i, fitted, (i + 4) & -WIDTH, k)
        d = inside[i + 3] - penalty * tilt[i + 3] - d
        d = d * (1 / R[i + 3, i + 3]) if i + 3 < k else 0.0
        c = inside[i + 2] - penalty * tilt[i + 2] - c - R[i + 2, i + 3] * d
        c = c * (1 / R[i + 2, i + 2]) if i + 2 < k else 0.0
        b = inside[i + 1] - penalty * tilt[i + 1] - b - R[i + 1, i + 3] * d - R[i + 1, i + 2] * c
        b = b * (1 / R[i + 1, i + 1]) if i + 1 < k else 0.0
        a = inside[i] - penalty * tilt[i] - a - R[i, i + 3] * d - R[i, i + 2] * c - R[i, i + 1] * b
        fitted[i], fitted[i + 1], fitted[i + 2], fitted[i + 3] = a * (1 / R[i, i]), b, c, d
