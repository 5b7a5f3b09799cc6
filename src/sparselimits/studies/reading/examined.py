"""The windows that a study examines, with the energy and difficulty of each under a transform."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sparselimits.compressibility.patches import Transform, TransformName
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.studies.reading.sampling import Curve, Sample, choose_windows
from sparselimits.studies.reading.windows import HALF, Corners, Windows
from sparselimits.studies.recovery.contest import Contest
from sparselimits.studies.recovery.signals import Signals


@dataclass(frozen=True)
class Examined:
    """The windows that are not flat, with their energies and hardness under a transform.

    A window is *flat* if it is constant, so that nothing is left of it to recover. The three arrays
    have an entry for each window, and a window's *place* is its index in them. *Hardness* measures
    how far a window's coefficients x are from sparse, and so how hard they are for ℓ¹ to recover.
    """

    windows: Windows
    transform: Transform
    corners: Corners
    energies: Floats  # Each is a share of the largest energy.
    hardness: Floats  # ‖x‖₁² / (N‖x‖²), which is 1/N for one spike and 1 for equal magnitudes

    @property
    def halves(self) -> Integers:
        """The half of the data, 0 or 1, in which each window lies."""
        return self.corners[:, HALF]

    def halved(self, parts: int = 2) -> "Examined":
        """The same windows, shared between two halves as `Windows.halved` describes."""
        windows, corners = self.windows.halved(self.corners, parts)
        return replace(self, windows=windows, corners=corners)

    def sample(self, rng: np.random.Generator, trials: int) -> Sample:
        return choose_windows(rng, self.energies, self.hardness, trials)

    def typical(self) -> int:
        """The place of a typical window: half of all the energy lies in easier windows."""
        order = np.argsort(self.hardness, kind="stable")
        energy_so_far = np.cumsum(self.energies[order])
        return int(order[energy_so_far.searchsorted(energy_so_far[-1] / 2)])

    def values(self, places: Integers) -> Floats:
        """The raw values of the windows at these places, of shape (places, N)."""
        values = np.empty((places.size, np.prod(self.transform.shape)))
        for positions, chunk in self.windows.take(self.corners[places]):
            values[positions] = chunk
        return values

    def stacks(self, places: Integers) -> Iterator[tuple[Integers, Signals]]:
        """Yield the windows at these places in small stacks, each with its positions in `places`.

        All the signals of one stack come from the same half of the data.
        """
        for positions, chunk in self.windows.take(self.corners[places]):
            halves = self.halves[places[positions]]
            for half in np.unique(halves).tolist():
                signals = Signals.of_windows(chunk[halves == half], self.transform, half)
                yield positions[halves == half], signals

    def curves(
        self, contest: Contest, sample: Sample, rng: np.random.Generator
    ) -> dict[str, Curve]:
        """Run a contest on a sample of the windows, and return each method's curve."""
        repeats = sample.repeats if contest.is_random else np.ones_like(sample.repeats)
        width = sum(method.rows.size for method in contest.methods.values())
        errors, variances = np.empty((2, repeats.size, width))
        for positions, stack in self.stacks(sample.places):
            for index, position in enumerate(positions):
                signal = stack.one(index, stack.half)
                trials = [contest.errors(signal, rng) for _ in range(repeats[position])]
                errors[position] = np.mean(trials, axis=0)
                variances[position] = np.var(trials, axis=0) / max(len(trials) - 1, 1)
        return contest.curves(sample, errors, variances)


def examine(
    windows: Windows, corners: Corners, transforms: Sequence[Transform]
) -> dict[TransformName, Examined]:
    """Find each window's energy and hardness under each transform, in one pass over the data.

    The result is empty if every window is flat.
    """
    norms, hardness = np.zeros((2, len(transforms), len(corners)))
    for positions, chunk in windows.take(corners):
        for index, transform in enumerate(transforms):
            signals = Signals.of_windows(chunk, transform)
            sums = np.abs(signals.coefficients(transform)).sum(axis=1)
            norms[index, positions] = signals.unit[:, 0] * np.sqrt(signals.energy)
            # The energy of a signal that is not flat is at least 1 in its own unit.
            hardness[index, positions] = sums**2 / (chunk.shape[1] * np.maximum(signals.energy, 1))
    return {
        transform.name: Examined(
            windows, transform, corners[used], (norm[used] / norm.max()) ** 2, hard[used]
        )
        for transform, norm, hard, used in zip(transforms, norms, hardness, norms > 0, strict=True)
        if used.any()
    }
