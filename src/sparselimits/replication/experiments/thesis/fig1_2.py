"""Thesis, Figure 1.2: MSE/σ² against σ, for a 1-sparse signal in Grassmannian frames."""

from sparselimits.replication.experiments.noise_levels import NoiseLevels


class Experiment(NoiseLevels):
    def most_shards(self) -> float:
        return self.trials / 100_000
