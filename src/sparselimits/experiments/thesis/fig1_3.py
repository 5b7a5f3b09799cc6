"""Thesis, Figure 1.3: MSE/σ² against σ, for a 2-sparse signal in Grassmannian frames."""

from sparselimits.experiments.noise_levels import NoiseLevels


class Experiment(NoiseLevels):
    plot = "thesis.fig1_2"

    def most_shards(self) -> float:
        return self.trials / 50_000
