"""The paper's Figure 1 for a study: each decoder's error against the number of measurements."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import numpy as np

from sparselimits.compressibility.patches import Transform, TransformName
from sparselimits.experiments.protocol import Computation, Data, Simulation
from sparselimits.experiments.studies.own_methods import OwnMethods, load_methods, source_files
from sparselimits.experiments.studies.sampling import Sample
from sparselimits.experiments.studies.sweep import (
    TARGETS,
    EncoderName,
    Prediction,
    Sweep,
    measurement_counts,
)
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.numerics.montecarlo import Case, Moments, each_trial
from sparselimits.settings.fields import Count, NamedPrior, Wavelet
from sparselimits.settings.priors import make_prior
from sparselimits.storage.tables import Rows

TRANSFORMS: tuple[TransformName, ...] = ("none", "dct", "wavelet")  # in order of preference
SPREAD = {"error_p10": 0.1, "error_p50": 0.5, "error_p90": 0.9}

_BATCH = 25
_SHARD_WORK = 300 * 256**3  # trials times N³: a few seconds of solving


class _Solved(Simulation):
    shape: tuple[Count, ...]
    trials: Count
    encoder: EncoderName
    decoders: OwnMethods

    def files(self) -> list[Path]:
        return source_files(self.decoders)

    def most_shards(self) -> float:
        """Beside the solves of ℓ¹, another encoder's oracle costs 3, and a user's decoder 10."""
        cost = 1 + 3 * (self.encoder != "gaussian") + 10 * len(self.decoders)
        return cost * self.trials * max(int(np.prod(self.shape)), 128) ** 3 / _SHARD_WORK

    def transform(self, data: Data) -> Transform:
        return Transform("none", self.shape)

    def sweep(self, data: Data) -> Sweep:
        own = load_methods(self.decoders)
        return Sweep(self.transform(data), self.encoder, data.get("encoder"), own)


class OfPrior(_Solved):
    """Each trial draws a signal of independent entries."""

    plot = "paper.fig1"

    prior: NamedPrior

    def cases(self, data: Data, seed: int) -> list[Case]:
        sweep, prior = self.sweep(data), make_prior(self.prior)
        trial = each_trial(lambda rng: sweep.errors(prior.sample(rng, sweep.N), rng))
        return [Case("prior", self.trials, _BATCH if sweep.N <= 256 else 4, trial)]

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        sweep, found = self.sweep(data), moments["prior"]
        return [
            row
            for name, part in sweep.columns().items()
            for row in _curve(
                {"decoder": name, "N": sweep.N, "trials": found.trials},
                sweep.rows[name],
                {"error": found.mean[part], "stderr": found.stderr[part]},
            )
        ]


class OfShortWindows(_Solved):
    """The windows that the study chose are recovered, each under its own draws of the encoder."""

    plot = "studies.windows"

    wavelet: Wavelet

    def transform(self, data: Data) -> Transform:
        return Transform(chosen_transform(data), self.shape, self.wavelet)

    def cases(self, data: Data, seed: int) -> list[Case]:
        sweep = self.sweep(data)
        repeats = sample_in(data).repeats if sweep.is_random else [1] * len(data["coefficients"])
        return [
            Case(f"window {index}", int(count), _BATCH, each_trial(partial(sweep.errors, x)))
            for index, (x, count) in enumerate(zip(data["coefficients"], repeats, strict=True))
        ]

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        sweep = self.sweep(data)
        windows = [moments[f"window {index}"] for index in range(len(moments))]
        errors = np.array([each.mean for each in windows])
        noise = np.array([each.stderr**2 if each.trials > 1 else 0 * each.mean for each in windows])
        return _window_rows(sweep, data, errors, noise, sum(each.trials for each in windows))


class OfLongWindows(Computation):
    """Long windows are too large to hand on, so the study predicted their errors as it read."""

    plot = "studies.windows"

    shape: tuple[Count, ...]

    def table(self, data: Data) -> Rows:
        sweep, errors = Prediction(Transform("none", self.shape)), data["errors"]
        return _window_rows(sweep, data, errors, np.zeros_like(errors), trials=0)


class Transforms(Computation):
    """The curves of ℓ¹ by which the study chose its transform."""

    plot = "studies.transforms"

    N: Count
    wavelet: Wavelet

    def table(self, data: Data) -> Rows:
        labels: dict[str, str | int] = {"N": self.N, "wavelet": self.wavelet}
        return [
            row
            for name in TRANSFORMS
            if (pilot := data.get(f"pilot {name}")) is not None
            for row in _curve(
                {"transform": name, "chosen": name == chosen_transform(data), **labels},
                pilot[0].astype(np.int64),
                {"error": pilot[1], "stderr": pilot[2]},
            )
        ]


def chosen_transform(data: Data) -> TransformName:
    return TRANSFORMS[int(data["transform"])]


def sample_in(data: Data) -> Sample:
    return Sample._make(data[field] for field in Sample._fields)


def _window_rows(sweep: Sweep, data: Data, errors: Floats, noise: Floats, trials: int) -> Rows:
    """`trials` counts the real solves at each rate, and is 0 for state evolution."""
    sample, rows = sample_in(data), []
    for name, part in sweep.columns().items():
        own = errors[:, part], noise[:, part]
        cells = dict(zip(("error", "stderr"), sample.mean(*own), strict=True))
        cells["overall_error"], cells["overall_stderr"] = sample.mean(*own, overall=True)
        cells |= {column: sample.quantile(own[0], share) for column, share in SPREAD.items()}
        rows += _curve({"decoder": name, "N": sweep.N, "trials": trials}, sweep.rows[name], cells)
    return rows + _low_pass_rows(sweep.N, *data["low_pass"])


def _low_pass_rows(N: int, mean: Floats, overall: Floats) -> Rows:
    """It is known at every m and falls in steps, so the two m around each target are added."""
    last_above = [(curve > error).sum() for curve in (mean, overall) for error in TARGETS.values()]
    around = np.clip(np.add.outer(last_above, [0, 1]), 1, N)
    m = np.union1d(measurement_counts(N, 256, 1.1), around)
    cells = {"error": mean[m - 1], "overall_error": overall[m - 1]}
    return _curve({"decoder": "low_pass", "N": N}, m, cells)


def _curve(labels: Mapping[str, str | int], rows: Integers, cells: Mapping[str, Floats]) -> Rows:
    return [
        {**labels, "m": m, "delta": m / int(labels["N"])}
        | {column: values[index] for column, values in cells.items()}
        for index, m in enumerate(rows)
    ]
