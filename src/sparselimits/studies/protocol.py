"""What the workflow asks of a kind of study.

A kind is a subclass of `Study`, whose fields are its keys. It is listed in settings/model.py, and
the body of its page is workflow/resources/studies/KIND.html.
"""

from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, NamedTuple, cast

from pydantic import Field

from sparselimits.experiments.protocol import Data, Figure
from sparselimits.readers.keys import FileKeys
from sparselimits.settings.fields import Nullable, Section, Whole

if TYPE_CHECKING:
    import pandas as pd

Tables = Mapping[str, "pd.DataFrame"]
Summary = dict[str, object]


class Shared(NamedTuple):
    """The settings outside a study that bear on it."""

    effort: float
    kappa0: float


class Study(Section):
    kind: ClassVar[str]  # the key that names its input, and so tells the kinds apart

    def files(self) -> list[Path]:
        """The user's files that it reads. A change to one reruns the study."""
        return []

    def read(self, seed: int) -> Data:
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
