"""Reading a study's windows: which transform suits them, which to recover, and what to pool.

The windows are passed over up to three times and never held together, so the memory that this
takes does not grow with their number.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sparselimits.compressibility.patches import Transform, low_pass_errors
from sparselimits.experiments.studies.decoders import TRANSFORMS
from sparselimits.experiments.studies.sampling import Sample, choose_windows
from sparselimits.experiments.studies.sweep import TARGETS, EncoderName, Prediction, Sweep
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.numerics.crossings import last_fall
from sparselimits.numerics.montecarlo import stream

MOST_POOLED = 10_000_000

# Past either of the first two limits, a random subset of the windows stands for them all.
_MOST_WINDOWS = 2**20
_MOST_VALUES = 2**28
_CHUNK = 2**18  # values that are transformed together
_ROUNDING = 1e-10  # of a window's largest coefficient: what a transform leaves of an exact zero
_PILOT_PREDICTIONS = 200
_PILOT_SOLVES = 60
# A transform ties with the best if it needs no more than this many times its measurements.
_TIES = {"20 dB": 1.02, "10 dB": 1.1}


class Windows(NamedTuple):
    """`blocks()` gives all the windows, as the rows of one array after another."""

    shape: tuple[int, ...]
    total: int
    blocks: Callable[[], Iterator[Floats]]

    def take(self, places: Integers) -> Iterator[Floats]:
        """The windows at these rising places, in chunks of about one size whatever the blocks'."""
        step = max(_CHUNK // math.prod(self.shape), 1)
        first, waiting, held = 0, [], 0
        for block in self.blocks():
            low, high = places.searchsorted([first, first + len(block)])
            for start in range(low, high, step):
                waiting.append(block[places[start : min(start + step, high)] - first])
                if (held := held + len(waiting[-1])) >= step:
                    yield np.concatenate(waiting)
                    waiting, held = [], 0
            first += len(block)
        if waiting:
            yield np.concatenate(waiting)


class Plan(NamedTuple):
    """How the windows will be recovered."""

    transforms: Sequence[Transform]
    compared: bool  # whether the page shows what each transform needs
    encoder: EncoderName
    matrix: Floats | None
    solved: bool
    trials: int
    seed: int


class Survey(NamedTuple):
    arrays: dict[str, Floats]  # for the experiments
    counts: dict[str, int]  # for the summary
    transform: Transform


def survey(windows: Windows, plan: Plan) -> Survey | None:
    """None if every window is flat under every transform."""
    rng = stream(plan.seed, "windows")
    most = min(_MOST_WINDOWS, _MOST_VALUES // math.prod(windows.shape))
    examined = np.sort(rng.choice(windows.total, min(windows.total, most), replace=False))
    traits = _traits(windows.take(examined), plan.transforms)
    if not traits:
        return None

    def sample_for(transform: Transform, trials: int) -> Sample:
        sample = choose_windows(rng, *traits[transform], trials)
        return sample._replace(places=examined[sample.places])

    pilots = {}
    if plan.compared:
        size = _PILOT_PREDICTIONS if plan.encoder == "gaussian" else min(_PILOT_SOLVES, plan.trials)
        pilots = {each: _pilot(windows, sample_for(each, size), each, plan) for each in traits}
    transform = _best(pilots) if pilots else plan.transforms[0]
    energies, hardness = traits[transform]
    sample = sample_for(transform, plan.trials)
    if plan.solved:
        found = {"coefficients": _for_each(windows, sample, transform, lambda x, _: x)}
    else:
        predict = Prediction(transform).errors
        found = {"errors": _for_each(windows, sample, transform, lambda x, _: predict(x, rng))}
    used = hardness > 0
    arrays = {
        "transform": np.array(TRANSFORMS.index(transform.name)),
        **{f"pilot {each.name}": curve for each, curve in pilots.items()},
        **sample._asdict(),
        **found,
        **_totals(windows, examined[used], energies[used], transform, rng),
    }
    counts = {
        "windows": windows.total,
        "windows_examined": examined.size,
        "windows_flat": int((~used).sum()),
        "windows_recovered": sample.places.size,
    }
    return Survey(arrays, counts, transform)


def thinned(rng: np.random.Generator, values: Floats, share: float) -> Floats:
    """About this share of the values, at random."""
    if share >= 1:
        return values
    pieces = np.array_split(values, values.size // _CHUNK + 1)
    return np.concatenate([piece[rng.random(piece.size) < share] for piece in pieces])


def _traits(
    chunks: Iterator[Floats], transforms: Sequence[Transform]
) -> dict[Transform, tuple[Floats, Floats]]:
    """Each window's energy, over the largest, and its hardness ‖x‖₁² / (N‖x‖²), or 0 if flat."""
    parts: dict[Transform, list[Floats]] = {each: [] for each in transforms}
    for chunk in chunks:
        for transform in transforms:
            x = np.abs(transform.coefficients(transform.signals(chunk)))
            peaks = x.max(axis=1)
            x /= np.where(peaks > 0, peaks, 1)[:, None]  # or the squares could overflow or vanish
            squares = np.maximum(np.einsum("wn,wn->w", x, x), 1)
            hardness = x.sum(axis=1) ** 2 / (x.shape[1] * squares)
            parts[transform].append(np.array([peaks * np.sqrt(squares), hardness]))
    joined = {transform: np.hstack(each) for transform, each in parts.items()}
    return {
        transform: ((norms / norms.max()) ** 2, hardness)
        for transform, (norms, hardness) in joined.items()
        if norms.any()
    }


def _for_each(
    windows: Windows,
    sample: Sample,
    transform: Transform,
    function: Callable[[Floats, int], Floats],
) -> Floats:
    """`function` of each chosen window's coefficients and its repeats, in the sample's order."""
    order = np.argsort(sample.places)
    chunks = (transform.signals(chunk) for chunk in windows.take(sample.places[order]))
    every_x = (x for chunk in chunks for x in transform.coefficients(chunk))
    found = [function(*pair) for pair in zip(every_x, sample.repeats[order], strict=True)]
    return np.array(found)[np.argsort(order)]


def _pilot(windows: Windows, sample: Sample, transform: Transform, plan: Plan) -> Floats:
    """A quick curve of ℓ¹ for the mean window, as rows of m, the error and its standard error."""
    is_gaussian = plan.encoder == "gaussian"
    sweep = Prediction(transform) if is_gaussian else Sweep(transform, plan.encoder, plan.matrix)
    rng = stream(plan.seed, "pilot")

    def mean_and_noise(x: Floats, repeats: int) -> Floats:
        errors = [sweep.l1_errors(x, rng) for _ in range(repeats if sweep.is_random else 1)]
        return np.array([np.mean(errors, axis=0), np.var(errors, axis=0) / max(len(errors) - 1, 1)])

    found = _for_each(windows, sample, transform, mean_and_noise)
    return np.array([sweep.rows["l1"], *sample.mean(found[:, 0], found[:, 1])])


def _best(pilots: Mapping[Transform, Floats]) -> Transform:
    """The transform that needs the fewest measurements for 20 dB, then for 10 dB, then the first.

    One measurement more is a tie too, as leaving out the mean saves about that.
    """

    def needed(transform: Transform, target: float) -> float:
        m, errors, _ = pilots[transform]
        crossing = last_fall(m, errors - target)
        # A short encoder may reach the target under none of them. The least error then decides.
        return m[-1] * errors[-1] / target if crossing is None else crossing.position

    tied = list(pilots)
    for name, slack in _TIES.items():
        counts = {each: needed(each, TARGETS[name]) for each in tied}
        least = min(counts.values())
        tied = [each for each in tied if counts[each] <= max(slack * least, least + 1)]
    return tied[0]


def _totals(
    windows: Windows,
    places: Integers,
    energies: Floats,
    transform: Transform,
    rng: np.random.Generator,
) -> dict[str, Floats]:
    """What is cheap enough to take from every window: `low_pass`, and the pooled magnitudes."""
    N = math.prod(windows.shape)
    shares = np.array([np.full(places.size, 1 / places.size), energies / energies.sum()])
    low_pass, pooled, done = np.zeros((2, N)), [], 0
    for chunk in windows.take(places):
        signals = transform.signals(chunk)
        low_pass += shares[:, done : done + len(chunk)] @ low_pass_errors(signals, windows.shape)
        done += len(chunk)
        magnitudes = np.abs(transform.coefficients(signals))
        if transform.name != "none":
            magnitudes = magnitudes[:, 1:]  # the first was the mean
            magnitudes[magnitudes < _ROUNDING * magnitudes.max(axis=1, keepdims=True)] = 0
        pooled.append(thinned(rng, magnitudes.ravel(), MOST_POOLED / (places.size * N)))
    return {"low_pass": low_pass, "magnitudes": np.sort(np.concatenate(pooled))}
