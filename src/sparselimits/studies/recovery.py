"""What the studies of a prior, of samples and of images share: the encoder and the decoders."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, cast, get_args

import numpy as np
from pydantic import BeforeValidator

from sparselimits import readers
from sparselimits.compressibility.curves import (
    best_k_term_error,
    critical_undersampling,
    least_squares_ranges,
)
from sparselimits.compressibility.priors.families import Prior, Regime
from sparselimits.experiments.protocol import Data
from sparselimits.experiments.studies.own_methods import OwnMethods, load_methods, source_files
from sparselimits.experiments.studies.sweep import EncoderName
from sparselimits.numerics.arrays import Floats
from sparselimits.settings.fields import Nullable
from sparselimits.studies.protocol import NamedFile, Study, StudyTrials, Summary, with_effort

LONGEST_SOLVED = 2048
USUAL_LENGTH = 256

_RANDOM_ENCODERS = [name for name in get_args(EncoderName) if name != "file"]
_FEWEST_USUAL_TRIALS = 50
_MOST_FOR_SHORT = 4  # times the trials of the usual length


def _encoder(value: object) -> object:
    """One of ours by name, or a file."""
    if value in (None, "null"):
        return "gaussian"
    if value in _RANDOM_ENCODERS or isinstance(value, NamedFile):
        return value
    if isinstance(value, str) and Path(value).expanduser().is_file():
        value = {"file": value}
    if not isinstance(value, dict):
        names = ", ".join(_RANDOM_ENCODERS)
        raise ValueError(f"must be {names} or a file, but there is no file {value!r}")
    return NamedFile.model_validate(value)


class Recovery(Study):
    trials: Nullable[StudyTrials] = None
    encoder: Annotated[NamedFile | str, BeforeValidator(_encoder)] = "gaussian"
    decoders: OwnMethods = {}  # noqa: RUF012  (pydantic copies a default)

    def files(self) -> list[Path]:
        matrix = [Path(self.encoder.file)] if isinstance(self.encoder, NamedFile) else []
        return [*matrix, *source_files(self.decoders)]

    @property
    def encoder_name(self) -> EncoderName:
        return cast(EncoderName, self.encoder if isinstance(self.encoder, str) else "file")

    @property
    def needs_solves(self) -> bool:
        """State evolution knows only ℓ¹, and only under a Gaussian encoder."""
        return self.encoder != "gaussian" or bool(self.decoders)

    @cached_property
    def matrix(self) -> Floats | None:
        if isinstance(self.encoder, str):
            return None
        matrix = readers.read_matrix(self.encoder.file, **self.encoder.file_keys())
        if not matrix.any():
            raise ValueError(f"the encoder {self.encoder.file} is all zeros")
        return matrix

    def length(self, asked: int | None, key: str = "N") -> int:
        """The N that was asked for with `key`, or else the encoder's, or else the usual one."""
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
        """Longer signals cost more and vary less, so by default they get fewer trials."""
        ratio = USUAL_LENGTH / N
        # The time that a user's decoder takes need not fall with the length.
        factor = min(ratio**2, ratio, 1 if self.decoders else _MOST_FOR_SHORT)
        return with_effort(self.trials or max(round(usual * factor), _FEWEST_USUAL_TRIALS), effort)

    def read(self, seed: int, effort: float) -> Data:
        load_methods(self.decoders)  # so that a mistake stops one job, and not every shard
        return {} if self.matrix is None else {"encoder": self.matrix[: self.matrix.shape[1]]}

    def about_encoder(self) -> Summary:
        file = self.encoder.file if isinstance(self.encoder, NamedFile) else None
        return {"encoder": self.encoder_name, "encoder_file": file}


def limit_summary(prior: Prior, regime: Regime | None) -> Summary:
    """What the paper says of independent entries and a Gaussian encoder, as N → ∞."""
    return {
        "regime": regime or "undecided",
        "column": None if regime is None else regime.column,
        "delta0": critical_undersampling(prior),
        "least_squares_wins": least_squares_ranges(prior),
        "energy_in_top_tenth": 1 - float(best_k_term_error(prior, 0.1, 2)),
    }


def finite(value: float) -> float | None:
    """JSON has null for both infinity and "unknown"."""
    return value if np.isfinite(value) else None
