"""The global search for a packing of lines with the least coherence.

The lines are treated as soft bodies that repel each other; see `kernels.relaxation`. A *descent*
moves them to a local optimum, and lowers their *softness* in stages as it goes. Packings are
compared by their *outlook*, which is the coherence that they are expected to reach at a softness of
zero.

The search first descends from many fresh starts, and keeps a shortlist of the best results. It then
improves those by basin hopping. A *hop* disturbs a packing, descends again, and moves to the result
unless that is much worse.
"""

from collections.abc import Sequence

import numpy as np

from sparselimits.denoising.frames import coherence
from sparselimits.denoising.symmetry import symmetric_lines
from sparselimits.kernels.relaxation import Relaxed, polish, relax
from sparselimits.numerics.arrays import Floats

_SHORTLIST = 4  # the packings that are kept, and polished at the end
_HARDEST = 1e-4  # the softness at which a descent ends
_SAME_BASIN = 1e-7  # Packings whose outlooks are this close count as one.
_TEMPERATURE = 2e-4  # A hop accepts an outlook that is worse by this much, on average.

# Fresh starts end once the share _STARTS_UNTIL of the budget is spent. Three rounds of hops follow.
# Each pair gives the index on the shortlist from which a round starts (the best packing, the worst,
# and the best again), and the share of the budget at which it ends.
_STARTS_UNTIL = 0.7
_HOPS_UNTIL = ((0, 0.8), (-1, 0.9), (0, 1.0))

# Each relaxation, filled hole and symmetric start is charged this much of the budget.
_RELAXATION_COST, _HOLE_COST, _SYMMETRY_COST = 1e-4, 2e-4, 8e-4


def search_packing(
    rng: np.random.Generator, N: int, M: int, budget: float, starts: Sequence[Floats] = ()
) -> Floats:
    """The best N × M packing found, where M > N ≥ 2.

    `budget` is work, in units of about a second, and is counted rather than timed so that the
    result depends on `rng` alone. `starts` are packings in R^N of any size to begin from.
    """
    search = _Search(rng, N, M)
    for start in starts:
        for softness in (1e-2, 1e-3, _HARDEST):
            search.descend(search.resized(start.T), softness)
    while not search.shortlist or search.spent < _STARTS_UNTIL * budget:
        search.descend(search.fresh_start(), 10 ** rng.uniform(-1.9, -0.9))
    for rank, share in _HOPS_UNTIL:
        search.hop(search.shortlist[rank], until=share * budget)
    steps = int(np.clip(0.1 / search.cost, 200, 3000))
    finalists = [polish(found.lines, rounds=5, steps=steps).T for found in search.shortlist]
    best = min(finalists, key=coherence)
    return min(best, polish(best.T, rounds=12, steps=steps).T, key=coherence)


class _Search:
    """The shortlist and the work spent so far. Here a packing is M × N, with a line in each row."""

    def __init__(self, rng: np.random.Generator, N: int, M: int) -> None:
        self.rng, self.N, self.M = rng, N, M
        # This much of the budget is charged for each evaluation of the energy.
        self.cost = 1.2e-6 * (1 + M * N / 200 + M * M * (N + 6) / 16_000)
        self.spent = 0.0
        self.shortlist: list[Relaxed] = []

    def relax(self, lines: Floats, softness: float, steps: int) -> Relaxed:
        found = relax(lines, softness, steps)
        self.spent += _RELAXATION_COST + found.evaluations * self.cost
        return found

    def descend(self, lines: Floats, softness: float, bar: float | None = None) -> Relaxed | None:
        """Relax `lines` at ever lower softness, and shortlist the result if it is good enough.

        Return None as soon as the outlook is worse than `bar`. By default, `bar` is the outlook
        that a packing needs to get on the shortlist.
        """
        if bar is None:
            bar = self.shortlist[-1].outlook if len(self.shortlist) == _SHORTLIST else np.inf
        while True:
            steps = 80 if softness > 5e-3 else 200 if softness > 5e-4 else 400
            found = self.relax(lines, softness, steps)
            if found.outlook > bar:
                return None
            if softness <= _HARDEST:
                break
            lines, softness = found.lines, max(softness / 5, _HARDEST)
        if all(abs(found.outlook - other.outlook) > _SAME_BASIN for other in self.shortlist):
            ranked = sorted([*self.shortlist, found], key=lambda each: each.outlook)
            self.shortlist = ranked[:_SHORTLIST]
        return found

    def hop(self, current: Relaxed, until: float) -> None:
        """Hop from `current`, until the work spent reaches `until`.

        A hop either moves one or two crowded lines into holes, or shakes all the lines a little.
        """
        while self.spent < until:
            if self.rng.random() < 0.7:
                stress = current.overlaps.sum(axis=1) * self.rng.exponential(size=self.M)
                staying = np.argsort(-stress)[self.rng.integers(1, 3) :]  # all but one or two
                lines = self.resized(current.lines[staying])
            else:
                gap = np.arccos(min(current.outlook, 1)) / np.sqrt(self.N)
                lines = self.rng.normal(current.lines, self.rng.uniform(0.1, 0.5) * gap)
            bar = current.outlook + self.rng.exponential(_TEMPERATURE)
            current = self.descend(lines, 10 ** self.rng.uniform(-3.0, -1.3), bar) or current

    def resized(self, lines: Floats) -> Floats:
        """Return exactly M lines, by dropping lines at random or by adding lines in holes.

        A hole is a direction that is far from every line.
        """
        lines = self.rng.permutation(lines)[: self.M]
        while len(lines) < self.M:
            probes = self.rng.standard_normal((30, self.N))
            for _ in range(6):  # The nearest lines push each probe towards a hole.
                cosines = probes @ lines.T
                push = (cosines * cosines * cosines * cosines * cosines) @ lines
                probes -= 0.2 * push / np.maximum(np.linalg.norm(push, axis=1)[:, None], 1e-12)
                probes /= np.linalg.norm(probes, axis=1, keepdims=True)
            lines = np.vstack([lines, probes[np.abs(probes @ lines.T).max(axis=1).argmin()]])
            self.spent += _HOLE_COST
        return lines

    def fresh_start(self) -> Floats:
        """Draw a packing to descend from.

        It is random, or symmetric, or a symmetric packing of a nearby size that is then resized.
        Record packings tend to be of the last two kinds.
        """
        kind = self.rng.random()
        if kind < 0.1 or not self.shortlist:
            return self.rng.standard_normal((self.M, self.N))
        if kind < 0.65:
            return self.symmetric(self.M)
        size = max(self.M + int(self.rng.choice([-1, 1, 1, 2, 2, 3, 4, 5, 6])), self.N + 1)
        return self.resized(self.relax(self.symmetric(size), 0.04, 80).lines)

    def symmetric(self, size: int) -> Floats:
        self.spent += _SYMMETRY_COST
        return symmetric_lines(self.rng, self.N, size)
