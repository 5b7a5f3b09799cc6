"""Named arrays, as one rule hands them to the next."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from sparselimits.numerics.arrays import Floats


def write_arrays(path: Path, arrays: Mapping[str, Floats]) -> None:
    np.savez(path, allow_pickle=False, **arrays)


def read_arrays(paths: Sequence[Path]) -> dict[str, Floats]:
    """The arrays of all these files together, in the order in which they were written."""
    arrays: dict[str, Floats] = {}
    for path in paths:
        with np.load(path) as archive:
            arrays.update(archive)
    return arrays
