"""How every simulation is run: seeds, blocks of trials, and the merging of their moments.

A *case* is one quantity to simulate, and a *shard* is one of the jobs among which the work is
divided. The trials of a case are cut into *blocks*, in a way that depends on the case alone. Each
block has its own random stream, and the blocks' results are merged in order. So neither the number
of shards nor the order in which they run can change a bit of the result.
"""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from sparselimits.numerics.arrays import Floats as Floats

# A case has at most this many blocks, so a shard's file does not grow with the trials.
MAX_BLOCKS = 256
_PART = 30_000  # This many numbers stay in the processor's cache.


class Moments(NamedTuple):
    """The count, mean and spread of many trials, whose outcomes are shaped like `mean`."""

    trials: int
    mean: Floats
    squares: Floats  # the sum of squared deviations from the mean

    @classmethod
    def of(cls, samples: Floats) -> "Moments":
        """The moments of outcomes that are stacked along the first axis, one for each trial."""
        mean = samples.mean(axis=0)
        squares = np.zeros_like(mean)
        # The deviations are taken in parts, so that no second array as large as `samples` is made.
        for part in np.array_split(samples, 1 + samples.size // _PART):
            deviations = part - mean
            squares += np.einsum("t...,t...->...", deviations, deviations)
        return cls(len(samples), mean, squares)

    def merge(self, other: "Moments") -> "Moments":
        """The moments of both sets of trials, by the pairwise update of Chan, Golub and LeVeque."""
        trials, gap = self.trials + other.trials, other.mean - self.mean
        return Moments(
            trials,
            self.mean + gap * (other.trials / trials),
            self.squares + other.squares + gap**2 * (self.trials * other.trials / trials),
        )

    @property
    def stderr(self) -> Floats:
        return np.sqrt(self.squares / (self.trials * (self.trials - 1)))

    def part(self, index: int) -> "Moments":
        """The moments of one entry, or one row, of the outcomes."""
        return Moments(self.trials, self.mean[index], self.squares[index])

    def cells(self, name: str, index: int | tuple[int, ...] = ()) -> dict[str, float]:
        """A table's cells for one entry of the outcomes: its mean as `name`, `stderr`, `trials`."""
        return {name: self.mean[index], "stderr": self.stderr[index], "trials": self.trials}


class Case(NamedTuple):
    """One thing to simulate. `draw(rng, count)` gives the outcomes of `count` ≤ `batch` trials."""

    name: str
    trials: int
    batch: int
    draw: Callable[[np.random.Generator, int], Floats]

    def block_sizes(self) -> list[int]:
        blocks = min(-(-self.trials // self.batch), MAX_BLOCKS)
        return [(self.trials + block) // blocks for block in range(blocks)]


class Block(NamedTuple):
    case: Case
    number: int
    trials: int


def stream(seed: int, name: str, block: int = 0) -> np.random.Generator:
    """The random generator of one block of trials. Each seed, name and block has its own."""
    key = hashlib.sha256(f"{seed}\n{name}\n{block}".encode()).digest()
    return np.random.Generator(np.random.SFC64(int.from_bytes(key)))


def batch_for(numbers_per_trial: int) -> int:
    """How many trials to run at once, so that their working arrays about fit in the cache."""
    return max(250_000 // numbers_per_trial, 1)


def each_trial(
    trial: Callable[[np.random.Generator], Floats],
) -> Callable[[np.random.Generator, int], Floats]:
    """Turn a function that runs one trial into the `draw` of a `Case`, which runs several."""
    return lambda rng, count: np.array([trial(rng) for _ in range(count)], dtype=float)


def blocks_of(cases: Sequence[Case]) -> list[Block]:
    return [Block(case, *block) for case in cases for block in enumerate(case.block_sizes())]


def run_block(block: Block, seed: int) -> Floats:
    """The block's number, and the three parts of its `Moments`, broadcast to an outcome's shape."""
    case, rng = block.case, stream(seed, block.case.name, block.number)
    counts = (min(case.batch, block.trials - done) for done in range(0, block.trials, case.batch))
    moments = reduce(Moments.merge, (Moments.of(case.draw(rng, count)) for count in counts))
    if not np.isfinite(moments.squares).all():
        raise ArithmeticError(f"the simulation {case.name} gave NaN or infinity")
    return np.stack(np.broadcast_arrays(block.number, *moments))


def simulate(
    cases: Sequence[Case], seed: int, shard: int = 0, shards: int = 1
) -> dict[str, Floats]:
    """Run this shard's share of the blocks, counting the shards from 0, and stack each case's."""
    records: dict[str, list[Floats]] = {}
    for block in blocks_of(cases)[shard::shards]:
        records.setdefault(block.case.name, []).append(run_block(block, seed))
    return {name: np.stack(blocks) for name, blocks in records.items()}


def combine(shards: Iterable[Mapping[str, Floats]]) -> dict[str, Moments]:
    """The moments of each case, from all the shards."""
    blocks: dict[str, dict[int, Moments]] = {}
    for shard in shards:
        for name, records in shard.items():
            for block, trials, mean, squares in records:
                moments = Moments(int(trials.flat[0]), mean, squares)
                blocks.setdefault(name, {})[int(block.flat[0])] = moments
    return {
        name: reduce(Moments.merge, (found[block] for block in range(len(found))))
        for name, found in blocks.items()
    }
