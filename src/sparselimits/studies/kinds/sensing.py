"""What the studies of compressed sensing share: the encoder, the noise, the target and decoders."""

from functools import cached_property
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import BeforeValidator

from sparselimits.compressibility.curves import (
    best_k_term_error,
    critical_undersampling,
    least_squares_ranges,
)
from sparselimits.compressibility.priors.families import Prior, Regime
from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.experiment import Data
from sparselimits.pipeline.recipes.imports import Imported
from sparselimits.pipeline.settings.fields import Nullable, null_means
from sparselimits.studies.kinds.protocol import Study, StudyTrials, Summary, with_effort
from sparselimits.studies.reading.sources import InMemory, NamedFile, matrix_in, paths_among
from sparselimits.studies.recovery.conditions import (
    Conditions,
    EncoderMatrix,
    NoiseDecibels,
    TargetDecibels,
)
from sparselimits.studies.recovery.encoders import RANDOM_ENCODERS
from sparselimits.studies.recovery.own_code import OwnMethods, imported_by

LONGEST_SOLVED = 2048
USUAL_LENGTH = 256

_FEWEST_USUAL_TRIALS = 50
_MOST_FOR_SHORT = 4  # Short signals get up to this many times the trials of the usual length.


def _encoder(value: object) -> object:
    """Validate the key `encoder`, which is the name of a random encoder or the user's matrix."""
    if isinstance(value, NamedFile) or (isinstance(value, str) and value in RANDOM_ENCODERS):
        return value
    is_path = isinstance(value, str) and Path(value).expanduser().is_file()
    if is_path or isinstance(value, InMemory):
        value = {"file": value}
    if not isinstance(value, dict):
        names = ", ".join(RANDOM_ENCODERS)
        raise ValueError(f"must be {names} or a file, but there is no file {value!r}")
    return NamedFile.model_validate(value)


class SensingStudy(Study):
    """Asks whether compressed sensing is worth it. docs/studies.md explains the keys."""

    target_db: TargetDecibels = 20
    snr_db: Nullable[NoiseDecibels] = None
    trials: Nullable[StudyTrials] = None
    encoder: Annotated[NamedFile | str, BeforeValidator(_encoder), null_means("gaussian")] = (
        "gaussian"
    )
    decoders: OwnMethods = {}  # noqa: RUF012  (pydantic copies a default)

    def files(self) -> list[Path]:
        return [] if isinstance(self.encoder, str) else paths_among(self.encoder.file)

    def own_code(self) -> Imported:
        return imported_by(self.decoders)

    @property
    def needs_solves(self) -> bool:
        """Whether every m must be solved.

        Only ℓ¹ under a Gaussian encoder can be predicted instead.
        """
        return self.encoder != "gaussian" or bool(self.decoders)

    @cached_property
    def matrix(self) -> Floats | None:
        """The user's encoder, with a row for each measurement."""
        if isinstance(self.encoder, str):
            return None
        matrix = matrix_in(self.encoder.file, self.encoder.file_keys())
        if not matrix.any():
            raise ValueError(f"the encoder is all zeros, in {self.encoder.file}")
        return matrix

    def conditions_for(self, shape: tuple[int, ...], wavelet: str = "db2") -> Conditions:
        return Conditions(
            shape=shape,
            encoder_name=self.encoder if isinstance(self.encoder, str) else "file",
            snr_db=self.snr_db,
            target_db=self.target_db,
            wavelet=wavelet,
        )

    def length(self, asked: int | None, key: str = "N") -> int:
        """Check and return the signals' length N.

        It is `asked` if that is given, else the number of columns of the user's encoder, else the
        default. `key` names the setting that an error tells the user to change.
        """
        N = asked or USUAL_LENGTH
        if self.matrix is not None:
            rows, N = self.matrix.shape
            if not asked and rows > N:
                raise ValueError(
                    f"the encoder has more rows than columns ({rows} × {N}); transpose it so that "
                    f"each row is a measurement, or set `{key}` to use its first {N} rows"
                )
            if N < 4 or (asked and asked != N):
                raise ValueError(
                    f"the encoder is {rows} × {N}, but it needs a row for each measurement and a "
                    f"column for each of a signal's {asked or 'four or more'} values; "
                    f"transpose it, or set `{key}` to fit it"
                )
        if self.needs_solves and N > LONGEST_SOLVED:
            raise ValueError(
                f"your own decoders, and encoders other than gaussian, need real solves, which "
                f"take signals of up to {LONGEST_SOLVED:,} values, not {N:,}; lower `{key}`"
            )
        return N

    def trials_at(self, N: int, usual: int, effort: float) -> int:
        """The number of trials for signals of length N, given the `usual` number for USUAL_LENGTH.

        Longer signals cost more and vary less, so they get fewer trials unless the user sets
        `trials`.
        """
        ratio = USUAL_LENGTH / N
        # The time that a user's decoder takes need not fall with the length.
        factor = min(ratio**2, ratio, 1 if self.decoders else _MOST_FOR_SHORT)
        return with_effort(self.trials or max(round(usual * factor), _FEWEST_USUAL_TRIALS), effort)

    def read(self, seed: int, effort: float) -> Data:
        if self.matrix is None:
            return {}
        return EncoderMatrix(rows=self.matrix[: self.matrix.shape[1]]).as_data()

    def about_encoder(self) -> Summary:
        if isinstance(self.encoder, str):
            return {"encoder": self.encoder, "encoder_file": None}
        return {"encoder": "file", "encoder_file": str(self.encoder.file)}


def limit_summary(prior: Prior, regime: Regime | None) -> Summary:
    """What the paper says of independent entries and a noiseless Gaussian encoder, as N → ∞."""
    return {
        "regime": regime or "undecided",
        "column": None if regime is None else regime.column,
        "delta0": critical_undersampling(prior),
        "least_squares_wins": least_squares_ranges(prior),
        "energy_in_top_tenth": 1 - float(best_k_term_error(prior, 0.1, 2)),
    }


def finite(value: float) -> float | None:
    """Return the value, or None if it is infinite or NaN, which JSON cannot hold."""
    return value if np.isfinite(value) else None
