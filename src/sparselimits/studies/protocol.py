"""What the workflow asks of a kind of study.

A kind is a subclass of `Study`, whose fields are its keys. It is listed in config/model.py, and
the body of its page is workflow/resources/studies/KIND.html.
"""

import json
from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, NamedTuple, cast

import numpy as np
from pydantic import BeforeValidator, Field

from sparselimits.experiments.protocol import Data, Figure
from sparselimits.numerics.limits import MAX_TRIALS
from sparselimits.readers.keys import FileKeys
from sparselimits.settings.fields import File, Nullable, Section, Whole, scaled_trials

if TYPE_CHECKING:
    import pandas as pd

Tables = Mapping[str, "pd.DataFrame"]
Summary = dict[str, object]
# As written, since `with_effort` must see the number before `effort` has scaled it.
StudyTrials = Annotated[Whole, Field(ge=2, le=MAX_TRIALS)]

SHOWN = 5  # of the first values and names that were read, for the user to check on the page
_FEWEST_SAFE_TRIALS = 100
_ROUGH_TRIALS = 30  # with fewer, even the uncertainty is uncertain


class Shared(NamedTuple):
    """The settings outside a study that bear on it."""

    effort: float
    kappa0: float


class Study(Section):
    kind: ClassVar[str]  # the key that names its input, and so tells the kinds apart

    def files(self) -> list[Path]:
        """The user's files that it reads. A change to one reruns the study."""
        return []

    def read(self, seed: int, effort: float) -> Data:
        """The arrays that its experiments get as `data`. It is not called without files."""
        return {}

    @abstractmethod
    def figures(self, shared: Shared) -> dict[str, Figure]:
        """The experiment of each figure, by name. A ValueError stops the run before any job."""

    @abstractmethod
    def summary(self, data: Data, tables: Tables) -> Summary:
        """summary.json, from its figures' tables. The run prints the entry `headline`."""


class FileFormat(Section):
    """How to read a file, where the file itself does not say. docs/files.md explains each key."""

    variable: Nullable[str] = None
    sheet: Nullable[str] = None
    header: Nullable[bool] = None
    row_labels: Nullable[bool | Annotated[Whole, Field(ge=0, le=1000)]] = None
    delimiter: Nullable[Literal[",", ";", "|", "tab", "space"]] = None
    decimal: Nullable[Literal[".", ","]] = None
    skip_lines: Nullable[Annotated[Whole, Field(ge=0, le=1000)]] = None
    skip_footer: Nullable[Annotated[Whole, Field(ge=0, le=1000)]] = None
    encoding: Nullable[str] = None

    def file_keys(self) -> FileKeys:
        return cast(
            FileKeys, self.model_dump(include={*FileFormat.model_fields}, exclude_none=True)
        )


class NamedFile(FileFormat):
    file: File


# A study's second file: its path, or {file: PATH} with keys of its own.
OtherFile = Annotated[
    NamedFile, BeforeValidator(lambda value: {"file": value} if isinstance(value, str) else value)
]


def with_effort(trials: int, effort: float) -> int:
    """A draft may have fewer trials, but not so few that chance decides its answer."""
    return max(scaled_trials(trials, effort), min(trials, _FEWEST_SAFE_TRIALS))


def caveat(trials: int) -> str:
    """What a headline must add if it rests on too few trials."""
    return f" This is rough, from only {trials} trials." if 0 < trials < _ROUGH_TRIALS else ""


def as_facts(facts: Summary) -> Data:
    """What reading found out for the summary, in the form of one more array."""
    return {"facts": np.array(json.dumps(facts))}


def facts_in(data: Data) -> Summary:
    return json.loads(str(data["facts"]))
