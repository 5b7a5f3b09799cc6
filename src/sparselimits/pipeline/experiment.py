"""The interface between the workflow and an experiment.

The figure GROUP/NAME is the class `Experiment` of experiments/GROUP/NAME.py in the project's
package. Its fields are the settings under GROUP and NAME in config.yaml, and the class that it
derives from says how its table is made. plots/GROUP/NAME.py draws that table.
"""

from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, ClassVar

from pydantic import Field, JsonValue

from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.montecarlo import Case, Moments
from sparselimits.pipeline.recipes.imports import Imported
from sparselimits.pipeline.settings.fields import Nullable, Section, Several
from sparselimits.pipeline.storage.tables import Rows, marked_if_draft

Data = Mapping[str, Floats]  # the arrays that a `Source` has read


class Work(Section):
    """Settings that a job carries out."""

    def own_code(self) -> Imported:
        """What the job imports from outside this package, such as a function of the user's."""
        return Imported()


class Source(Work):
    """Arrays that one job reads or prepares, for all the jobs of a figure."""

    def files(self) -> list[Path]:
        """The files that it reads. A change to one of them reruns it."""
        return []

    @abstractmethod
    def read(self, seed: int, effort: float) -> Data: ...


class Figure(Work):
    """The settings of a figure. One that derives directly from this is a diagram, with no table."""

    plot: ClassVar[str | None] = None  # the module that draws it, if not the one of its own name
    has_trials: ClassVar[bool] = False  # whether `effort` scales it, and so can make it a draft
    # Formats in which a rule of the project also writes it. The page shows "html" for the picture.
    texts: ClassVar[tuple[str, ...]] = ()
    waits_for: ClassVar[tuple[str, ...]] = ()  # outputs of rules that must succeed before its table

    # It replaces the run's style. An excluded field is in no recipe of a table, and so reruns none.
    style: Annotated[Nullable[Several[str]], Field(exclude=True)] = None

    @classmethod
    def plot_module(cls) -> str:
        return cls.plot or cls.__module__.replace(".experiments.", ".plots.")

    def as_written(self) -> dict[str, JsonValue]:
        """The settings that a claim may ask about, with those that the table does not depend on."""
        return {key: it for key, it in self if key != "style"} | self.model_dump(mode="json")

    def source(self) -> Source | None:
        """Where its `data` come from."""
        return None


class Computation(Figure):
    """A table that one job computes."""

    @abstractmethod
    def table(self, data: Data) -> Rows: ...


class Simulation(Figure):
    """A table of Monte Carlo means. Its trials are divided among jobs, which are called shards."""

    has_trials = True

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


def rows_of(figure: Figure, data: Data, moments: Mapping[str, Moments], effort: float) -> Rows:
    """A figure's table, marked as a draft if it is one. Only a simulation has `moments`."""
    assert isinstance(figure, Simulation | Computation)
    rows = figure.table(data, moments) if isinstance(figure, Simulation) else figure.table(data)
    return marked_if_draft(rows, effort) if figure.has_trials else rows
