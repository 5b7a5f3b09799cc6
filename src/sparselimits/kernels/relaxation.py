"""Local optimisation of a packing of M lines in R^N, which lowers its coherence.

The coherence is a maximum, and so is not smooth. We minimise a smooth energy instead, which treats
the lines as soft bodies that overlap when they are pressed together. The *softness* is about how
far two touching lines overlap.

With g_ij the inner product of unit vectors i and j, the energy is

    E = P t + ½ Σ_{i<j} (|g_ij| − t + λ_ij)₊²,

minimised over the vectors and the threshold t. As the pressure P falls to 0, t rises to the
coherence max |g_ij|. The offsets λ are the multipliers of the augmented Lagrangian method,
which reaches that limit at a fixed pressure.
"""

from typing import NamedTuple

import numpy as np

from sparselimits.kernels.jit import allocating, kernel
from sparselimits.kernels.products import add_multiple, inner_product
from sparselimits.numerics.arrays import Floats

_MEMORY = 6  # L-BFGS remembers this many steps, each with its change of the gradient.


class Relaxed(NamedTuple):
    """A local minimum of the energy."""

    lines: Floats  # M × N: a unit vector along each line
    overlaps: Floats  # M × M: the bracket in E, which is 0 for lines that do not touch
    # The coherence extrapolated to P = 0, which nearby packings are unlikely to beat.
    outlook: float
    evaluations: int  # how often the energy was evaluated, as a measure of the work


def relax(lines: Floats, softness: float, steps: int, offsets: Floats | None = None) -> Relaxed:
    """Minimise E from the M × N `lines`, in at most `steps` steps.

    The pressure is such that touching lines overlap by about `softness`. The M × M `offsets` are λ,
    and are 0 by default.
    """
    M, N = lines.shape
    lines = lines / np.linalg.norm(lines, axis=1, keepdims=True)
    pressure = softness * M * (N - 1)
    overlaps = np.empty((M, M))
    offsets = np.zeros((M, M)) if offsets is None else offsets
    unknowns = np.append(lines, 0.0)
    evaluations = _minimise(unknowns, lines, offsets, pressure, steps, overlaps)
    overlaps = np.abs(overlaps)
    outlook = np.vdot(overlaps, np.abs(lines @ lines.T)) / max(overlaps.sum(), 1e-300)
    return Relaxed(lines, overlaps, float(outlook), evaluations)


def polish(lines: Floats, rounds: int, steps: int) -> Floats:
    """Refine the M × N `lines` to the nearby local minimum of the coherence itself.

    This is the augmented Lagrangian method. Each round lowers the softness, and takes the overlaps
    of the round before as its offsets.
    """
    offsets = None
    for softness in np.geomspace(1e-4, 1e-6, rounds):
        if offsets is not None and offsets.any():
            offsets *= softness * lines.shape[0] * (lines.shape[1] - 1) * 2 / offsets.sum()
        lines, offsets, _, _ = relax(lines, softness, steps, offsets)
    return lines


@allocating
def _energy(
    unknowns: Floats,
    lines: Floats,
    offsets: Floats,
    pressure: float,
    overlaps: Floats,
    gradient: Floats,
) -> float:
    """Return E at `unknowns`: M vectors of any length, one after another, and then a scaled t.

    Three arrays are filled on the way: `gradient`, of the same size as `unknowns`; `lines`, M × N,
    with the vectors at unit length; and `overlaps`, M × M, with the bracket in E, signed as g is.
    """
    M, N = lines.shape
    # The threshold acts on every contact at once. In this unit, E is about as curved along it as
    # along the other unknowns.
    unit = 1 / np.sqrt(M * N / 2)
    threshold = unknowns[-1] * unit
    shrink = np.empty(M)
    for i in range(M):
        squares = 0.0
        for k in range(N):
            squares += unknowns[i * N + k] ** 2
        shrink[i] = 1 / np.sqrt(squares)
        for k in range(N):
            lines[i, k] = unknowns[i * N + k] * shrink[i]
    np.dot(lines, lines.T, overlaps)
    for i in range(M):
        overlaps[i, i] = 0.0
    total, squares = 0.0, 0.0
    flat, flat_offsets = overlaps.ravel(), offsets.ravel()
    for pair in range(M * M):
        excess = abs(flat[pair]) - threshold + flat_offsets[pair]
        excess = excess if excess > 0 else 0.0
        flat[pair] = excess if flat[pair] > 0 else -excess
        total += excess
        squares += excess * excess
    forces = np.dot(overlaps, lines)
    for i in range(M):
        radial = 0.0
        for k in range(N):
            radial += forces[i, k] * lines[i, k]
        for k in range(N):
            gradient[i * N + k] = (forces[i, k] - radial * lines[i, k]) * shrink[i]
    gradient[-1] = (pressure - total / 2) * unit
    return pressure * threshold + squares / 4


@kernel
def _minimise(
    point: Floats, lines: Floats, offsets: Floats, pressure: float, steps: int, overlaps: Floats
) -> int:
    """Minimise `_energy` from `point`, by L-BFGS with backtracking, and count its evaluations.

    The result is left in `lines` and `overlaps`. SciPy's L-BFGS is not used, because each of its
    steps would take ten times as long as evaluating the energy does.
    """
    size = point.size
    moves, changes = np.zeros((_MEMORY, size)), np.zeros((_MEMORY, size))
    curvature, along = np.zeros(_MEMORY), np.zeros(_MEMORY)
    gradient, trial_gradient = np.empty(size), np.empty(size)
    # Start t where the overlaps balance the pressure; Newton's method gets there from below.
    energy = 0.0
    evaluations = 0
    while evaluations < 30:
        energy = _energy(point, lines, offsets, pressure, overlaps, gradient)
        evaluations += 1
        if abs(gradient[-1]) * np.sqrt(size) < 0.1 * pressure:
            break
        point[-1] -= gradient[-1] * size / max(np.count_nonzero(overlaps), 1)
    scale = 0.1
    for step in range(steps):
        if inner_product(gradient, gradient) * size < 1e-9 * pressure**2:
            break
        direction = gradient.copy()
        for age in range(min(step, _MEMORY)):
            slot = (step - 1 - age) % _MEMORY
            along[slot] = inner_product(moves[slot], direction) * curvature[slot]
            add_multiple(direction, -along[slot], changes[slot])
        direction *= scale
        for age in range(min(step, _MEMORY) - 1, -1, -1):
            slot = (step - 1 - age) % _MEMORY
            correction = along[slot] - inner_product(changes[slot], direction) * curvature[slot]
            add_multiple(direction, correction, moves[slot])
        slope, length = inner_product(gradient, direction), 1.0
        while True:
            trial = point - length * direction
            trial_energy = _energy(trial, lines, offsets, pressure, overlaps, trial_gradient)
            evaluations += 1
            if trial_energy <= energy - 1e-4 * length * slope:
                break
            length *= 0.3
            if length < 1e-8:  # Rounding has taken over, so restore the results at `point`.
                _energy(point, lines, offsets, pressure, overlaps, gradient)
                return evaluations
        slot = step % _MEMORY
        moves[slot], changes[slot] = trial - point, trial_gradient - gradient
        product = inner_product(moves[slot], changes[slot])
        curvature[slot] = 1 / product if product > 0 else 0.0
        if product > 0:
            scale = product / inner_product(changes[slot], changes[slot])
        gradient, trial_gradient = trial_gradient, gradient
        point, energy = trial, trial_energy
    return evaluations
