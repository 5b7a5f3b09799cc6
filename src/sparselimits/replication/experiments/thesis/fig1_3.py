"""Thesis, Figure 1.3: MSE/σ² against σ, for a 2-sparse signal in Grassmannian frames."""

from sparselimits.replication.experiments.noise_levels import NoiseLevels


class Experiment(NoiseLevels):
    plot = "sparselimits.replication.plots.thesis.fig1_2"

    def most_shards(self) -> float:
        return self.trials / 50_000
