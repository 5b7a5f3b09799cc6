"""A study of a recording."""

from pathlib import Path

from sparselimits.compressibility.empirical import Empirical
from sparselimits.experiments.protocol import Data
from sparselimits.readers import read_samples
from sparselimits.settings.fields import File, Nullable
from sparselimits.studies.protocol import FileFormat
from sparselimits.studies.recovery import RecoveryOfData


class SamplesStudy(FileFormat, RecoveryOfData):
    kind = "samples"

    samples: File
    column: Nullable[str] = None

    def files(self) -> list[Path]:
        return [Path(self.samples)]

    def read(self, seed: int) -> Data:
        values = read_samples(self.samples, self.column, **self.file_keys())
        if values.size < 2 or not values.any():
            raise ValueError(f"{self.samples}: a study needs two values or more, not all zeros")
        return {"magnitudes": Empirical(values).magnitudes}
