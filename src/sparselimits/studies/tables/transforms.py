"""The quick estimates of the mean error of ℓ¹ under each transform, by which a study chose one."""

from sparselimits.pipeline.experiment import Computation, Data
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.studies.reading.survey import Survey
from sparselimits.studies.recovery.conditions import Conditions
from sparselimits.studies.tables.decoders import curve_rows


class Experiment(Computation):
    plot = "sparselimits.studies.plots.transforms"

    conditions: Conditions

    def table(self, data: Data) -> Rows:
        survey, wavelet = Survey.from_data(data), self.conditions.wavelet
        return [
            row
            for name, pilot in survey.pilots.items()
            for row in curve_rows(
                {"transform": name, "chosen": name == survey.transform, "wavelet": wavelet},
                pilot.rows,
                {"error": pilot.mean.error, "stderr": pilot.mean.stderr},
                self.conditions,
            )
        ]
