"""A typical window, beside what ℓ¹ and the best linear rival make of it.

Both methods get the same number of measurements, which is what the better of the two needs to bring
the mean error to the target. If ℓ¹ clearly loses only by the overall error, the rival and the count
are chosen by that measure instead. They come from the table `decoders`, so this table is made after
that one.
"""

from typing import TYPE_CHECKING

import numpy as np

from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.pipeline.experiment import Data, Figure
from sparselimits.pipeline.montecarlo import stream
from sparselimits.pipeline.storage.tables import Row, Rows
from sparselimits.studies.answers.verdict import Outcome, Race, Standing, in_decibels
from sparselimits.studies.reading.survey import Survey
from sparselimits.studies.recovery.conditions import Conditions
from sparselimits.studies.recovery.encoders import Encoder
from sparselimits.studies.recovery.methods.basis import BasisPair
from sparselimits.studies.recovery.methods.interface import Decoder, relative_errors
from sparselimits.studies.recovery.methods.linear import LeastSquares, Projection, Wiener, low_pass
from sparselimits.studies.recovery.methods.sparse import L1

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

    def table(self, data: Data, decoders: "pd.DataFrame", seed: int) -> Rows:
        """A row for each value of each curve: `original`, `l1` and the rival."""
        survey, conditions = Survey.from_data(data), self.conditions
        encoder = conditions.encoder(survey.transform, data)
        standing = _standing_to_show(decoders, conditions)
        m = min(
            standing.l1.count or encoder.N, standing.rival.count or encoder.N, encoder.most_rows
        )
        (signal,), (original,) = survey.typical.signals(encoder.transform), survey.typical.values
        is_solved = m * encoder.N <= _LARGEST_SOLVED
        rng = stream(seed, "example")
        measurement = (
            encoder.measure(signal, rng, m) if is_solved else encoder.without_drawing(signal)
        )

        left_out = original - signal.values * signal.unit  # the mean, under a transform
        shown = _shown_part(original, conditions.shape)
        rows = self._rows({"curve": "original"}, original, original, shown)
        for name in ("l1", standing.rival.name):
            decoder = _decoder(name, np.array([m]), encoder, survey.learned)
            (estimate,) = decoder.estimates(measurement)
            labels: Row = {
                "curve": name,
                "m": m,
                "db": round(in_decibels(float(relative_errors(estimate, measurement.x))), 1),
                "predicted": int(not is_solved and not isinstance(decoder, Projection)),
            }
            values = encoder.transform.inverse(estimate) * signal.unit + left_out
            rows += self._rows(labels, values, original, shown)
        return rows

    def _rows(self, labels: Row, values: Floats, original: Floats, shown: Integers) -> Rows:
        step = 10.0 ** (np.floor(np.log10(np.ptp(original) or abs(original[0]))) - _DIGITS)
        rounded = (np.round(values[shown] / step) * step + 0.0).tolist()
        axes = ("position",) if len(self.conditions.shape) == 1 else ("row", "column")
        places = np.transpose(np.unravel_index(shown, self.conditions.shape)).tolist()
        return [
            {**labels, "N": original.size, **dict(zip(axes, place, strict=True)), "value": value}
            for place, value in zip(places, rounded, strict=True)
        ]


def _standing_to_show(decoders: "pd.DataFrame", conditions: Conditions) -> Standing:
    mean, overall = (
        Race(decoders, conditions.snr_db, *columns).standing(conditions.target_db)
        for columns in (("error", "stderr"), ("overall_error", "overall_stderr"))
    )
    loses_only_overall = overall.outcome is Outcome.NO and mean.outcome is not Outcome.NO
    return overall if loses_only_overall else mean


def _decoder(name: str, rows: Integers, encoder: Encoder, learned: BasisPair | None) -> Decoder:
    match name:
        case "l1":
            return L1(rows, encoder)
        case "low_pass":
            return low_pass(rows, encoder)
        case "least_squares":
            return LeastSquares(rows, encoder)
    assert learned is not None
    return {"trained": Projection, "wiener": Wiener}[name](rows, encoder, learned)


def _shown_part(original: Floats, shape: tuple[int, ...]) -> Integers:
    """The indices of the whole window or, if it is large, of a part around its strongest value."""
    most = _LONGEST_SHOWN if len(shape) == 1 else _WIDEST_SHOWN
    strongest = np.unravel_index(np.abs(original - original.mean()).argmax(), shape)
    starts = np.clip(np.subtract(strongest, most // 2), 0, max(shape[0] - most, 0))
    indices = np.arange(original.size).reshape(shape)
    return indices[tuple(slice(start, start + most) for start in starts)].ravel()
