"""The frames that a study of a dictionary compares."""

from pathlib import Path
from typing import Any

import numpy as np

from sparselimits.denoising.frames import random_frame, unit_atoms
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.montecarlo import stream
from sparselimits.readers.numbers import read_matrix


def read_dictionary(dictionary: str, atoms: str, **format: Any) -> Floats:
    matrix = read_matrix(Path(dictionary), **format)
    matrix = matrix.T if atoms == "rows" else matrix
    if (zero := np.flatnonzero(~matrix.any(axis=0))).size:
        raise ValueError(f"{dictionary}: {atoms[:-1]} {zero[0] + 1} is zero, and so spans no line")
    return unit_atoms(matrix)


def prepare(seed: int, **reading: Any) -> dict[str, Floats]:
    frame = read_dictionary(**reading)
    return {"dictionary": frame, "random": random_frame(stream(seed, "random frame"), *frame.shape)}
