"""The interface between the workflow and each kind of study.

A kind is a subclass of `Study`, whose fields are the study's settings, or *keys*. Each kind is
listed in choice.py, the body of its page is pages/KIND.html, and its figures' captions are in
pages/captions.yaml.
"""

from abc import abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, ClassVar, NamedTuple

from pydantic import Field

from sparselimits.pipeline.experiment import Data, Figure, Source
from sparselimits.pipeline.settings.fields import MAX_TRIALS, Whole, scaled_trials

if TYPE_CHECKING:
    import pandas as pd

Tables = Mapping[str, "pd.DataFrame"]  # by the name of the figure
Summary = dict[str, object]  # the content of summary.json
# A figure's trials are multiplied by `effort` when the settings are loaded. A study's trials are
# multiplied later, by `with_effort`.
StudyTrials = Annotated[Whole, Field(ge=2, le=MAX_TRIALS)]

# Every figure that some kind of study has.
FIGURES = (
    "decoders", "example", "transforms", "compressibility", "magnitudes", "denoising", "bounds",
)  # fmt: skip
SHOWN = 5  # A page shows this many of the first values and names, so that the user can check them.
_FEWEST_SAFE_TRIALS = 100
_ROUGH_TRIALS = 30  # With fewer trials, even the standard error is uncertain.


class Shared(NamedTuple):
    """The settings outside a study that bear on it."""

    effort: float
    kappa0: float


class Study(Source):
    """The keys of a study, and its three steps: `read`, the tables of `figures`, and `summary`."""

    kind: ClassVar[str]  # the key that names its input, which tells the kinds apart

    def read(self, seed: int, effort: float) -> Data:
        """Read the input into the `data` that every table and the summary are given.

        The workflow does not call this for a study that has no files.
        """
        return {}

    @abstractmethod
    def figures(self, shared: Shared) -> dict[str, Figure]:
        """Return the object that makes each figure's table, by the figure's name.

        A ValueError that is raised here stops the run before any job starts.
        """

    @abstractmethod
    def findings(self, data: Data, tables: Tables) -> Summary:
        """Return the entries of the summary. The workflow prints the entry `headline`."""

    def summary(self, data: Data, tables: Tables) -> Summary:
        return {"kind": self.kind, **self.findings(data, tables)}


def with_effort(trials: int, effort: float) -> int:
    """Scale a number of trials by `effort`, but do not reduce it so far that chance decides."""
    return max(scaled_trials(trials, effort), min(trials, _FEWEST_SAFE_TRIALS))


def caveat(trials: int) -> list[str]:
    """The sentence that a headline must add if it rests on too few trials, or else nothing."""
    return [f"This is rough, from only {trials} trials."] if 0 < trials < _ROUGH_TRIALS else []
