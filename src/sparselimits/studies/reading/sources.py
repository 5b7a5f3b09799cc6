"""Where a study's numbers come from: a file or, in a call from Python, an array in its place."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from numpy.typing import ArrayLike
from pydantic import BeforeValidator, ValidatorFunctionWrapHandler, WrapValidator

from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.settings.fields import File
from sparselimits.readers.keys import FileFormat, FileKeys


class InMemory:
    """An array that stands for a file. Messages and summaries call it "the array"."""

    def __init__(self, array: ArrayLike) -> None:
        self.array = array

    def __str__(self) -> str:
        return "the array"


def _pass_arrays(value: object, check_path: ValidatorFunctionWrapHandler) -> object:
    return value if isinstance(value, InMemory) else check_path(value)


# Added to the type of a path, this lets an array through unchecked.
OR_IN_MEMORY = WrapValidator(_pass_arrays)

if TYPE_CHECKING:
    Source = str | InMemory
else:
    Source = Annotated[File, OR_IN_MEMORY]


class NamedFile(FileFormat):
    """A further file of a study, such as an encoder, with its own options for how to read it."""

    file: Source


def _as_named_file(value: object) -> object:
    return {"file": value} if isinstance(value, str | InMemory) else value


# The user may give such a file as its path alone, or as {file: PATH} with further keys.
OtherFile = Annotated[NamedFile, BeforeValidator(_as_named_file)]


def paths_among(*sources: Source) -> list[Path]:
    return [Path(source) for source in sources if isinstance(source, str)]


def matrix_in(
    source: Source, keys: FileKeys, atoms: Literal["columns", "rows"] = "columns"
) -> Floats:
    # The readers are slow to import, and most settings are loaded without them.
    from sparselimits.readers import numbers

    if isinstance(source, InMemory):
        return numbers.array_matrix(source.array, atoms=atoms, **keys)
    return numbers.read_matrix(source, atoms=atoms, **keys)
