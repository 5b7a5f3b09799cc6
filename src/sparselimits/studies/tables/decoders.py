"""The paper's Figure 1 for a study: each method's error against the number of measurements."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.pipeline.experiment import Computation, Data, Simulation
from sparselimits.pipeline.montecarlo import Case, Moments, each_trial
from sparselimits.pipeline.recipes.imports import Imported
from sparselimits.pipeline.settings.fields import Count
from sparselimits.pipeline.storage.tables import Row, Rows
from sparselimits.replication.fields import NamedPrior
from sparselimits.replication.priors import make_prior
from sparselimits.studies.reading.sampling import SHARES_OF_WINDOWS, Curve
from sparselimits.studies.reading.survey import Survey
from sparselimits.studies.recovery.conditions import Conditions
from sparselimits.studies.recovery.contest import Contest, full_contest
from sparselimits.studies.recovery.methods.interface import LINEAR, PROJECTIONS
from sparselimits.studies.recovery.own_code import OwnMethods, imported_by, load_functions
from sparselimits.studies.recovery.signals import Signals

# The column for each share of the windows, with the error that this share of them stays within.
SPREAD = {f"error_p{100 * share:.0f}": share for share in SHARES_OF_WINDOWS}

_BATCH = 25
_SHARD_WORK = 300 * 256**3  # trials × N³, which is a few seconds of solving


class _Solved(Simulation):
    """A table for which ℓ¹ is solved at every m, with the trials divided among several jobs."""

    conditions: Conditions
    trials: Count
    decoders: OwnMethods

    def own_code(self) -> Imported:
        return imported_by(self.decoders)

    def most_shards(self) -> float:
        # Rough costs, in units of the noiseless solves of ℓ¹.
        has_noise = self.conditions.snr_db is not None
        cost = 1 + 3 * has_noise + 4 * self.conditions.has_own_sensor + 10 * len(self.decoders)
        return cost * self.trials * max(self.conditions.N, 128) ** 3 / _SHARD_WORK


class OfPrior(_Solved):
    """The table for a prior. Each trial draws a new signal of independent entries."""

    plot = "sparselimits.studies.plots.prior"

    prior: NamedPrior

    def cases(self, data: Data, seed: int) -> list[Case]:
        contest, prior, N = self._contest(data), make_prior(self.prior), self.conditions.N
        trial = each_trial(lambda rng: contest.errors(Signals.of(prior.sample(rng, N)), rng))
        return [Case("prior", self.trials, _BATCH if N <= 256 else 4, trial)]

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        contest, found = self._contest(data), moments["prior"]
        return [
            row
            for name, part in contest.columns().items()
            for row in curve_rows(
                {"decoder": name, "trials": found.trials},
                contest.methods[name].rows,
                {"error": found.mean[part], "stderr": found.stderr[part]},
                self.conditions,
            )
        ]

    def _contest(self, data: Data) -> Contest:
        encoder = self.conditions.encoder("none", data)
        return full_contest(encoder, encoder.most_rows, own=load_functions(self.decoders))


class OfShortWindows(_Solved):
    """The table for short windows. Each sampled window is recovered under its own draws of Φ."""

    plot = "sparselimits.studies.plots.windows"

    def cases(self, data: Data, seed: int) -> list[Case]:
        survey = Survey.from_data(data)
        assert survey.to_recover is not None
        contest = self._contest(survey, data)
        signals = survey.to_recover.signals(contest.encoder.transform)
        return [
            Case(
                f"window {index}",
                int(repeats) if contest.is_random else 1,
                _BATCH,
                each_trial(partial(contest.errors, signal)),
            )
            for index, (signal, repeats) in enumerate(
                zip(signals, survey.sample.repeats, strict=True)
            )
        ]

    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        survey = Survey.from_data(data)
        windows = [moments[f"window {index}"] for index in range(len(moments))]
        errors = np.array([each.mean for each in windows])
        variances = [each.stderr**2 if each.trials > 1 else 0 * each.mean for each in windows]
        curves = self._contest(survey, data).curves(survey.sample, errors, np.array(variances))
        trials = sum(each.trials for each in windows)
        return [
            row
            for name, curve in curves.items()
            for row in _rows(name, curve, trials, self.conditions)
        ]

    def _contest(self, survey: Survey, data: Data) -> Contest:
        encoder = self.conditions.encoder(survey.transform, data)
        own = load_functions(self.decoders)
        return full_contest(
            encoder, encoder.most_rows, survey.learned, own, survey.models, survey.curves
        )


class OfLongWindows(Computation):
    """The table for long windows, whose curves the survey has already found.

    The column `trials` counts real solves, and is 0 for a prediction.
    """

    plot = "sparselimits.studies.plots.windows"

    conditions: Conditions

    def table(self, data: Data) -> Rows:
        survey, rows = Survey.from_data(data), []
        for name, curve in survey.curves.items():
            found = _rows(name, curve, 0, self.conditions)
            if name == "l1":
                for row in found[: np.count_nonzero(curve.rows <= survey.solved_rows)]:
                    row["trials"] = int(survey.sample.repeats.sum())
            rows += found
        return rows


def curve_rows(
    labels: Row, rows: Integers, columns: Mapping[str, Floats | None], conditions: Conditions
) -> Rows:
    """Make a row of the table for each m in `rows`, from the `labels` and the `columns` of values.

    Every row also states the target and the noise, since a plot reads only its table.
    """
    N = conditions.N
    known = {name: values.tolist() for name, values in columns.items() if values is not None}
    return [
        {**labels, "N": N, "m": m, "delta": m / N}
        | {name: values[index] for name, values in known.items()}
        | {"target_db": conditions.target_db, "snr_db": conditions.snr_db}
        for index, m in enumerate(rows.tolist())
    ]


def _rows(name: str, curve: Curve, trials: int, conditions: Conditions) -> Rows:
    columns: dict[str, Floats | None] = {}
    for prefix, mean in (("", curve.mean), ("overall_", curve.overall)):
        columns |= {f"{prefix}error": mean.error, f"{prefix}stderr": mean.stderr}
        columns[f"{prefix}correlation"] = None if name in LINEAR else mean.correlation
    if curve.quantiles is not None:
        columns |= dict(zip(SPREAD, curve.quantiles, strict=True))
    labels: Row = {"decoder": name, "trials": None if name in PROJECTIONS else trials}
    return curve_rows(labels, curve.rows, columns, conditions)
