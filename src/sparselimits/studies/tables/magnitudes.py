"""A sample's sorted magnitudes, beside a fitted generalized Gaussian and a fitted power tail."""

import numpy as np

from sparselimits.compressibility.priors.empirical import Empirical
from sparselimits.compressibility.priors.order_statistics import spread_ranks
from sparselimits.compressibility.priors.tails import fit_generalized_gaussian, fit_power_tail
from sparselimits.pipeline.experiment import Computation, Data
from sparselimits.pipeline.storage.tables import Row, Rows
from sparselimits.replication.experiments.sorted_magnitudes import model_rows
from sparselimits.studies.reading.survey import Survey


class Experiment(Computation):
    plot = "sparselimits.replication.plots.paper.fig2"

    def table(self, data: Data) -> Rows:
        sample = Empirical(Survey.from_data(data).magnitudes)
        count = int(np.count_nonzero(sample.magnitudes))
        panels = {
            "a": ("generalized_gaussian", fit_generalized_gaussian(sample)),
            "b": ("power_tail", fit_power_tail(sample)),
        }
        rows: Rows = []
        for panel, (name, fit) in panels.items():
            labels: Row = {"panel": panel, "quantity": "Non-zero values", "N": count}
            rows += [
                {**labels, "curve": "data", "rank": rank, "magnitude": sample.magnitudes[-rank]}
                for rank in spread_ranks(count)
            ]
            shape = vars(fit.prior)
            fitted = {"fit": name, **shape, "scale": fit.scale}
            rows += [
                labels | row | fitted
                for row in model_rows(count, {"name": name, **shape}, fit.scale)
            ]
        return rows
