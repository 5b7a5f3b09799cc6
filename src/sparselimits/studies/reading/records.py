"""Typed data that travels in a file from the job that reads a study to the jobs that use it."""

from typing import Annotated, Self, cast

import numpy as np
from pydantic import (
    BaseModel,
    ConfigDict,
    PlainSerializer,
    PlainValidator,
    SerializationInfo,
    ValidationInfo,
)

from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.pipeline.experiment import Data


def _put_array(array: np.ndarray, info: SerializationInfo) -> str:
    """Move an array to the archive, and leave its name in the JSON."""
    owner, arrays = cast(tuple[str, dict[str, np.ndarray]], info.context)
    arrays[name := f"{owner} {len(arrays)}"] = array
    return name


def _get_array(value: np.ndarray | str, info: ValidationInfo) -> np.ndarray:
    return cast(Data, info.context)[value] if isinstance(value, str) else value


FloatsField = Annotated[Floats, PlainValidator(_get_array), PlainSerializer(_put_array)]
IntegersField = Annotated[Integers, PlainValidator(_get_array), PlainSerializer(_put_array)]


class ArrayRecord(BaseModel):
    """A model that can be stored as named arrays, the form in which rules hand data on.

    Each array field becomes one array, and all other fields go into one string of JSON. The names
    start with that of the class, so one archive can hold records of several classes.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    def as_data(self) -> dict[str, Floats]:
        name = type(self).__name__
        arrays: dict[str, Floats] = {}
        text = self.model_dump_json(context=(name, arrays))
        return {name: np.array(text), **arrays}

    @classmethod
    def from_data(cls, data: Data) -> Self:
        return cls.model_validate_json(str(data[cls.__name__]), context=data)
