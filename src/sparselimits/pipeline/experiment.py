"""The interface between the workflow and an experiment.

The figure paper/fig6 is the class `Experiment` of experiments/paper/fig6.py. Its fields are the
settings under paper.fig6 in config.yaml, and the class that it derives from says how its table is
made. plots/paper/fig6.py draws that table.
"""

from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from sparselimits.pipeline.montecarlo import Case, Moments
from sparselimits.pipeline.settings.fields import Section
from sparselimits.pipeline.storage.tables import Rows

# These are the arrays that an earlier rule gathered: a figure's packings, or what a study has read.
Data = Mapping[str, NDArray[np.float64]]


class Figure(Section):
    """The settings of a figure.

    Most figures derive from `Computation` or `Simulation`. A figure that derives directly from this
    class is a diagram with no table, or has a rule of its own that makes its table.
    """

    # The module under plots/ that draws it. None stands for the module of the figure's own name.
    plot: ClassVar[str | None] = None
    # This says whether `effort` scales the figure's trials. If so, a draft of it is marked as one.
    has_trials: ClassVar[bool] = False

    @property
    def plot_module(self) -> str:
        return self.plot or type(self).__module__.replace(".experiments.", ".plots.")

    def packings(self) -> list[tuple[int, int]]:
        """The sizes (N, M) of the packings that its `data` must hold, under keys such as 4x10."""
        return []


class Computation(Figure):
    """A table that one job computes."""

    @abstractmethod
    def table(self, data: Data) -> Rows: ...


class Simulation(Figure):
    """A table of Monte Carlo means. Its trials are divided among jobs, which are called shards."""

    has_trials = True

    def files(self) -> list[Path]:
        """The user's source files that the trials run.

        A shard is dropped if one changes meanwhile.
        """
        return []

    def most_shards(self) -> float:
        """How many jobs the trials could keep busy for a few seconds each."""
        return 1

    @abstractmethod
    def cases(self, data: Data, seed: int) -> list[Case]:
        """What to simulate. Each case has a name, a number of trials and a function that runs them.

        That function is handed its own random generator, so `seed` is needed only for draws that
        all the trials have in common.
        """

    @abstractmethod
    def table(self, data: Data, moments: Mapping[str, Moments]) -> Rows:
        """The table, from the mean and the spread of each case's outcomes, by the case's name."""
