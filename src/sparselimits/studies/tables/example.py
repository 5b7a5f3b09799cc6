"""A typical window, beside what the sparse side and the best linear rival make of it.

Both methods get the same number of measurements, which is what the better of the two needs to bring
the mean error to the target. If the sparse side clearly loses only by the overall error, the
methods and the count are chosen by that measure instead. They come from the table `decoders`, so
this table is made after that one.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.pipeline.experiment import Data, Figure
from sparselimits.pipeline.montecarlo import stream
from sparselimits.pipeline.storage.tables import Row, Rows
from sparselimits.studies.answers.verdict import Outcome, Race, Standing, in_decibels
from sparselimits.studies.reading.survey import Survey
from sparselimits.studies.recovery.conditions import Conditions
from sparselimits.studies.recovery.contest import SPARSE_MODELS
from sparselimits.studies.recovery.encoders import Encoder
from sparselimits.studies.recovery.methods.basis import BasisPair
from sparselimits.studies.recovery.methods.interface import Decoder, relative_errors
from sparselimits.studies.recovery.methods.linear import LeastSquares, Projection, Wiener, low_pass
from sparselimits.studies.recovery.methods.own import OwnDecoder
from sparselimits.studies.recovery.methods.sparse import L1
from sparselimits.studies.recovery.own_code import OwnMethods, load_functions

if TYPE_CHECKING:
    import pandas as pd

# If Φ would have more entries than this, the recovery is simulated by state evolution.
_LARGEST_SOLVED = 2048**2
# At most this many values of a window are shown, and at most this side of a tile.
_LONGEST_SHOWN, _WIDEST_SHOWN = 2048, 128
# Values are rounded to this many digits of the window's range, more than a picture can show.
_DIGITS = 4


class Example(Figure):
    plot = "sparselimits.studies.plots.example"

    conditions: Conditions
    decoders: OwnMethods

    def table(self, data: Data, decoders: "pd.DataFrame", seed: int) -> Rows:
        """A row for each value of each curve: `original`, the sparse method and the rival.

        `db` is the quality of the whole recovery, and `shown_db` that of the part in the table.
        """
        survey, conditions = Survey.from_data(data), self.conditions
        encoder = conditions.encoder(survey.transform, data)
        standing = _standing_to_show(decoders, conditions)
        tried = decoders.m[decoders.decoder == standing.sparse.name]
        m = int(np.clip(standing.winner.count or encoder.N, tried.min(), tried.max()))
        (signal,), (original,) = survey.typical.signals(encoder.transform), survey.typical.values
        is_solved = m * encoder.N <= _LARGEST_SOLVED
        rng = stream(seed, "example")
        measurement = (
            encoder.measure(signal, rng, m) if is_solved else encoder.without_drawing(signal)
        )

        baseline = original - signal.values * signal.unit
        shown = _shown_part(original, conditions.shape)
        rows = self._rows({"curve": "original"}, original, original, shown)
        for name in (standing.sparse.name, standing.rival.name):
            decoder = self._decoder(name, np.array([m]), encoder, survey.learned)
            (estimate,) = decoder.estimates(measurement)
            values = encoder.transform.inverse(estimate)
            labels: Row = {
                "curve": name,
                "m": m,
                "db": _quality(values, signal.values),
                "predicted": int(not is_solved and not isinstance(decoder, Projection)),
            }
            if shown.size < encoder.N:
                # The part is scored as a window would be, without its own mean.
                level = 0 if survey.transform == "none" else signal.values[shown].mean()
                labels["shown_db"] = _quality(values[shown] - level, signal.values[shown] - level)
            rows += self._rows(labels, values * signal.unit + baseline, original, shown)
        return rows

    def _decoder(
        self, name: str, rows: Integers, encoder: Encoder, learned: BasisPair | None
    ) -> Decoder:
        if name in self.decoders:
            return OwnDecoder(rows, encoder, load_functions(self.decoders)[name])
        if learned is not None and name in ("trained", "wiener"):
            return {"trained": Projection, "wiener": Wiener}[name](rows, encoder, learned)
        untrained: dict[str, Callable[[Integers, Encoder], Decoder]]
        untrained = {"l1": L1, "low_pass": low_pass, "least_squares": LeastSquares, **SPARSE_MODELS}
        return untrained[name](rows, encoder)

    def _rows(self, labels: Row, values: Floats, original: Floats, shown: Integers) -> Rows:
        step = 10.0 ** (np.floor(np.log10(np.ptp(original))) - _DIGITS)
        rounded = (np.round(values[shown] / step) * step + 0.0).tolist()
        axes = ("position",) if len(self.conditions.shape) == 1 else ("row", "column")
        places = np.transpose(np.unravel_index(shown, self.conditions.shape)).tolist()
        return [
            {**labels, "N": original.size, **dict(zip(axes, place, strict=True)), "value": value}
            for place, value in zip(places, rounded, strict=True)
        ]


def _quality(estimate: Floats, x: Floats) -> float:
    return round(in_decibels(float(relative_errors(estimate, x)) if x.any() else 1), 1)


def _standing_to_show(decoders: "pd.DataFrame", conditions: Conditions) -> Standing:
    """With the user's own sensor, a rival that needs another is shown only if it loses too."""
    races = [Race(decoders, conditions.snr_db, prefix) for prefix in ("", "overall_")]
    wins = all(race.standing(conditions.target_db).outcome is Outcome.YES for race in races)
    same_sensor = conditions.has_own_sensor and not wins
    mean, overall = (race.standing(conditions.target_db, same_sensor) for race in races)
    loses_only_overall = overall.outcome is Outcome.NO and mean.outcome is not Outcome.NO
    return overall if loses_only_overall else mean


def _shown_part(original: Floats, shape: tuple[int, ...]) -> Integers:
    """The indices of the whole window or, if it is large, of a part around its strongest value."""
    most = _LONGEST_SHOWN if len(shape) == 1 else _WIDEST_SHOWN
    strongest = np.unravel_index(np.abs(original - original.mean()).argmax(), shape)
    starts = np.clip(np.subtract(strongest, most // 2), 0, max(shape[0] - most, 0))
    indices = np.arange(original.size).reshape(shape)
    return indices[tuple(slice(start, start + most) for start in starts)].ravel()
