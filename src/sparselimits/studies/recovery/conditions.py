"""The conditions under which a study of compressed sensing compares its methods."""

import math
from typing import Annotated

from pydantic import Field

from sparselimits.compressibility.patches import Transform, TransformName
from sparselimits.pipeline.experiment import Data
from sparselimits.pipeline.settings.fields import Count, Real, Section
from sparselimits.studies.reading.records import ArrayRecord, FloatsField
from sparselimits.studies.recovery.encoders import RANDOM_ENCODERS, Encoder, UsersMatrix

TargetDecibels = Annotated[Real, Field(gt=0, le=80)]
NoiseDecibels = Annotated[Real, Field(ge=-10, le=200)]

_ALWAYS_REPORTED = (10.0, 20.0)  # dB


class EncoderMatrix(ArrayRecord):
    """The rows of the user's encoder, as the study read them."""

    rows: FloatsField


class Conditions(Section):
    """The signals' shape, how they are measured, and the quality that is asked for."""

    shape: tuple[Count, ...]  # (N,) or (side, side)
    encoder_name: str  # a key of RANDOM_ENCODERS, or "file"
    snr_db: float | None
    target_db: float
    wavelet: str = "db2"

    @property
    def N(self) -> int:
        return math.prod(self.shape)

    @property
    def noise_ratio(self) -> float:
        """The ratio ν of the noise's power to the clean measurements', or 0 without noise."""
        return 0.0 if self.snr_db is None else error_at(self.snr_db)

    @property
    def has_own_sensor(self) -> bool:
        """Whether the user chose the encoder, and so may be unable to measure in any other way."""
        return self.encoder_name != "gaussian"

    @property
    def targets(self) -> dict[str, float]:
        """The qualities that the summary reports, in dB, by their labels."""
        return {label(each): each for each in sorted({*_ALWAYS_REPORTED, self.target_db})}

    def transform(self, name: TransformName) -> Transform:
        return Transform(name, self.shape, self.wavelet)

    def encoder(self, transform: TransformName, data: Data) -> Encoder:
        """Make the study's encoder, expressed so that it acts on this transform's coefficients."""
        if kind := RANDOM_ENCODERS.get(self.encoder_name):
            return kind(self.transform(transform), self.noise_ratio)
        matrix = EncoderMatrix.from_data(data).rows
        return UsersMatrix(self.transform(transform), self.noise_ratio, matrix)


def error_at(decibels: float) -> float:
    """The relative squared error of a recovery of this quality."""
    return 10 ** (-decibels / 10)


def label(decibels: float) -> str:
    return f"{decibels:.12g} dB"
