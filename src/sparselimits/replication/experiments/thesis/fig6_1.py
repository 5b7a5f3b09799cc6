"""Thesis, Figure 6.1: the encoder that the proof of Theorem 2 imagines."""

from sparselimits.pipeline.experiment import Figure


class Experiment(Figure):
    """A block diagram, with no settings and no table."""
